// Finds each request's launch: in its address or, without a token there, in the session that the address names.
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { addressKeys, noSession, type Launch } from '../../schemas/values/launch';
import { pickMarket, type Releases } from '../compiler/release';
import { readQuery, readLaunch } from '../lender/profile/binding';
import type { Profile } from '../lender/profile/profile';
import { sessionCookies, type CookieJar } from './sessionCookies';

declare module 'fastify' {
  interface FastifyRequest {
    /** Who is asking, and in which market. */
    launch: Launch;
    /** Absent on a site that keeps no sessions, such as the editor's preview. */
    cookieJar?: CookieJar;
    /** The session that this tab is tied to. It may have ended. */
    sessionId?: string | undefined;
    /** Whether the launch is that session's. */
    hasSession?: boolean;
  }
}

export interface SessionOptions {
  basePath: string;
  releases: Releases;
  profile(): Profile;
  isMock: boolean;
  /** Without it the token stays in addresses. */
  sessionSecret?: string | undefined;
}

/** Our own pages send no referrer, so their Origin is `null`. */
function isFromAnotherSite({ headers, host }: FastifyRequest): boolean {
  const site = headers['sec-fetch-site'];
  if (site) return site !== 'same-origin' && site !== 'none';
  const { origin = 'null' } = headers;
  return origin !== 'null' && origin.replace(/^https?:\/\//, '') !== host;
}

/** An app names its device, also when nobody is signed in to it. */
export const namesDevice = ({ deviceId, platform }: Launch): boolean => !!(deviceId ?? platform);

export function readLaunches(app: FastifyInstance, options: SessionOptions): void {
  const { basePath, releases, sessionSecret } = options;
  const openJar = sessionSecret ? sessionCookies(sessionSecret, options.isMock) : undefined;
  const isMarket = (type: string | undefined): boolean =>
    releases.current().markets.some((market) => String(market.type) === type);

  async function joinSession(request: FastifyRequest, jar: CookieJar): Promise<void> {
    const [query, given] = [readQuery(request), request.launch];
    const hasSignedIn = query.has(addressKeys.signedIn);
    const named = hasSignedIn ? undefined : query.get(addressKeys.session);
    // A link from outside goes on with the latest session. An app that gives no token has signed its borrower out.
    const id = named ?? (hasSignedIn || !namesDevice(given) ? jar.latest : undefined);
    const sealed = id ? await jar.read(id) : undefined;
    request.sessionId = named;
    if (!sealed) return;
    if (!isMarket(given.type)) delete given.type;
    // A token of one market is no good in another.
    if (!named && given.type && sealed.type && given.type !== sealed.type) return;
    if (hasSignedIn) delete given.userId;
    Object.assign(request, { launch: { ...sealed, ...given }, sessionId: id, hasSession: true });
  }

  function applyChoice({ launch }: FastifyRequest, { language }: CookieJar): void {
    if (!language || launch.lang) return;
    if (pickMarket(releases.current(), launch.type).languages?.includes(language)) launch.lang = language;
  }

  app.decorateRequest('launch');
  app.addHook('onRequest', async (request, reply) => {
    request.launch = readLaunch(readQuery(request), options.profile().launchKeys);
    const route = request.routeOptions.url?.slice(basePath.length);
    if (!openJar || route === '/_layar/:name' || route === '/_assets/:name') return;
    const jar = (request.cookieJar = openJar(request, reply));
    // Another site may link to a page, which has no route here. It may do nothing else with the cookie.
    const mayUseCookie = (!route && request.method === 'GET') || !isFromAnotherSite(request);
    if (request.launch.token === undefined && mayUseCookie) await joinSession(request, jar);
    else if (readQuery(request).get(addressKeys.session) === noSession) request.sessionId = noSession;
    applyChoice(request, jar);
  });
}

/** For a document: keeps its language if that was just chosen, and moves a token from its address into a session. */
export async function openSession(request: FastifyRequest): Promise<{ isLaunch: boolean }> {
  const { cookieJar: jar, launch, hasSession } = request;
  const chosen = /^[\w-]{1,35}$/.exec(readQuery(request).get(addressKeys.language) ?? '')?.[0];
  if (chosen) jar?.choose((launch.lang = chosen));
  if (!jar || !launch.token || request.sessionId === noSession) return { isLaunch: false };
  if (hasSession && !chosen) jar.makeLatest(request.sessionId ?? '');
  else {
    const id = await jar.open(launch);
    Object.assign(request, { sessionId: id ?? noSession, hasSession: !!id });
  }
  return { isLaunch: !hasSession && !!request.hasSession };
}
