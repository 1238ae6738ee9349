import type { FastifyInstance } from 'fastify';
import type { Vocabulary } from '../../schemas/endpoints/vocabulary';
import { editorPath, previewPath } from '../../schemas/messages/editor';
import { listen } from '../base/listen';
import { createLedger } from '../borrowers/ledger/ledger';
import { openStorage } from '../borrowers/ledger/openStorage';
import { loadSessionSecret } from '../borrowers/sessionCookies';
import { updateCompletion } from '../compiler/project/completionFiles';
import { fixtureFolders, inProject, loadProjectConfig, loadVocabulary } from '../compiler/project/project';
import { editor } from '../editor/editor';
import { defaultLimits } from '../lender/gateway/limits';
import { mockConsole } from '../mock/console/mockConsole';
import { mockFiles } from '../mock/console/mockFiles';
import { runMock, type RunningMock } from '../mock/runMock';
import { createApp } from '../pages/createApp';
import { loadPageParts } from '../pages/pageParts';
import { createCounter } from '../releases/counts/counter';
import { followStore } from '../releases/releases';
import { openStore } from '../releases/store';
import { createCompiler } from '../releases/worker/compiler';
import { followProfile } from './followProfile';
import { createLifetime, type Lifetime } from './lifetime';
import { announceSamples, isDemoFor, markPages } from './warnings';
import { checkExposure, checkMix, type ServeOptions } from './serveOptions';

export type { ServeOptions };

export interface Running {
  origin: string;
  metricsOrigin: string | undefined;
  /** Resolves when the payments now in flight have been answered. */
  paymentsAnswered(): Promise<unknown>;
  close: () => Promise<void>;
}

/** Starts everything that `layar serve` runs. */
export async function serve(options: ServeOptions): Promise<Running> {
  const lifetime = createLifetime(options.notify);
  try {
    return await startParts(options, lifetime);
  } catch (error) {
    await lifetime.close();
    throw error;
  }
}

async function startParts(options: ServeOptions, lifetime: Lifetime): Promise<Running> {
  const { screens, notify, host, log, basePath = '' } = options;
  const limits = { ...defaultLimits, ...options.limits };
  const isMock = !options.profile;
  const warn = (message: string): void => (log ? app.log.warn(message) : notify(message));

  // The project
  checkExposure(options);
  const config = await loadProjectConfig(screens);
  let project = await loadVocabulary(screens, config);
  const vocabulary = (): Vocabulary => project;
  checkMix(options, project);
  const folders = fixtureFolders(screens, options.fixtures);
  const parts = await loadPageParts(config, warn);

  // Its releases
  const store = lifetime.keep(
    await openStore(options.store ?? screens, createCompiler(vocabulary, folders), {
      state: options.state,
      notify: isMock ? undefined : notify,
    }),
  );
  const following = followStore(store, screens, notify, { isMock }).then(lifetime.keep);

  // The lender. A mock starts while the screens compile on their own thread.
  const mocks: RunningMock[] = [];
  async function startMock(basePath = ''): Promise<RunningMock> {
    const started = await runMock({ folders, endpoints: () => project.endpoints, notify, basePath });
    mocks.push(started);
    return lifetime.keepToTheEnd(started);
  }
  const mocking = isMock ? startMock() : undefined;
  await Promise.allSettled([following, mocking]);
  const [releases, mock] = await Promise.all([following, mocking]);
  const mixedIn = options.mock?.length ? await startMock() : undefined;
  const profile =
    mock?.profile ??
    (await followProfile(options.profile ?? '', project.endpoints, releases, lifetime, notify));
  if (mock) {
    await updateCompletion(screens, project);
    await lifetime.reloadOnChange(inProject(screens, 'endpoints'), async () => {
      project = await loadVocabulary(screens, config);
      for (const { lender } of mocks) await lender.reloadFixtures();
      await releases.recompile();
      await updateCompletion(screens, project);
    });
  }

  // Borrowers' state
  const storage = await openStorage({
    store,
    flags: options,
    lender: isMock ? undefined : profile().baseUrl,
    limits,
    notify,
  });
  const counter = lifetime.keep(
    createCounter(store, releases, (event) => {
      warn(`The staged release "${event.note}" stopped itself. ${event.sentence}`);
      metrics?.onStop(event.guard);
      ledger.emit({ ...event }).catch(({ message }: Error) => warn(message));
    }),
  );
  const ledger = createLedger(storage, limits, warn, {
    onRecord: config.onRecord,
    onPayment: counter.onPayment,
    isMock,
  });
  // The mock takes any token, so its sessions need no secret, and outlast a restart.
  const sessionSecret = isMock ? 'mock' : await loadSessionSecret(store, notify);
  lifetime.keep({ close: announceSamples(options, releases, profile) });
  // The first /healthz then knows.
  if (log) releases.failingJourneys?.();

  // What listens
  const metrics =
    options.metricsPort === undefined
      ? undefined
      : lifetime.keep(
          await (
            await import('../pages/metrics')
          ).serveMetrics(options.metricsHost ?? '127.0.0.1', options.metricsPort),
        );
  const app: FastifyInstance = await createApp({
    basePath,
    releases,
    vocabulary,
    ...parts,
    hooks: config,
    mixed: mixedIn && { endpoints: options.mock ?? [], profile: mixedIn.profile },
    mark: markPages(options, releases),
    isDemo: options.demo,
    sessionSecret,
    profile,
    isMock,
    limits,
    log,
    trustProxy: options.trustProxy,
    ledger,
    observe: metrics?.observe,
    observer: {
      ...counter,
      onPage(release, request, page) {
        metrics?.onPage(release);
        counter.onPage(release, request, page);
      },
      onReport(release, screen, code, request) {
        metrics?.onReport(release, screen, code);
        counter.onReport(release, screen, code, request);
      },
    },
  });
  if (mock) await app.register(mockConsole, { lender: mock.lender, releases, isDemo: isDemoFor(options) });
  if (mixedIn) await app.register(mockFiles, { lender: mixedIn.lender });
  await app.register(editor, {
    prefix: editorPath,
    screens,
    store,
    releases,
    isLive: !isMock,
    host,
    needsSecondPerson: !!options.secondPerson,
    oidc: options,
    vocabulary,
    parts,
    startMock: () => startMock(previewPath),
  });
  return {
    origin: await listen(lifetime.keep(app), host, options.port),
    metricsOrigin: metrics?.origin,
    paymentsAnswered: () => ledger.paymentsAnswered(),
    close: () => lifetime.close(),
  };
}
