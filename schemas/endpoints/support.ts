import { about, integer, object, text } from '../values';
import { nothing, type Endpoint } from './definition';

export const supportEndpoints = {
  'contact-kf-info': {
    description: 'How to reach customer service.',
    method: 'POST',
    path: '/v3/personal-center/contact-kf-info',
    client: 'form',
    kind: 'read',
    request: object({ overall: { ...integer, default: 30 } }),
    response: object({ email: text, smWa: about(text, 'A telephone or WhatsApp contact.') }),
  },
  'contact-message': {
    description: "A message from the official site's contact form.",
    method: 'POST',
    path: '/contact-message',
    client: 'form',
    kind: 'write',
    public: true,
    assumed: 'contract',
    request: object({ name: text, telephone: text, message: text }, ['name', 'telephone', 'message']),
    response: nothing,
  },
} as const satisfies Record<string, Endpoint>;
