import httpProxy from '@fastify/http-proxy';
import type { FastifyError, FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { endpoints } from '../../schemas/endpoints';
import type { Endpoint } from '../../schemas/endpoints/definition';
import type { Wire } from '../profile/fieldMap';
import { parseWire } from '../profile/parseWire';
import type { Profile } from '../profile/profile';
import { queryOf, readLaunch } from '../profile/wiring';
import { cookieForBrowser, cookiesForLender } from './cookies';
import type { LenderClient } from './lenderClient';
import type { Limits } from './limits';
import { failure, Refusal, type Outcome } from './outcome';
import { proxyDispatcher, proxyTransport } from './transports';
import { acceptUploads } from './uploads';

export interface GatewayOptions {
  lender: LenderClient;
  profile(): Profile;
  limits: Limits;
}

export function sendOutcome(
  reply: FastifyReply,
  { status, contentType, body, cookies }: Outcome,
): FastifyReply {
  if (cookies?.length)
    reply.header(
      'set-cookie',
      cookies.map((cookie) => cookieForBrowser(cookie, reply.server.prefix)),
    );
  // The policy is for a captcha in SVG, which could otherwise run script on this origin.
  return reply
    .code(status)
    .headers({
      'content-type': contentType,
      'cache-control': 'no-store',
      'content-security-policy': "default-src 'none'; sandbox",
    })
    .send(body);
}

function outcomeOfError(error: FastifyError, limits: Limits): Outcome {
  if (error instanceof Refusal) return failure(error.gatewayCode, error.message);
  if (error.statusCode === 413)
    return failure('layar.too-large', `The body is larger than ${limits.bodyBytes} bytes.`);
  if (error.statusCode === 415)
    return failure('layar.bad-request', 'The body must be application/json.', 415);
  return (error.statusCode ?? 500) < 500
    ? failure('layar.bad-request', 'The request is malformed.')
    : failure('layar.internal', 'The gateway failed.');
}

function bodyOf(request: FastifyRequest, endpoint: Endpoint, query: ReadonlyMap<string, string>): Wire {
  if (endpoint.client === 'image')
    return Object.fromEntries([...query].filter(([name]) => name in (endpoint.request.properties ?? {})));
  if (typeof request.body !== 'string') return request.body ?? {};
  try {
    return parseWire(request.body || '{}');
  } catch (error) {
    throw new Refusal('layar.bad-request', `The body ${(error as Error).message}.`);
  }
}

/** `/<endpoint name>` for each entry of the catalogue, under this plugin's prefix. */
export async function gateway(app: FastifyInstance, options: GatewayOptions): Promise<void> {
  const { lender, limits } = options;
  const uploads = acceptUploads(limits);

  async function handle(request: FastifyRequest, reply: FastifyReply): Promise<FastifyReply> {
    const name = request.routeOptions.url?.slice(app.prefix.length + 1) ?? '';
    const query = queryOf(request);
    const call = (payload: Wire): Promise<Outcome> =>
      lender.callLender({
        endpoint: name,
        launch: readLaunch(query, options.profile().launchKeys),
        payload,
        key: request.headers['idempotency-key'] as string | undefined,
        cookie: cookiesForLender(request.headers.cookie),
        transport: proxyTransport(reply),
        isAwaited: () => !request.socket.destroyed,
        log: request.log,
      });
    const endpoint = endpoints[name] as Endpoint;
    const isUpload = endpoint.client === 'multipart' && request.isMultipart();
    return sendOutcome(
      reply,
      await (isUpload ? uploads.receive(request, call) : call(bodyOf(request, endpoint, query))),
    );
  }

  async function proxy(
    scope: FastifyInstance,
    method: 'GET' | 'POST',
    ...clients: Endpoint['client'][]
  ): Promise<void> {
    await scope.register(httpProxy, {
      upstream: '',
      // The plugin insists on one here; the transport names the real one.
      replyOptions: { getUpstream: () => '' },
      routes: Object.entries(endpoints).flatMap(([name, { client }]) =>
        clients.includes(client) ? [`/${name}`] : [],
      ),
      httpMethods: [method],
      proxyPayloads: false,
      // By default a GET that gets 503 is sent eleven times.
      retryMethods: [],
      // Its log lines would hold hidden paths.
      disableRequestLogging: true,
      undici: proxyDispatcher(lender.connections),
      handler: handle as never,
    });
  }

  app.removeAllContentTypeParsers();
  // Left as text here: JSON.parse would round long numbers.
  app.addContentTypeParser(
    'application/json',
    { parseAs: 'string', bodyLimit: limits.bodyBytes },
    (_, body, done) => done(null, body),
  );
  app.setNotFoundHandler((_, reply) =>
    sendOutcome(reply, failure('layar.not-found', 'There is no such endpoint, or it takes another method.')),
  );
  app.setErrorHandler((error: FastifyError, request, reply) => {
    const outcome = outcomeOfError(error, limits);
    if (outcome.code === 'layar.internal') request.log.error({ err: error }, 'The gateway failed.');
    return sendOutcome(reply, outcome);
  });

  await proxy(app, 'POST', 'form', 'json');
  await proxy(app, 'GET', 'image');
  await app.register(async (scope) => {
    await uploads.register(scope);
    await proxy(scope, 'POST', 'multipart');
  });
}
