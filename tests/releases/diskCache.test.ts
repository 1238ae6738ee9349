import { cpSync, readdirSync, statSync, truncateSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { shippedVocabulary } from '../../schemas/endpoints/shippedVocabulary';
import { readSnapshot } from '../../server/base/snapshot';
import { scratchFolder } from '../support/cleanups';
import { smallScreens } from '../support/screens';

/** Loads the compiler as a new process would, with its cache in `home`. */
async function restart(home: string, folders: string[] = []) {
  vi.stubEnv('XDG_CACHE_HOME', home).resetModules();
  const { createCompiler, startWorker } = await import('../../server/releases/worker/compiler');
  vi.unstubAllEnvs();
  const pool = startWorker(resolve('dist/tasks.js'));
  onTestFinished(() => pool.destroy());
  return { ...createCompiler(() => shippedVocabulary, folders), tasks: vi.spyOn(pool, 'run') };
}

test('a restart and the editor take a release from the disk without the thread, unless it is damaged', async () => {
  const [home, files] = [scratchFolder(), await readSnapshot(smallScreens())];
  async function compileAfresh() {
    const compiler = await restart(home);
    const [release, draft] = [await compiler.compileRelease(files), await compiler.compileDraft(files)];
    const [screen, marked] = [release, draft.release!].map((one) =>
      one.markets[0]!.screens.get('id')!.get('not-found'),
    );
    expect(JSON.stringify(screen)).not.toMatch(/"origin"|"names"/);
    expect(JSON.stringify(marked)).toMatch(/"origin"/);
    const [path, ...others] = readdirSync(join(home, 'layar')).map((name) => join(home, 'layar', name));
    expect(others).toEqual([]);
    return { screen, path, size: statSync(path!).size, tasks: compiler.tasks.mock.calls.length };
  }
  const first = await compileAfresh();
  expect(first).toMatchObject({ screen: { name: 'not-found' }, tasks: 1 });
  expect(await compileAfresh()).toEqual({ ...first, tasks: 0 });
  truncateSync(first.path!, 100);
  expect(await compileAfresh()).toEqual(first);
});

test('a restart walks the journeys again only if they failed, or have changed', async () => {
  const [home, folder, files] = [scratchFolder(), scratchFolder(), await readSnapshot(smallScreens())];
  cpSync('fixtures', folder, { recursive: true, filter: (path) => !path.includes('journeys') });
  async function walkAfresh() {
    const compiler = await restart(home, [folder]);
    const failing = await compiler.findFailingJourneys(files);
    return { fails: failing.length > 0, tasks: compiler.tasks.mock.calls.length };
  }
  expect(await walkAfresh()).toEqual({ fails: false, tasks: 1 });
  expect(await walkAfresh()).toEqual({ fails: false, tasks: 0 });
  cpSync('fixtures/journeys/confirm.json', join(folder, 'journeys/confirm.json'));
  expect(await walkAfresh()).toEqual({ fails: true, tasks: 1 });
  expect(await walkAfresh()).toEqual({ fails: true, tasks: 1 });
});
