import { setTimeout as pause } from 'node:timers/promises';
import multipart from '@fastify/multipart';
import Fastify, { type FastifyInstance, type FastifyReply, type FastifyRequest } from 'fastify';
import type { Fault } from '../../schemas/files/fixtures';
import { memoize } from '../../schemas/values/memoize';
import { envelopeNames, listQueryKeys, readQuery, readLaunch } from '../lender/profile/binding';
import type { Profile } from '../lender/profile/profile';
import { answerCall, refusal, type Answer } from './answerCall';
import { accountBehaviours } from './behaviours/account';
import { LenderRefusal, type World } from './behaviours/behaviour';
import type { Borrower } from './borrowers';
import { createLender, filesPath, type Lender, type LenderOptions } from './lender';
import { readCall } from './readCall';
import { routeTable } from './routeTable';

const badGateway: Answer = {
  status: 502,
  code: 'html-502',
  contentType: 'text/html',
  body: '<html><body><h1>502 Bad Gateway</h1></body></html>',
};

/** A hung call's connection is closed after this. */
const hangMs = 120_000;

const scenarioHits = (): Map<string, number> => new Map();

/** The fault that strikes this call, if any: the console's first, then the scenario's. */
function takeFault(borrower: Borrower, world: World, endpoint: string): Fault | undefined {
  for (const key of [endpoint, '*']) {
    const fault = borrower.faults.get(key);
    if (fault?.times !== undefined && --fault.times <= 0) borrower.faults.delete(key);
    if (fault) return fault;
  }
  const scripted = world.scenario?.faults ?? {};
  const key = Object.hasOwn(scripted, endpoint) ? endpoint : '*';
  const fault = scripted[key];
  if (!fault) return undefined;
  const hits = world.state(scenarioHits);
  hits.set(key, (hits.get(key) ?? 0) + 1);
  return (hits.get(key) ?? 0) <= (fault.times ?? Infinity) ? fault : undefined;
}

function tokenIn(
  { headers }: FastifyRequest,
  { name, prefix = '' }: NonNullable<Profile['tokenHeader']>,
): string {
  const value = String(headers[name.toLowerCase()] ?? '');
  return value.startsWith(prefix) ? value.slice(prefix.length) : '';
}

export interface WireOptions extends LenderOptions {
  /** Must be another object whenever the endpoints have changed. */
  profile: () => Profile;
  /** Where its pictures are served. */
  basePath?: string | undefined;
}

/** The mock lender, on a server of its own that is not yet listening. */
export async function startMock(options: WireOptions): Promise<{ app: FastifyInstance; lender: Lender }> {
  const { basePath = '' } = options;
  const lender = await createLender(options);
  const buildRoutes = memoize((profile: Profile) => routeTable(options.endpoints(), profile));
  const app = Fastify({ forceCloseConnections: true });

  async function handle(request: FastifyRequest, reply: FastifyReply): Promise<FastifyReply> {
    const [path = ''] = request.url.split('?');
    const profile = options.profile();
    const route = buildRoutes(profile)(request.method, path);
    const query = new Map(readQuery(request));
    // A field such as `type` takes the place of the launch parameter of that name.
    for (const key of route ? listQueryKeys(route.binding) : []) if (key !== 'token') query.delete(key);
    const launch = readLaunch(query, (route?.dialect ?? profile).launchKeys);
    const header = route?.binding.tokenHeader;
    if (header) launch.token = tokenIn(request, header);
    const entry = {
      token: launch.token ?? '',
      endpoint: route?.binding.name ?? '',
      method: request.method,
      path,
      payload: null as unknown,
    };
    const send = ({ status, code, contentType, body }: Answer): FastifyReply => {
      lender.record({ ...entry, result: code });
      const isMoved = basePath && typeof body === 'string';
      return reply
        .code(status)
        .type(contentType)
        .send(isMoved ? body.replaceAll(`"${filesPath}`, `"${basePath}${filesPath}`) : body);
    };
    if (!route)
      return send(
        refusal(envelopeNames(profile), '4004', `No endpoint answers ${request.method} at this path.`, 404),
      );

    const { binding } = route;
    // Whether the rest of the key table needs a token is not known.
    const needsToken =
      !binding.endpoint.public && (!binding.endpoint.forwarded || binding.name in accountBehaviours);
    if (needsToken && !launch.token)
      return send(refusal(binding.envelope, '4001', 'The token is missing.', 401));
    try {
      const call = { ...(await readCall(request, binding, route.parameters)), token: entry.token };
      // Nothing of an endpoint that must never be forwarded is kept, not even in the log.
      if (binding.endpoint.forwarded !== 'never')
        entry.payload = JSON.stringify(call.payload).length < 4096 ? call.payload : 'too long to keep';
      const borrower = lender.enter(entry.token, launch.scenario);
      if (needsToken && borrower.tokens.get(entry.token) === false)
        return send(refusal(binding.envelope, '4001', 'The token has been signed out.', 401));
      const [language] = request.headers['accept-language']?.split(/[-,;]/) ?? [];
      const world = lender.openWorld(borrower, lender.chooseMarket(launch.type), language);
      const fault = takeFault(borrower, world, binding.name);
      if (fault?.kind === 'html-502') return send(badGateway);
      if (fault?.kind === 'delay') await pause(fault.ms ?? 3000, undefined, { ref: false });
      if (!fault || fault.kind === 'delay') return send(answerCall(call, world, route, lender));

      if (fault.kind === 'commit-then-drop') answerCall(call, world, route, lender);
      lender.record({ ...entry, result: fault.kind });
      const { socket } = request.raw;
      if (fault.kind === 'hang') socket.setTimeout(hangMs, () => socket.destroy());
      else socket.resetAndDestroy();
      return reply.hijack();
    } catch (error) {
      if (error instanceof LenderRefusal)
        return send(refusal(binding.envelope, error.code, error.message, 400));
      throw error;
    }
  }

  await app.register(async (wire) => {
    wire.removeAllContentTypeParsers();
    wire.addContentTypeParser('*', { parseAs: 'buffer', bodyLimit: 16 * 1024 * 1024 }, (_, body, done) =>
      done(null, body),
    );
    await wire.register(multipart, { limits: { fileSize: 10 * 1024 * 1024 } });
    wire.all('/*', handle);
  });
  return { app, lender };
}
