import type { AddressInfo } from 'node:net';
import type { FastifyInstance } from 'fastify';
import { editorPath, previewPath } from '../schemas/editor';
import { createApp } from './createApp';
import { editor } from './editor/editor';
import type { PreviewMock } from './editor/preview';
import { defaultLimits, type Limits } from './gateway/limits';
import { suggest } from './json/problems';
import { createLedger } from './ledger/ledger';
import { openStorage } from './ledger/openStorage';
import type { Log } from './log';
import { createMetrics } from './metrics';
import { mockConsole } from './mock/console/mockConsole';
import { startMock } from './mock/startMock';
import { inPackage } from './packageFolder';
import { loadProfile, type Profile } from './profile/profile';
import type { Release } from './releases/release';
import { followStore } from './releases/releases';
import { openStore } from './releases/stores/store';
import { watchFiles } from './watchFiles';

export interface ServeOptions {
  port: number;
  host: string;
  screens: string;
  /** Live mode. Without it, the gateway talks to the mock lender. */
  profile?: string | undefined;
  /** Where releases are kept, if not in `screens`. */
  store?: string | undefined;
  /** Where writes are recorded, if not in the store. */
  ledger?: string | undefined;
  fixtures?: string | undefined;
  metricsPort?: number | undefined;
  metricsHost?: string;
  basePath?: string;
  trustProxy?: string | undefined;
  limits?: Partial<Limits>;
  log?: Log | undefined;
  /** Hears of each reload, good or broken. */
  notify(message: string): void;
}

export interface Running {
  origin: string;
  metricsOrigin: string | undefined;
  /** Resolves when the payments now in flight have been answered. */
  paymentsAnswered(): Promise<unknown>;
  close(): Promise<void>;
}

/** Listens, and gives the address that a browser on this machine can use. */
export async function listen(app: FastifyInstance, host: string, port: number): Promise<string> {
  await app.listen({ host, port }).catch((error: NodeJS.ErrnoException) => {
    throw error.code === 'EADDRINUSE' ? new Error(`Port ${port} is in use. Pick another.`) : error;
  });
  const name = host === '0.0.0.0' || host === '::' ? '127.0.0.1' : host;
  return `http://${name.includes(':') ? `[${name}]` : name}:${(app.server.address() as AddressInfo).port}`;
}

/** A misspelt market would silently send its borrowers to the default host. */
function checkMarkets(profile: Profile, release: Release, path: string): Profile {
  const known = release.markets.map(({ id }) => id);
  const stranger = Object.keys(profile.markets ?? {}).find((market) => !known.includes(market));
  if (stranger)
    throw new Error(`${path}: the screens have no market "${stranger}".${suggest(stranger, known)}`);
  return profile;
}

/** Starts everything that `layar serve` runs. */
export async function serve(options: ServeOptions): Promise<Running> {
  /** Stopped from the last to the first. */
  const stops: (() => Promise<unknown>)[] = [];
  const close = async (): Promise<void> => {
    while (stops.length > 0) await stops.pop()?.();
  };
  const reloadOnChange = async (path: string, reload: () => Promise<void>): Promise<void> => {
    const onError = ({ message }: Error): void =>
      options.notify(`${message}\nThe last good version of ${path} is still in use.`);
    stops.unshift(
      await watchFiles(path, () => reload().then(() => options.notify(`Reloaded ${path}.`)), onError),
    );
  };

  try {
    const store = await openStore(options.store ?? options.screens);
    stops.push(() => store.close());
    const releases = await followStore(store, options.screens, (message) => options.notify(message));
    stops.push(() => releases.close());

    const fixtures = options.fixtures ?? inPackage('fixtures');
    async function runMock(basePath?: string): Promise<PreviewMock> {
      const wire = await loadProfile(`${fixtures}/profile.json`);
      const { app, lender } = await startMock(fixtures, wire, basePath);
      stops.unshift(() => app.close());
      await reloadOnChange(fixtures, () => lender.reloadFixtures());
      return { lender, profile: { ...wire, baseUrl: await listen(app, '127.0.0.1', 0) } };
    }
    const profilePath = options.profile ?? '';
    const readProfile = async (): Promise<Profile> =>
      checkMarkets(await loadProfile(profilePath), releases.current(), profilePath);
    const mock = profilePath ? undefined : await runMock();
    let profile = mock?.profile ?? (await readProfile());
    if (!mock) await reloadOnChange(profilePath, async () => void (profile = await readProfile()));

    const metrics = options.metricsPort === undefined ? undefined : createMetrics();
    if (metrics) stops.push(() => metrics.app.close());
    const metricsOrigin =
      metrics && (await listen(metrics.app, options.metricsHost ?? '127.0.0.1', options.metricsPort ?? 0));

    const limits = { ...defaultLimits, ...options.limits };
    const { basePath = '', log, trustProxy } = options;
    const notify = (message: string): void => options.notify(message);
    const storage = await openStorage({ store, folder: options.ledger, isMock: !!mock, limits, notify });
    const ledger = createLedger(storage, limits, (message) =>
      log ? app.log.warn(message) : notify(message),
    );
    const app: FastifyInstance = await createApp({
      basePath,
      releases,
      profile: () => profile,
      isMock: !!mock,
      limits,
      log,
      trustProxy,
      ledger,
      observe: metrics?.observe,
    });
    if (mock) await app.register(mockConsole, { lender: mock.lender, releases });
    await app.register(editor, {
      prefix: editorPath,
      store,
      releases,
      isLive: !mock,
      host: options.host,
      startMock: () => runMock(previewPath),
    });
    stops.push(() => app.close());
    const origin = await listen(app, options.host, options.port);
    return { origin, metricsOrigin, paymentsAnswered: () => ledger.paymentsAnswered(), close };
  } catch (error) {
    await close();
    throw error;
  }
}
