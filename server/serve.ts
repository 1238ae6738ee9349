import type { AddressInfo } from 'node:net';
import type { FastifyInstance } from 'fastify';
import { createApp } from './createApp';
import { defaultLimits, type Limits } from './gateway/limits';
import { mockConsole } from './mock/console/mockConsole';
import { startMock } from './mock/startMock';
import { inPackage } from './packageFolder';
import { loadProfile } from './profile/profile';
import { compileFolder, createReleases } from './releases/releases';
import { watchFiles } from './watchFiles';

export interface ServeOptions {
  port: number;
  host: string;
  screens: string;
  /** Live mode. Without it, the gateway talks to the mock lender. */
  profile?: string | undefined;
  fixtures?: string | undefined;
  basePath?: string;
  trustProxy?: string | undefined;
  limits?: Partial<Limits>;
  log?: ((line: string) => void) | undefined;
  /** Hears of each reload, good or broken. */
  notify(message: string): void;
}

export interface Running {
  origin: string;
  close(): Promise<void>;
}

/** Listens, and gives the address that a browser on this machine can use. */
export async function listen(app: FastifyInstance, host: string, port: number): Promise<string> {
  await app.listen({ host, port }).catch((error: NodeJS.ErrnoException) => {
    throw error.code === 'EADDRINUSE'
      ? new Error(`Port ${port} is in use. Pick another with --port.`)
      : error;
  });
  const name = host === '0.0.0.0' || host === '::' ? '127.0.0.1' : host;
  return `http://${name.includes(':') ? `[${name}]` : name}:${(app.server.address() as AddressInfo).port}`;
}

/** Starts everything that `layar serve` runs. */
export async function serve(options: ServeOptions): Promise<Running> {
  const stops: (() => Promise<unknown>)[] = [];
  const close = async (): Promise<void> => {
    for (const stop of stops.splice(0).toReversed()) await stop();
  };
  const reloadOnChange = async (path: string, reload: () => Promise<void>): Promise<void> => {
    const onError = ({ message }: Error): void =>
      options.notify(`${message}\nThe last good version of ${path} is still in use.`);
    stops.push(
      await watchFiles(path, () => reload().then(() => options.notify(`Reloaded ${path}.`)), onError),
    );
  };

  try {
    const releases = createReleases(await compileFolder(options.screens));
    await reloadOnChange(options.screens, async () => releases.publish(await compileFolder(options.screens)));

    const fixtures = options.fixtures ?? inPackage('fixtures');
    const profilePath = options.profile ?? `${fixtures}/profile.json`;
    let profile = await loadProfile(profilePath);
    const mock = options.profile ? undefined : await startMock(fixtures, profile);
    if (mock) {
      stops.push(() => mock.app.close());
      profile = { ...profile, baseUrl: await listen(mock.app, '127.0.0.1', 0) };
      await reloadOnChange(fixtures, () => mock.lender.reloadFixtures());
    } else await reloadOnChange(profilePath, async () => void (profile = await loadProfile(profilePath)));

    const limits = { ...defaultLimits, ...options.limits };
    const { basePath = '', log, trustProxy } = options;
    const app = await createApp({
      basePath,
      releases,
      profile: () => profile,
      isMock: !!mock,
      limits,
      log,
      trustProxy,
    });
    if (mock) await app.register(mockConsole, { lender: mock.lender, releases });
    stops.push(() => app.close());
    return { origin: await listen(app, options.host, options.port), close };
  } catch (error) {
    await close();
    throw error;
  }
}
