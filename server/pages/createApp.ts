import { randomUUID } from 'node:crypto';
import type { Socket } from 'node:net';
import rateLimit from '@fastify/rate-limit';
import Fastify, { type FastifyInstance } from 'fastify';
import helmet from 'helmet';
import { sendOutcome } from '../lender/gateway/gateway';
import { failure } from '../lender/gateway/outcome';
import { limitRequestRate } from '../borrowers/limitRequestRate';
import { listSamples } from '../borrowers/samples';
import { readLaunches } from '../borrowers/sessions';
import { isLoopback } from '../base/isLoopback';
import { logSettings, type Log } from '../base/log';
import { version } from '../base/packageFolder';
import { site, type SiteOptions } from './site';

export interface AppOptions extends SiteOptions {
  /** Takes each line of the JSON log. Without it nothing is logged. */
  log?: Log | undefined;
  /** The addresses of proxies whose X-Forwarded-For is believed. */
  trustProxy?: string | undefined;
}

// Pages set their own policy, HSTS is for whoever ends TLS, and the last four change nothing in today's browsers over https.
const setSecurityHeaders = helmet({
  contentSecurityPolicy: false,
  strictTransportSecurity: false,
  crossOriginOpenerPolicy: false,
  originAgentCluster: false,
  xDnsPrefetchControl: false,
  xDownloadOptions: false,
  xPermittedCrossDomainPolicies: false,
  xXssProtection: false,
});

/** The public server: the site, and what running it needs. */
export async function createApp(options: AppOptions): Promise<FastifyInstance> {
  const app = Fastify({
    ...logSettings(options.log),
    genReqId: () => randomUUID(),
    trustProxy: options.trustProxy ?? 'loopback',
    // Ten megabytes on a weak network, and an end to a client that never finishes.
    requestTimeout: 300_000,
    frameworkErrors: (_error, _request, reply) =>
      void sendOutcome(reply as never, failure('layar.bad-request', 'The address is malformed.')),
  });

  app.addHook('onListen', async () => {
    app.log.level = 'info';
  });
  app.addHook('onRequest', (request, reply, done) =>
    setSecurityHeaders(request.raw, reply.raw, () => done()),
  );
  readLaunches(app, options);
  await app.register(rateLimit, { global: false });
  if (!options.isMock) limitRequestRate(app, options);

  const sockets = new Set<Socket>();
  app.server.on('connection', (socket) => sockets.add(socket.once('close', () => sockets.delete(socket))));
  let isDraining = false;
  app.addHook('preClose', async () => {
    isDraining = true;
    // Node does not count a browser's preconnection as idle, and would wait for it.
    for (const socket of sockets) if (socket.bytesRead === 0) socket.destroy();
  });
  app.addHook('onSend', (request, reply, _payload, done) => {
    // A file that caches keep would repeat one request's id to everyone.
    if (!String(reply.getHeader('cache-control')).includes('immutable'))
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

  app.get('/healthz', { logLevel: 'warn' }, ({ ip }) => {
    const { releases, isMock, isDemo } = options;
    const samples = listSamples(releases.current(), {
      profile: options.profile(),
      isDemo,
      isRemote: !isLoopback(ip),
    });
    const failingJourneys = releases.failingJourneys?.() ?? [];
    return {
      status: 'ok',
      mode: isMock ? 'mock' : 'live',
      version,
      release: releases.current().id,
      ...(isDemo && { demo: true }),
      ...(samples.length > 0 && { samples: Object.fromEntries(samples) }),
      ...(failingJourneys.length > 0 && { failingJourneys }),
      // The reason quotes files, so it goes only to the log.
      ...(releases.refusal?.() && { editRefused: true }),
    };
  });
  await app.register(site, options);
  return app;
}
