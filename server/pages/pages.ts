import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import type { Vocabulary } from '../../schemas/endpoints/vocabulary';
import type { Page } from '../../schemas/messages/compiled';
import { addressKeys, noSession } from '../../schemas/values/launch';
import { isLoopback } from '../base/isLoopback';
import type { Ledger } from '../borrowers/ledger/ledger';
import { rateLimited } from '../borrowers/limitRequestRate';
import { namesDevice, openSession, type SessionOptions } from '../borrowers/sessions';
import type { Release } from '../compiler/release';
import type { LenderClient } from '../lender/gateway/lenderClient';
import { readQuery } from '../lender/profile/binding';
import { noteOpening } from './acceptance';
import { startBody, startDocument } from './compression';
import { getFrame, renderMark, renderMarkup, renderSession, renderState } from './document';
import { findBillScreens, takeTap } from './earlyBill';
import { serveKeptPages } from './keptPages';
import type { LateReads } from './lateReads';
import { serveLiveReload } from './liveReload';
import { plainAddress } from './pageFacts';
import type { PageParts } from './pageParts';
import { readData, serverHost } from './readData';
import { serveReports, type PageObserver } from './reports';
import { resolvePage, type ResolvedPage } from './resolvePage';
import { serveSessionRoutes } from './sessionRoutes';
import { serveStaticFiles } from './staticFiles';

export interface PagesOptions extends PageParts, SessionOptions {
  vocabulary(): Vocabulary;
  lender: LenderClient;
  lateReads: LateReads;
  ledger: Ledger;
  /** Samples are shown, whatever the lender. */
  isDemo?: boolean | undefined;
  observer?: PageObserver;
  /** A warning above a page, such as that its data is the mock's. */
  mark?: ((request: FastifyRequest) => string | undefined) | undefined;
}

/** Android's web views say `wv`, and those of iOS leave out `Safari`. */
const isWebView = (userAgent = ''): boolean => /; wv\)|\b(iPhone|iPad)\b(?!.*Safari)/.test(userAgent);

/** Otherwise the language is the session's. It stays out of addresses, so that Back does not undo a choice. */
function linkNamesLanguage(request: FastifyRequest, { launchKeys }: Page): boolean {
  const query = readQuery(request);
  const sealing = [launchKeys.token ?? 'token', addressKeys.language, addressKeys.signedIn];
  return query.has('lang') && !sealing.some((key) => query.has(key));
}

/** Only a document opens a session, moves its tab to another one, or takes a choice of language. */
function needsDocument(request: FastifyRequest): boolean {
  const query = readQuery(request);
  const isOneOff = query.has(addressKeys.language) || query.has(addressKeys.signedIn);
  return !!request.cookieJar && (isOneOff || query.get(addressKeys.session) !== request.sessionId);
}

export async function pages(app: FastifyInstance, options: PagesOptions): Promise<void> {
  const { basePath, releases, isMock, isDemo, widgets, bundle, observer, mark } = options;
  const releaseFor = ({ launch }: FastifyRequest): Release =>
    releases.staged() ? releases.releaseFor(launch) : releases.current();

  function resolve(request: FastifyRequest, address: string, release: Release): ResolvedPage {
    const { launch, sessionId, hasSession } = request;
    const visit = { launch, sessionId, hasSession, origin: `${request.protocol}://${request.host}` };
    const [profile, vocabulary] = [options.profile(), options.vocabulary()];
    const resolved = resolvePage(address, {
      basePath,
      release,
      profile,
      vocabulary,
      bundle,
      isMock,
      isDemo,
      isRemote: !isLoopback(request.ip),
      visit,
    });
    // A visitor has no id to be staged by, and yet a release that breaks signing in must be found out.
    const isNameless = !launch.token && !launch.userId && !launch.deviceId;
    if (isNameless && releases.staged() && resolved.page.screen.name === release.signedOut) {
      const deviceId = `${request.ip} ${request.headers['user-agent']}`;
      const theirs = releases.releaseFor({ ...launch, deviceId });
      if (theirs !== release && theirs === releases.staged()) return resolve(request, address, theirs);
    }
    noteOpening(options.ledger, address, resolved.page, resolved.launch);
    if (!request.isRateLimited) observer?.onPage(release.id, request, resolved.page);
    if (hasSession && !linkNamesLanguage(request, resolved.page)) delete resolved.page.launch.lang;
    if (namesDevice(launch) && isWebView(request.headers['user-agent'])) resolved.page.inApp = true;
    return request.isRateLimited
      ? { ...resolved, status: 429, page: { ...resolved.page, failure: rateLimited } }
      : resolved;
  }

  /** What ties the tab to its session, and tidies its address. */
  function renderTab(request: FastifyRequest, page: Page, release: Release, isLaunch: boolean): string {
    const { cookieJar, sessionId, hasSession, url } = request;
    const hasOneOffKey = [addressKeys.language, addressKeys.returned].some((key) =>
      readQuery(request).has(key),
    );
    if (!cookieJar || sessionId === noSession || !(hasSession || hasOneOffKey)) return '';
    const plain = plainAddress(url, page.launchKeys, {
      lang: page.launch.lang,
      [addressKeys.session]: sessionId,
    });
    const bills = Object.entries(findBillScreens(release, options.vocabulary()));
    return renderSession({
      query: plain.replace(/^[^?]*/, ''),
      basePath,
      sessionId,
      isLaunch,
      owner: page.owner,
      bills: Object.fromEntries(bills.map(([path, { stored }]) => [basePath + path, stored])),
    });
  }

  async function sendDocument(request: FastifyRequest, reply: FastifyReply): Promise<FastifyReply> {
    const address = request.url.slice(basePath.length);
    // A missing script or image must not be answered with a page.
    if (/^[^?]*\.\w{2,5}(\?|$)/.test(address) && !request.headers.accept?.includes('text/html'))
      return reply.code(404).send('There is no such file.');

    const { isLaunch } = await openSession(request);
    const release = releaseFor(request);
    const { status, page, launch } = resolve(request, address, release);
    const tap = takeTap(request, reply, request.url);
    const opening = renderTab(request, page, release, isLaunch) + renderMark(mark?.(request));
    const frame = getFrame(page, bundle, isMock);
    reply.code(status).headers({
      'content-type': 'text/html; charset=utf-8',
      'cache-control': 'no-store',
      'content-security-policy': frame.policy,
    });
    const finish = startDocument(request, reply, frame);

    const host = serverHost(request);
    const filled = await readData(request, { page, launch, tap }, options);
    const render = (shown: Page): string => opening + renderMarkup(shown, host, widgets) + renderState(shown);
    try {
      finish(render(filled));
    } catch (error) {
      // Nothing catches a widget's error on the server, so the phone draws the screen instead.
      request.log.error({ err: error, screen: page.screen.name }, 'A screen failed to render.');
      finish(render({ ...filled, deferred: true }));
    }
    return reply;
  }

  // In-app navigation: the next screen and its data in one request, from the open page's release.
  app.get<{ Params: { release: string } }>('/_page/:release/*', async (request, reply) => {
    const own = releaseFor(request);
    // A page of a release that was staged goes on with it only while its borrower is in the audience.
    const isOpenOne = ({ id }: Release): boolean => id === request.params.release;
    const release =
      own === releases.current() && !isOpenOne(own) ? ((await releases.find(isOpenOne)) ?? own) : own;
    const address = request.url.slice(basePath.length).replace(/^\/_page\/[^/]*/, '');
    const { page, launch } = resolve(request, address, release);
    // The phone answers another build by loading the address as a document.
    const filled = needsDocument(request)
      ? { ...page, build: '' }
      : await readData(request, { page, launch, tap: takeTap(request, reply, basePath + address) }, options);
    if (page.failure) reply.code(429);
    reply.headers({ 'content-type': 'application/json; charset=utf-8', 'cache-control': 'no-store' });
    startBody(request, reply).end(JSON.stringify(filled));
    return reply;
  });

  await app.register(serveReports, { releases, observer });
  serveSessionRoutes(app, options);
  serveKeptPages(app, options);
  serveStaticFiles(app, bundle, releases);
  if (isMock) serveLiveReload(app, releases, releaseFor);
  // Routes belong to the release, so every address that the server itself doesn't know is a page.
  app.setNotFoundHandler((request, reply) =>
    request.method === 'GET' || request.method === 'HEAD'
      ? sendDocument(request, reply)
      : reply.code(404).send('There is nothing here.'),
  );
}
