import { hash } from 'node:crypto';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import type { Envelope } from '../../schemas/values/envelope';
import { sendOutcome, type GatewayOptions } from '../lender/gateway/gateway';
import { answer } from '../lender/gateway/outcome';

declare module 'fastify' {
  interface FastifyRequest {
    /** Set on a request for a page, which says so itself, in the borrower's language. */
    isRateLimited?: boolean;
  }
}

export const rateLimited: Envelope = {
  code: 'layar.rate-limited',
  message: 'Too many requests. Try again within a minute.',
  data: null,
};

const window = { timeWindow: 60_000, cache: 20_000 };

/** Counts a request with each limiter in turn. Undefined if none refuses it. */
export async function secondsToWait(
  request: FastifyRequest,
  limiters: ReturnType<FastifyInstance['createRateLimit']>[],
): Promise<number | undefined> {
  for (const limiter of limiters) {
    const count = await limiter(request);
    if (!count.isAllowed && count.isExceeded) return count.ttlInSeconds;
  }
  return undefined;
}

/** Counts each request by its address and, if it has one, by its token. */
export function limitRequestRate(
  app: FastifyInstance,
  options: Pick<GatewayOptions, 'limits'> & { basePath: string },
): void {
  const { limits, basePath } = options;
  const readToken = ({ launch }: FastifyRequest): string => launch.token ?? '';
  const byAddress = app.createRateLimit({ ...window, max: limits.requestsPerMinuteByAddress });
  const byToken = app.createRateLimit({
    ...window,
    max: limits.requestsPerMinuteByToken,
    // A token may be kilobytes long.
    keyGenerator: (request) => hash('sha256', readToken(request), 'base64'),
  });
  app.addHook('onRequest', async (request, reply) => {
    const route = request.routeOptions.url?.replace(basePath, '');
    // The page that says to wait needs its scripts and its picture, and they cost next to nothing.
    if (route && /^\/(healthz|_layar\/|_assets\/)/.test(route)) return undefined;
    const seconds = await secondsToWait(request, readToken(request) ? [byAddress, byToken] : [byAddress]);
    if (seconds === undefined) return undefined;
    reply.header('retry-after', seconds);
    request.isRateLimited = request.method === 'GET' && (!route || route.startsWith('/_page/'));
    return request.isRateLimited ? undefined : sendOutcome(reply, answer(rateLimited, 429));
  });
}
