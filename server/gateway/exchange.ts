import type { FastifyReply } from 'fastify';
import { defaultTimeoutMs, type Profile } from '../profile/profile';
import { cookiesForBrowser } from './cookies';
import { decodeReply, type Decoded } from './decodeReply';
import type { Call, LenderRequest } from './encodeRequest';
import { forward } from './forward';
import type { Limits } from './limits';
import { failure, lateFailure } from './outcome';

export type AskLender = (
  reply: FastifyReply,
  call: Call,
  request: LenderRequest,
  profile: Profile,
) => Promise<Decoded>;

/** One call to the lender, within the limits on calls in flight. Never rejects. */
export function createExchange(limits: Limits, cookiePath: string): AskLender {
  const inFlight = new Map<string, number>();
  const count = (name: string, change: number): void => {
    for (const key of [name, '']) inFlight.set(key, (inFlight.get(key) ?? 0) + change);
  };

  return async (reply, { wiring }, request, profile) => {
    const { name, endpoint } = wiring;
    if ((inFlight.get(name) ?? 0) >= limits.callsPerEndpoint || (inFlight.get('') ?? 0) >= limits.calls) {
      return {
        ...failure('layar.busy', 'Too many calls are waiting for the lender. Try again shortly.'),
        wasNotSent: true,
      };
    }
    const timeoutMs = profile.timeoutMs ?? defaultTimeoutMs;
    count(name, 1);
    const exchange = await forward(reply, request, timeoutMs, limits.replyBytes).catch(
      () => ({ failure: 'not-sent', errorCode: 'bad path' }) as const,
    );
    count(name, -1);

    if (!('failure' in exchange)) {
      const { status, headers, body } = exchange;
      const decoded = decodeReply(
        { status, contentType: String(headers['content-type'] ?? ''), body },
        wiring,
        profile,
      );
      return endpoint.public
        ? { ...decoded, cookies: cookiesForBrowser(headers['set-cookie'], cookiePath) }
        : decoded;
    }
    if (exchange.failure === 'not-sent') {
      return {
        ...failure('layar.unreachable', `The lender could not be reached (${exchange.errorCode}).`),
        wasNotSent: true,
      };
    }
    if (exchange.failure === 'timeout')
      return lateFailure(endpoint.kind, 'layar.timeout', `The lender did not answer in ${timeoutMs} ms.`);
    if (exchange.failure === 'dropped')
      return lateFailure(endpoint.kind, 'layar.unreachable', 'The connection to the lender dropped.');
    return lateFailure(
      endpoint.kind,
      'layar.bad-reply',
      `The lender's reply is larger than ${limits.replyBytes} bytes.`,
    );
  };
}
