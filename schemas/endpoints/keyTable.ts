// The rest of the lender's key table. Only the names are known: no payload, and no screen.
import type { Endpoint } from './definition';

const open = { type: 'object', properties: {}, additionalProperties: true } as const;
const certifySteps = ['base', 'personal', 'job', 'ext', 'bank'];

const reads = [
  'login-init',
  'home-page',
  'product-detail',
  'get-person-info',
  'order-list',
  'user-menu',
  'user-info',
  'get-city-list',
  'answer-list',
  'pre-check',
  'get-survey',
  'faq-index',
  'get-whatsapp',
  'union-error-info',
  ...certifySteps.map((step) => `${step}-info-list`),
];

const writes = [
  'send-sms-code-new',
  'send-voice-code',
  'sms-code-login',
  'logout',
  'product-apply-older',
  'product-push',
  'upload-image',
  'user-delete',
  'buried-point-upload',
  'upload-fcm-token',
  'low-rate-point',
  'location-upload',
  'device-upload',
  'get-save',
  'event-save-older',
  'submit-utr',
  // bank-info-save has a screen, and so a contract of its own. `-id` marks an Indonesian variant.
  ...certifySteps.filter((step) => step !== 'bank').map((step) => `${step}-info-save`),
  ...certifySteps.map((step) => `${step}-info-save-id`),
];

/** Called before there is a token. */
const beforeSignIn = ['login-init', 'send-sms-code-new', 'send-voice-code', 'sms-code-login'];

function assumed(name: string, kind: Endpoint['kind']): Endpoint {
  return {
    description: 'Used by the native app. Its contract is open, because it is not known.',
    method: 'POST',
    path: `/${name}`,
    client: 'form',
    kind,
    older: true,
    success: 0,
    assumed: 'contract',
    forwarded: 'if-mapped',
    request: open,
    response: open,
    ...(beforeSignIn.includes(name) && { public: true }),
  };
}

export const keyTableEndpoints: Record<string, Endpoint> = {
  ...Object.fromEntries(reads.map((name) => [name, assumed(name, 'read')])),
  ...Object.fromEntries(writes.map((name) => [name, assumed(name, 'write')])),
  'contacts-upload': {
    ...assumed('contacts-upload', 'write'),
    description: "Never forwarded: both markets' lending rules forbid collecting a borrower's contacts.",
    forwarded: 'never',
  },
};
