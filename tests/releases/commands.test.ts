import { join } from 'node:path';
import { expect, test } from 'vitest';
import { layar } from '../support/cli';
import { sourceIn } from '../support/editor';
import { hasPostgres, startPostgres } from '../support/postgres';
import { editFile, smallScreens } from '../support/screens';
import { scratchFolder } from '../support/servers';
import { projectWithoutJourneys } from '../support/staff';

test.skipIf(!hasPostgres)('push, history, restore and pull, against a database', async () => {
  const env = { LAYAR_STORE: await (await startPostgres()).newDatabase() };
  const run = async (...args: string[]) => (await layar(args, { env })).output;
  const [screens, copy] = [smallScreens(), scratchFolder()];
  expect(await run('push', '--screens', screens)).toBe('Published release 1.\n');
  editFile(join(screens, 'text/id.json'), (text) => text.replace('Bayar Segera', 'Lunasi'));
  expect(await run('push', '--screens', screens, '--note', 'Shorter', '--author', 'ci')).toBe(
    'Published release 2.\n',
  );
  expect(await run('history')).toMatch(/^2\t\S+\tci\tShorter\n1\t/);
  expect(await run('restore', '1')).toBe('Published release 3.\n');
  // Deploying the same code again does not undo the restore.
  expect(await run('push', '--screens', screens)).toBe('Release 3 has all of this already.\n');
  expect(await run('pull', '--screens', copy)).toContain('Pulled release 3.');
  expect(sourceIn(copy, 'text/id.json')).toContain('Bayar Segera');
});

test("without a source, a fresh copy's push that can't be applied whole exits 1, each time", async () => {
  const [store, right] = [scratchFolder(), projectWithoutJourneys()];
  const [wrong, again] = [scratchFolder(right.root), scratchFolder(right.root)];
  editFile(join(wrong, 'screens/text/id.json'), (text) => text.replace('Bayar Segera', 'Wrong'));
  const push = (cwd: string) => layar(['push', '--store', store], { cwd });
  expect([(await push(right.root)).code, (await push(wrong)).code]).toEqual([0, 0]);
  for (const _ of [1, 2])
    expect(await push(again)).toMatchObject({ code: 1, output: expect.stringContaining('--source') });
});

test('no command writes with the packaged screens in place of a project', async () => {
  const [store, cwd] = [smallScreens(), smallScreens()];
  for (const args of [
    ['push', '--store', store],
    ['restore', '1'],
    ['rollout', '--stop'],
    ['user', 'add', 'someone'],
  ])
    expect(await layar(args, { cwd, env: { LAYAR_PASSWORD: 'correct horse battery' } })).toMatchObject({
      code: 1,
      output: expect.stringContaining('--screens'),
    });
  expect((await layar(['history', '--store', store])).output).toContain('no release yet');
});

test('user adds, lists and removes accounts', async () => {
  const env = { LAYAR_SCREENS: smallScreens(), LAYAR_PASSWORD: 'correct horse battery' };
  const user = (...args: string[]) => layar(['user', ...args], { env });
  expect(await user('add', 'editor-a')).toEqual({
    code: 0,
    output: expect.stringMatching(/^Added editor-a\.\nNo server has used the store in \S+\.layar yet/),
  });
  expect(await layar(['audit', '--verify'], { env })).toMatchObject({ code: 1 });
  expect((await user('list', '--state', scratchFolder())).code).toBe(0);
  expect((await user('list')).output).toBe('editor-a\n');
  expect(await user('remove', 'editor-b')).toEqual({ code: 1, output: 'There is no account "editor-b".\n' });
  expect((await user('remove', 'editor-a')).code).toBe(0);
});

test("a database that can't be reached gets one line, without its password", async () => {
  const { code, output } = await layar(['history', '--store', 'postgres://layar:hunter2@127.0.0.1:1/x']);
  expect([code, output]).toEqual([1, 'The database failed: connect ECONNREFUSED 127.0.0.1:1.\n']);
});
