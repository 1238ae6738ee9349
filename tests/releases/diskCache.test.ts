import { cpSync, readdirSync, statSync, truncateSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { shippedVocabulary } from '../../schemas/endpoints/shippedVocabulary';
import { readSnapshot } from '../../server/base/snapshot';
import { compile } from '../../server/compiler/compile';
import type { Release } from '../../server/compiler/release';
import { scratchFolder } from '../support/cleanups';
import { smallScreens } from '../support/screens';

/** Loads the compiler as a new process would, with its cache in `home`. */
async function restart(home: string, folders: string[] = []) {
  vi.stubEnv('XDG_CACHE_HOME', home).resetModules();
  const { createCompiler, startWorker } = await import('../../server/releases/worker/compiler');
  const pool = startWorker(resolve('dist/tasks.js'));
  vi.unstubAllEnvs();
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

test('a new thread starts from the last release on disk, and an edit gives what a fresh compile gives', async () => {
  const [home, files] = [scratchFolder(), await readSnapshot(smallScreens())];
  await (await restart(home)).compileRelease(files);
  const swap = (path: string, from: RegExp, to: string) => {
    expect(String(files.get(path))).toMatch(from);
    return [path, Buffer.from(String(files.get(path)).replace(from, to))] as const;
  };
  const edited = new Map([
    ...files,
    swap('text/zh.json', /("retry": ")/, '$1!'),
    swap('fragments/top-bar.json', /^/, '// Moves its nodes\n'),
  ]);
  const { release, problems } = await (await restart(home)).compileDraft(edited);
  expect(problems.filter(({ severity }) => severity === 'error')).toEqual([]);
  const fresh = compile(edited, { vocabulary: shippedVocabulary, marksNodes: true }).release!;
  const listScreens = ({ markets, summaries }: Release) =>
    JSON.stringify(
      markets.map(({ screens }) =>
        [...screens.values()].map((table) => [...summaries.keys()].map((name) => table.get(name))),
      ),
    );
  expect(listScreens(release!)).toBe(listScreens(fresh));
});
