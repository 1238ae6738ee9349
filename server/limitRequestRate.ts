import { hash } from 'node:crypto';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { sendOutcome, type GatewayOptions } from './gateway/gateway';
import { failure } from './gateway/outcome';
import { queryOf } from './profile/wiring';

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

/** Counts every request but the health check by its address and, if it has one, by its token. */
export function limitRequestRate(
  app: FastifyInstance,
  options: Pick<GatewayOptions, 'limits' | 'profile'>,
): void {
  const { limits } = options;
  const tokenOf = (request: FastifyRequest): string =>
    queryOf(request).get(options.profile().launchKeys?.token ?? 'token') ?? '';
  const byAddress = app.createRateLimit({ ...window, max: limits.requestsPerMinuteByAddress });
  const byToken = app.createRateLimit({
    ...window,
    max: limits.requestsPerMinuteByToken,
    // A token may be kilobytes long.
    keyGenerator: (request) => hash('sha256', tokenOf(request), 'base64'),
  });
  app.addHook('onRequest', async (request, reply) => {
    if (request.url === '/healthz') return undefined;
    const seconds = await secondsToWait(request, tokenOf(request) ? [byAddress, byToken] : [byAddress]);
    if (seconds === undefined) return undefined;
    return sendOutcome(
      reply.header('retry-after', seconds),
      failure('layar.rate-limited', 'Too many requests. Try again within a minute.'),
    );
  });
}
