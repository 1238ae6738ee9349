import { createHash, randomUUID } from 'node:crypto';
import helmet from '@fastify/helmet';
import rateLimit from '@fastify/rate-limit';
import Fastify, { type FastifyError, type FastifyInstance, type FastifyRequest } from 'fastify';
import { sendOutcome } from './gateway/gateway';
import { failure } from './gateway/outcome';
import { queryOf, readLaunch } from './profile/wiring';
import { site, type SiteOptions } from './site';

export interface AppOptions extends SiteOptions {
  /** Takes each line of the JSON log. Without it nothing is logged. */
  log?: ((line: string) => void) | undefined;
  /** The addresses of proxies whose X-Forwarded-For is believed. */
  trustProxy?: string | undefined;
}

// The log names the route and never the address, whose query holds the token and whose path is anyone's text.
const serializers = {
  req: (request: FastifyRequest) => ({ method: request.method, route: request.routeOptions.url ?? 'page' }),
  // An error's own fields can hold the lender's address, or bytes of its reply.
  err: ({ name, code, stack }: FastifyError) => ({
    type: name,
    message: code ?? '',
    stack: stack?.replace(/^[^]*?(?=\n\s+at )/, '') ?? '',
  }),
};

function limitRequestRate(app: FastifyInstance, options: AppOptions): void {
  const { limits } = options;
  const tokenOf = (request: FastifyRequest): string =>
    readLaunch(queryOf(request.url), options.profile().launchKeys).token ?? '';
  const byAddress = app.createRateLimit({ max: limits.requestsPerMinuteByAddress, timeWindow: 60_000 });
  const byToken = app.createRateLimit({
    max: limits.requestsPerMinuteByToken,
    timeWindow: 60_000,
    allowList: (request) => !tokenOf(request),
    keyGenerator: (request) => createHash('sha256').update(tokenOf(request)).digest('base64'),
  });
  app.addHook('onRequest', async (request, reply) => {
    if (request.routeOptions.url === '/healthz') return undefined;
    for (const limiter of [byAddress, byToken]) {
      const count = await limiter(request);
      if (count.isAllowed || !count.isExceeded) continue;
      return sendOutcome(
        reply.header('retry-after', count.ttlInSeconds),
        failure('layar.rate-limited', 'Too many requests. Try again within a minute.'),
      );
    }
    return undefined;
  });
}

/** The public server: the site, and what running it needs. */
export async function createApp(options: AppOptions): Promise<FastifyInstance> {
  const { log } = options;
  const app = Fastify({
    logger: log ? { stream: { write: log }, serializers } : false,
    genReqId: () => randomUUID(),
    trustProxy: options.trustProxy ?? 'loopback',
    // Ten megabytes on a weak network, and an end to a client that never finishes.
    requestTimeout: 300_000,
    frameworkErrors: (_error, _request, reply) =>
      void sendOutcome(reply as never, failure('layar.bad-request', 'The address is malformed.')),
  });

  // Pages set their own policy. HSTS is for whoever ends TLS.
  await app.register(helmet, {
    contentSecurityPolicy: false,
    strictTransportSecurity: false,
    crossOriginOpenerPolicy: false,
    originAgentCluster: false,
  });
  await app.register(rateLimit, { global: false, cache: 50_000 });
  if (!options.isMock) limitRequestRate(app, options);

  let isDraining = false;
  app.addHook('preClose', async () => void (isDraining = true));
  app.addHook('onSend', (request, reply, _payload, done) => {
    reply.header('x-request-id', request.id);
    // Kept-alive sockets would hold up a shutdown for 72 s.
    if (isDraining) reply.header('connection', 'close');
    done();
  });
  // A page whose head went out before the shutdown began could not say so.
  app.addHook('onResponse', (_request, _reply, done) => {
    if (isDraining) setImmediate(() => app.server.closeIdleConnections());
    done();
  });

  app.get('/healthz', { logLevel: 'warn' }, () => ({
    status: 'ok',
    mode: options.isMock ? 'mock' : 'live',
    release: options.releases.current().id,
  }));
  await app.register(site, options);
  return app;
}
