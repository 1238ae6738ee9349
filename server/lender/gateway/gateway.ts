import httpProxy from '@fastify/http-proxy';
import type { FastifyError, FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { answersBytes, hasFile, type Endpoint } from '../../../schemas/endpoints/definition';
import { layarEndpoints } from '../../../schemas/endpoints/record';
import { own } from '../../../schemas/values';
import type { Vocabulary } from '../../../schemas/endpoints/vocabulary';
import { pageHeader, callKinds } from '../../../schemas/values/envelope';
import { isLoopback } from '../../base/isLoopback';
import { readTraceparent } from '../../base/traceparent';
import { readQuery } from '../profile/binding';
import type { Wire } from '../profile/fieldMap';
import { parseWire } from '../profile/parseWire';
import type { Profile } from '../profile/profile';
import { cookieForBrowser, cookiesForLender } from './cookies';
import type { Decoded } from './decodeReply';
import type { CallRequest, LenderClient } from './lenderClient';
import type { Limits } from './limits';
import { failure, Refusal, type Outcome } from './outcome';
import { fromTexts } from './readPayload';
import { proxyDispatcher, proxyTransport } from './transports';
import { acceptUploads } from './uploads';

export interface GatewayOptions {
  lender: LenderClient;
  /** Makes a browser's call. It may change that browser's session. */
  call(call: CallRequest, request: FastifyRequest, reply: FastifyReply): Promise<Outcome>;
  vocabulary(): Vocabulary;
  profile(): Profile;
  limits: Limits;
}

export function sendOutcome(
  reply: FastifyReply,
  { status, contentType, body, cookies, disposition }: Decoded,
): FastifyReply {
  if (disposition) reply.header('content-disposition', disposition);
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

const notJson = failure('layar.bad-request', 'The body must be application/json.', 415);

function outcomeOfError(error: FastifyError, limits: Limits): Outcome {
  if (error instanceof Refusal) return failure(error.gatewayCode, error.message);
  if (error.statusCode === 413)
    return failure('layar.too-large', `The body is larger than ${limits.bodyBytes} bytes.`);
  if (error.statusCode === 415) return notJson;
  return (error.statusCode ?? 500) < 500
    ? failure('layar.bad-request', 'The request is malformed.')
    : failure('layar.internal', 'The gateway failed.');
}

function readBody(request: FastifyRequest, endpoint: Endpoint): Wire {
  const schema = endpoint.request;
  if (answersBytes(endpoint))
    return fromTexts(
      schema,
      [...readQuery(request)].filter(([name]) => own(schema.properties, name)),
    );
  if (typeof request.body !== 'string') return request.body ?? {};
  try {
    return parseWire(request.body || '{}');
  } catch (error) {
    throw new Refusal('layar.bad-request', `The body ${(error as Error).message}.`);
  }
}

const notFound = failure('layar.not-found', 'There is no such endpoint, or it takes another method.');

/** `/<endpoint name>` for each endpoint of the vocabulary, under this plugin's prefix. */
export async function gateway(app: FastifyInstance, options: GatewayOptions): Promise<void> {
  const { lender, limits } = options;
  app.removeAllContentTypeParsers();
  // Left as text here: JSON.parse would round long numbers.
  app.addContentTypeParser(
    'application/json',
    { parseAs: 'string', bodyLimit: limits.bodyBytes },
    (_, body, done) => done(null, body),
  );
  const receiveUpload = await acceptUploads(app, limits);
  app.setNotFoundHandler((_, reply) => sendOutcome(reply, notFound));
  app.setErrorHandler((error: FastifyError, request, reply) => {
    const outcome = outcomeOfError(error, limits);
    if (outcome.code === 'layar.internal') request.log.error({ err: error }, 'The gateway failed.');
    return sendOutcome(reply, outcome);
  });

  async function handleCall(
    request: FastifyRequest<{ Params: { name: string } }>,
    reply: FastifyReply,
  ): Promise<Outcome> {
    const { name } = request.params;
    const endpoint = own(layarEndpoints, name) ?? own(options.vocabulary().endpoints, name);
    if (!endpoint || request.method !== (answersBytes(endpoint) ? 'GET' : 'POST')) return notFound;
    request.routeName = `${app.prefix}/${name}`;
    const call = (payload: Wire): Promise<Outcome> =>
      options.call(
        {
          endpoint: name,
          launch: request.launch,
          payload,
          key: request.headers['idempotency-key'] as string | undefined,
          page: callKinds.find((kind) => kind === request.headers[pageHeader]),
          cookie: cookiesForLender(request.headers.cookie),
          transport: proxyTransport(lender.connections, reply),
          isAwaited: () => !request.socket.destroyed,
          isRemote: !isLoopback(request.ip),
          log: request.log,
          traceparent: readTraceparent(request),
        },
        request,
        reply,
      );
    if (!request.isMultipart()) return call(readBody(request, endpoint));
    if (endpoint.client !== 'multipart' && !hasFile(endpoint.request)) return notJson;
    // Refused before it can take one of the few slots for uploads.
    if (!request.launch.token && !endpoint.public)
      return failure('layar.signed-out', 'This endpoint needs a token.');
    return receiveUpload(request, (parts) => call(fromTexts(endpoint.request, parts)));
  }

  await app.register(httpProxy, {
    upstream: '',
    // The plugin insists on one here; the transport names the real one.
    replyOptions: { getUpstream: () => '' },
    // One route for all, since endpoints come and go while a developer works.
    routes: ['/:name'],
    httpMethods: ['GET', 'POST'],
    proxyPayloads: false,
    // Its log lines would hold hidden paths.
    disableRequestLogging: true,
    undici: proxyDispatcher,
    handler: async (request, reply) =>
      sendOutcome(reply as never, await handleCall(request as never, reply as never)),
  });
}
