import httpProxy from '@fastify/http-proxy';
import type { FastifyError, FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import type { Dispatcher } from 'undici';
import { endpoints } from '../../schemas/endpoints';
import type { Endpoint } from '../../schemas/endpoints/definition';
import type { Launch } from '../../schemas/launch';
import type { Wire } from '../profile/fieldMap';
import { parseWire } from '../profile/parseWire';
import type { Profile } from '../profile/profile';
import { queryOf, readLaunch, wiringOf } from '../profile/wiring';
import { openConnections } from './connections';
import { cookiesForLender } from './cookies';
import type { Decoded } from './decodeReply';
import { encodeRequest, type Call } from './encodeRequest';
import { createExchange } from './exchange';
import { createLedger, type SharedKeys } from './ledger';
import type { Limits } from './limits';
import { failure, Refusal, type Outcome } from './outcome';
import { readPayload } from './readPayload';
import { acceptUploads } from './uploads';

export interface GatewayOptions {
  profile(): Profile;
  marketOf(launch: Launch): string;
  limits: Limits;
  sharedKeys?: SharedKeys | undefined;
  /** Whether `scenario` goes on to the lender. */
  isMock: boolean;
  /** Hears of every exchange with the lender. */
  observe?: ((endpoint: string, outcome: Decoded, seconds: number) => void) | undefined;
}

export function sendOutcome(
  reply: FastifyReply,
  { status, contentType, body, cookies }: Outcome,
): FastifyReply {
  if (cookies?.length) reply.header('set-cookie', cookies);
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
  const { limits } = options;
  const connections = openConnections(() => options.profile());
  const askLender = createExchange(limits, app.prefix);
  const sendOnce = createLedger(limits, options.sharedKeys);

  function readCall(request: FastifyRequest, name: string, endpoint: Endpoint, profile: Profile): Call {
    const wiring = wiringOf(name, endpoint, profile);
    if (!wiring.isForwarded) {
      const reason =
        endpoint.forwarded === 'never'
          ? 'is never forwarded'
          : 'is forwarded only when the profile gives it a path';
      throw new Refusal('layar.not-found', `"${name}" ${reason}.`);
    }
    const query = queryOf(request);
    const launch = readLaunch(query, profile.launchKeys);
    if (!options.isMock) delete launch.scenario;
    if (!launch.token && !endpoint.public)
      throw new Refusal('layar.signed-out', 'This endpoint needs a token.');
    const cookie = endpoint.public ? cookiesForLender(request.headers.cookie) : undefined;
    return {
      wiring,
      launch,
      cookie,
      market: options.marketOf(launch),
      payload: readPayload(endpoint.request, bodyOf(request, endpoint, query)),
    };
  }

  async function handle(request: FastifyRequest, reply: FastifyReply): Promise<FastifyReply> {
    const name = request.routeOptions.url?.slice(app.prefix.length + 1) ?? '';
    const endpoint = endpoints[name] as Endpoint;
    const profile = options.profile();
    const call = readCall(request, name, endpoint, profile);
    const lenderRequest = encodeRequest(call, profile);
    const send = async (): Promise<Decoded> => {
      const started = performance.now();
      const outcome = await askLender(reply, call, lenderRequest, profile);
      options.observe?.(name, outcome, (performance.now() - started) / 1000);
      if (outcome.cause) request.log.warn({ endpoint: name, failure: outcome.code }, outcome.cause);
      return outcome;
    };
    if (endpoint.kind === 'read' || endpoint.client === 'image') return sendOutcome(reply, await send());

    const key = request.headers['idempotency-key'];
    if (typeof key !== 'string' || !/^.{1,200}$/.test(key))
      throw new Refusal(
        'layar.bad-request',
        'A write needs an Idempotency-Key header of 1 to 200 characters.',
      );
    return sendOutcome(reply, await sendOnce(call, key, send));
  }

  async function proxy(
    scope: FastifyInstance,
    method: 'GET' | 'POST',
    ...clients: Endpoint['client'][]
  ): Promise<void> {
    await scope.register(httpProxy, {
      upstream: '',
      // The plugin insists on one here; `forward` names the real one.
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
      undici: connections as unknown as Dispatcher,
      handler: handle as never,
    });
  }

  app.addHook('onClose', () => connections.close());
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
    await acceptUploads(scope, limits);
    await proxy(scope, 'POST', 'multipart');
  });
}
