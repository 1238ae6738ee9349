// What a browser's calls do to its session, and how often it may ask for a code or try one.
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { onlyDigits } from '../../client/format/text';
import type { Vocabulary } from '../../schemas/endpoints/vocabulary';
import { asObject, asText, own, type Json } from '../../schemas/values';
import { withoutCredentials } from '../../schemas/values/launch';
import { pickMarket, type Releases } from '../compiler/release';
import type { GatewayOptions } from '../lender/gateway/gateway';
import { answer, failure } from '../lender/gateway/outcome';
import type { Profile } from '../lender/profile/profile';
import { isAssumed, type AccountClient } from './accounts';
import { secondsToWait } from './limitRequestRate';

const window = { timeWindow: 10 * 60_000, cache: 50_000 };
/** In that time, on one server. A carrier puts many phones behind one address. */
export const signInLimits = { codes: { byNumber: 5, byAddress: 30 }, tries: { byNumber: 10, byAddress: 60 } };

export function callWithSession(
  app: FastifyInstance,
  lender: AccountClient,
  options: { releases: Releases; profile(): Profile; vocabulary(): Vocabulary },
): GatewayOptions['call'] {
  const numbers = new WeakMap<FastifyRequest, string>();
  const limit = ({ byNumber, byAddress }: typeof signInLimits.codes) => [
    app.createRateLimit({ ...window, max: byAddress }),
    app.createRateLimit({ ...window, max: byNumber, keyGenerator: (request) => numbers.get(request) ?? '' }),
  ];
  const codes = limit(signInLimits.codes);
  const limiters = {
    'send-sms-code-new': codes,
    'send-voice-code': codes,
    'sms-code-login': limit(signInLimits.tries),
  };

  return async (call, request, reply) => {
    const { cookieJar: jar, sessionId } = request;
    const limits = isAssumed(call.endpoint, options.vocabulary()) && own(limiters, call.endpoint);
    if (limits) {
      // The last nine digits are the same with or without a country code or a trunk prefix.
      numbers.set(request, onlyDigits(asText(asObject(call.payload as Json).phone)).slice(-9));
      const seconds = await secondsToWait(request, limits);
      if (seconds !== undefined) {
        reply.header('retry-after', seconds);
        const message = `Too many codes. Try again in ${Math.ceil(seconds / 60)} min.`;
        return answer({ code: 'layar.rate-limited', message, data: null }, 429);
      }
    }
    // Whoever signs in now is not the borrower of the session before.
    const { userId: _earlier, ...visitor } = withoutCredentials(call.launch);
    const outcome = await lender.callLender(
      limits && request.hasSession ? { ...call, launch: visitor } : call,
    );

    if (outcome.token) {
      // The form was this market's, and so is the number that passed it.
      const { type } = pickMarket(options.releases.current(), visitor.type, options.profile().defaultMarket);
      if (!(await jar?.open({ ...visitor, type: String(type), token: outcome.token })))
        return failure('layar.bad-reply', 'The token is too long for a cookie.');
    }
    if (sessionId && (outcome.token || outcome.endsSession) && outcome.token !== call.launch.token) {
      if (outcome.endsSession) reply.header('clear-site-data', '"storage"');
      jar?.end(sessionId, { keepsLatest: !!outcome.token });
    }
    return outcome;
  };
}
