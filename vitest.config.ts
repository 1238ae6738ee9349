import { defineConfig } from 'vitest/config';
import { BaseSequencer } from 'vitest/node';

/** It mocks a module of Node's, which only a fresh set of modules allows. */
const isolated = ['tests/releases/folder.test.ts'];
/** It installs the package three ways, which takes minutes. `npm run test:install` runs it. */
const install = ['tests/install/package.test.ts'];

/** Tests run much code a few times, so V8's usual tuning spends a quarter of their CPU on optimising and collecting. */
const nodeFlags = [
  '--min-semi-space-size=64',
  '--max-old-space-size=4096',
  '--no-turbo-inlining',
  // Later versions have no such flag, and a cheaper optimiser.
  ...(process.version.startsWith('v20.') ? ['--interrupt-budget=500000'] : []),
];

const slowFolders = /\/tests\/(editor|journeys|released|releases|payments|browser)\//;

/** Vitest starts with the largest files. Many slow ones are small, and would keep one core busy alone at the end. */
class SlowFirst extends BaseSequencer {
  override async sort(files: Parameters<BaseSequencer['sort']>[0]) {
    const rank = ({ moduleId, project }: (typeof files)[number]) =>
      Number(project.name === 'shared' && !slowFolders.test(moduleId));
    return (await super.sort(files)).toSorted((one, other) => rank(one) - rank(other));
  }
}

export default defineConfig({
  test: {
    globalSetup: 'tests/support/setUpRun.ts',
    // One more than two cores, since a worker often waits for a browser or a timer.
    maxWorkers: 3,
    sequence: { sequencer: SlowFirst },
    projects: [
      {
        name: 'shared',
        include: ['{schemas,client,server,tests}/**/*.test.{ts,tsx}'],
        exclude: [...isolated, ...install],
        isolate: false,
      },
      { name: 'isolated', include: isolated },
      { name: 'install', include: install },
    ].map((project) => ({
      test: {
        ...project,
        setupFiles: 'tests/support/setUpFile.ts',
        execArgv: nodeFlags,
        // Generous, because a browser on a busy machine is slow. No test measures time.
        testTimeout: 120_000,
        hookTimeout: 120_000,
        expect: { poll: { timeout: 15_000, interval: 100 } },
      },
    })),
  },
});
