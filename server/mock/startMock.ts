import { setTimeout as pause } from 'node:timers/promises';
import multipart from '@fastify/multipart';
import Fastify, { type FastifyInstance, type FastifyReply, type FastifyRequest } from 'fastify';
import { endpoints } from '../../schemas/endpoints';
import type { Profile } from '../profile/profile';
import { queryOf, readLaunch, wiringOf, type Wiring } from '../profile/wiring';
import { answerCall, envelope, type Answer } from './answerCall';
import { LenderRefusal } from './behaviours/behaviour';
import { hangMs, takeFault } from './faults';
import { createLender, filesPath, type Lender } from './lender';
import { readCall } from './readCall';

const badGateway: Answer = {
  status: 502,
  code: 'html-502',
  contentType: 'text/html',
  body: '<html><body><h1>502 Bad Gateway</h1></body></html>',
};

/** Each endpoint at its plain path in the catalogue's own words, and at the profile's path in the profile's. */
function routeTable(profile: Profile): Map<string, { wiring: Wiring; dialect: Profile }> {
  const table = new Map<string, { wiring: Wiring; dialect: Profile }>();
  const bases = [profile, ...Object.values(profile.markets ?? {})].flatMap(({ baseUrl }) =>
    baseUrl ? [new URL(baseUrl).pathname.replace(/\/$/, '')] : [],
  );
  for (const dialect of [{ baseUrl: profile.baseUrl }, profile]) {
    for (const [name, endpoint] of Object.entries(endpoints)) {
      const wiring = wiringOf(name, endpoint, dialect);
      for (const base of ['', ...bases])
        table.set(`${wiring.method} ${base}${wiring.path}`, { wiring, dialect });
    }
  }
  return table;
}

/** The mock lender, on a server of its own that is not yet listening. `basePath` is where its files are served. */
export async function startMock(
  fixturesFolder: string,
  profile: Profile,
  basePath = '',
): Promise<{ app: FastifyInstance; lender: Lender }> {
  const lender = await createLender(fixturesFolder);
  const routes = routeTable(profile);
  const app = Fastify({ forceCloseConnections: true });

  async function handle(request: FastifyRequest, reply: FastifyReply): Promise<FastifyReply> {
    const [path = ''] = request.url.split('?');
    const route = routes.get(`${request.method} ${path}`);
    const launch = readLaunch(queryOf(request), (route?.dialect ?? profile).launchKeys);
    const entry = {
      token: launch.token ?? '',
      endpoint: route?.wiring.name ?? '',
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
        envelope(profile, '4004', `No endpoint answers ${request.method} at this path.`, null, 404),
      );

    const { wiring, dialect } = route;
    if (!launch.token && !wiring.endpoint.public && !wiring.endpoint.forwarded)
      return send(envelope(dialect, '4001', 'The token is missing.', null, 401));
    try {
      const call = await readCall(request, wiring);
      // Nothing of an endpoint that must never be forwarded is kept, not even in the log.
      if (wiring.endpoint.forwarded !== 'never')
        entry.payload = JSON.stringify(call.payload).length < 4096 ? call.payload : 'too long to keep';
      const borrower = lender.enter(entry.token, launch.scenario);
      const world = lender.worldOf(borrower, lender.marketOf(launch.type));
      const fault = takeFault(borrower, world, wiring.name);
      if (fault?.kind === 'html-502') return send(badGateway);
      if (fault?.kind === 'delay') await pause(fault.ms ?? 3000, undefined, { ref: false });
      if (!fault || fault.kind === 'delay') return send(answerCall(call, world, wiring, dialect));

      if (fault.kind === 'commit-then-drop') answerCall(call, world, wiring, dialect);
      lender.record({ ...entry, result: fault.kind });
      const { socket } = request.raw;
      if (fault.kind === 'hang') socket.setTimeout(hangMs, () => socket.destroy());
      else socket.resetAndDestroy();
      return reply.hijack();
    } catch (error) {
      if (error instanceof LenderRefusal)
        return send(envelope(dialect, error.code, error.message, null, 400));
      throw error;
    }
  }

  await app.register(async (wire) => {
    wire.removeAllContentTypeParsers();
    wire.addContentTypeParser('*', { parseAs: 'string' }, (_, body, done) => done(null, body));
    await wire.register(multipart, { limits: { fileSize: 10 * 1024 * 1024 } });
    wire.all('/*', handle);
  });
  return { app, lender };
}
