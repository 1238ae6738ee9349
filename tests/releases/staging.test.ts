// Review and staged releases, on a folder and on two servers that share a database.
import { join } from 'node:path';
import { request } from 'undici';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { checkAudience, includes } from '../../server/releases/audience';
import { layar } from '../support/cli';
import { addAccounts, htmlOf, password } from '../support/editor';
import { editorApi } from '../support/editorApi';
import { hasPostgres, startPostgres } from '../support/postgres';
import { editFile, smallScreens, systemScreens } from '../support/screens';
import { scratchFolder, startServer, writeProfile } from '../support/servers';

const kinds = hasPostgres ? ['folder', 'PostgreSQL'] : ['folder'];
const retitled = (title: string) => (text: string) =>
  text.replace(/("notFoundHeading": )".*"/, `$1"${title}"`);

describe.for(kinds)('on the %s store', async (kind) => {
  const screens = smallScreens();
  const store = kind === 'folder' ? undefined : await (await startPostgres()).newDatabase();
  const limits = { requestsPerMinuteByAddress: 1e6 };
  const options = { screens, store, limits, profile: writeProfile({ baseUrl: 'http://127.0.0.1:9' }) };
  const servers = [await startServer({ ...options, metricsPort: 0 })];
  if (store) servers.push(await startServer(options));
  const [first, last] = [servers[0]!, servers.at(-1)!];

  await addAccounts(store ?? screens, 'author:author', 'publisher');
  async function signedIn(name: string, origin = first.origin) {
    const api = editorApi(origin);
    await api.ask('/api/sign-in', { name, password });
    const withVersion = async (route: string, body: object) =>
      api.ask(`/api/${route}`, { version: (await api.workspace()).status.version, ...body });
    return {
      ...api,
      withVersion,
      retitle: (title: string) => api.edit(['text/en.json'], retitled(title)),
      overview: async () => (await api.ask('/api/overview')).body,
    };
  }
  const [author, publisher] = [await signedIn('author'), await signedIn('publisher')];
  const rollOut = async (percent: number, by = publisher) =>
    by.ask('/api/rollout', { salt: (await by.overview()).staged.salt, percent });
  const pageOf = async (origin: string, query: string) =>
    (await request(`${origin}/_page/none/?${query}`)).body.text();

  /** Those of the first `count` borrowers who see the title. Each has a token that was never used before. */
  async function whoSees(title: string, origin: string, count = 2000) {
    const seeing: number[] = [];
    for (let start = 0; start < count; start += 50) {
      const users = Array.from({ length: 50 }, (_, index) => start + index + 1);
      const pages = await Promise.all(
        users.map((user) => pageOf(origin, `userId=${user}&token=${Math.random()}`)),
      );
      seeing.push(...users.filter((_, index) => pages[index]!.includes(title)));
    }
    return seeing;
  }

  test('an author changes nothing that borrowers see, by any route', async () => {
    await author.retitle('By the author');
    const answers = [
      await author.withVersion('publish', { note: 'Mine' }),
      await author.withVersion('publish', { note: 'Mine', audience: { percent: 10 } }),
      await author
        .withVersion('ask', { note: 'Mine' })
        .then(() => author.withVersion('approve', { author: 'author' })),
      await author.ask('/api/restore', { number: 1 }),
      await author.ask('/api/rollout', { salt: 'any', percent: 100 }),
    ];
    expect(answers.map(({ status }) => status)).toEqual([403, 403, 403, 403, 403]);
    expect(await htmlOf(last.origin)).not.toContain('By the author');
  });

  test('a publisher sends a draft back, or approves the very version that was read; History names both', async () => {
    const read = async () => (await publisher.ask('/api/review', { choices: {}, author: 'author' })).body;
    expect((await publisher.overview()).requests).toMatchObject([{ author: 'author', note: 'Mine' }]);
    const { version, changes } = await read();
    expect(changes).toMatchObject([{ after: 'By the author' }]);
    await publisher.ask('/api/send-back', { author: 'author', version, note: 'Shorter' });
    expect((await author.overview()).ownRequest).toMatchObject({ answer: 'publisher: Shorter' });

    await author.retitle('Short title');
    await author.withVersion('ask', { note: 'Shorter' });
    const approve = (seen: string) => publisher.ask('/api/approve', { author: 'author', version: seen });
    expect((await approve(version)).status).toBeGreaterThan(399);
    expect((await approve((await read()).version)).status).toBe(200);
    await expect.poll(() => htmlOf(last.origin)).toContain('Short title');
    expect((await author.ask('/api/history')).body[0]).toMatchObject({
      author: 'author',
      approvedBy: 'publisher',
    });
  });

  test('a tenth of 2,000 borrowers see a staged release, the same on each server and at 50%, and none after Stop', async () => {
    await publisher.retitle('For a few');
    await publisher.withVersion('publish', { note: 'A few first', audience: { percent: 10 } });
    const few = await whoSees('For a few', first.origin);
    // Five standard deviations, since each staged release draws its own borrowers.
    expect(Math.abs(few.length - 200)).toBeLessThan(68);
    await expect.poll(() => pageOf(last.origin, `userId=${few[0]}`)).toContain('For a few');
    if (store) expect(await whoSees('For a few', last.origin)).toEqual(few);

    await rollOut(50);
    const half = await whoSees('For a few', first.origin);
    expect(Math.abs(half.length - 1000)).toBeLessThan(112);
    expect(half).toEqual(expect.arrayContaining(few));
    expect((await rollOut(20)).body.error).toContain('can only be widened');

    await rollOut(0);
    await expect.poll(() => pageOf(last.origin, `userId=${few[0]}`)).not.toContain('For a few');
    expect(await whoSees('For a few', last.origin)).toEqual([]);
    expect((await publisher.workspace()).sources['text/en.json']).toContain('For a few');
  });

  test("a phone's report shows beside the staged release, and in the metrics; anything else is refused", async () => {
    await publisher.withVersion('publish', { note: 'New apps', audience: { minVersion: '3.2' } });
    await expect.poll(() => pageOf(last.origin, 'version=3.10.0')).toContain('For a few');
    const { release } = JSON.parse(await pageOf(last.origin, 'version=3.10.0'));
    const report = async (body: object) =>
      (await fetch(`${first.origin}/_report`, { method: 'POST', body: JSON.stringify(body) })).status;
    const sent = { release, screen: 'not-found', code: 'script-error' };
    const strangers = [
      { screen: '9812345670' },
      { code: 'typed' },
      { release: 'other' },
      { more: 'x'.repeat(600) },
    ];
    expect(await Promise.all([{}, ...strangers].map((more) => report({ ...sent, ...more })))).toEqual([
      204, 400, 400, 400, 413,
    ]);
    await expect
      .poll(async () => (await publisher.overview()).staged.health.errors)
      .toEqual({ 'not-found script-error': 1 });
    expect(await (await fetch(`${first.metricsOrigin}/metrics`)).text()).toMatch(
      new RegExp(`layar_phone_errors_total{release="${release}".*} 1`),
    );
  });

  test('a publish reaches both sides, unless it clashes; a restore stops the staged release and keeps its changes', async () => {
    await publisher.retitle('A rival');
    expect((await publisher.publish('Rival')).body.error).toContain('changes the same thing');
    expect(
      (await publisher.withVersion('publish', { note: 'Rival', audience: { percent: 5 } })).body.error,
    ).toContain('Complete or stop it first');
    await publisher.ask('/api/discard', {});
    await publisher.edit(['text/en.json'], (text) => text.replace(/("notFoundText": )".*"/, '$1"For all"'));
    expect((await publisher.publish('For all')).body.warning).toContain('goes on');
    expect(await pageOf(first.origin, 'version=4')).toMatch(/For a few[^]*For all/);
    expect(await pageOf(first.origin, 'version=3.1')).toMatch(/Short title[^]*For all/);

    expect((await publisher.ask('/api/restore', { number: 1 })).body.warning).toContain('is stopped');
    expect(await pageOf(first.origin, 'version=4')).not.toContain('For a few');
    expect((await publisher.workspace()).sources['text/en.json']).toContain('For a few');
    await publisher.ask('/api/discard', {});
  });

  test('a set time outlasts a restart, and then the release is everyone’s', async () => {
    const at = Date.now() + 3_600_000;
    await publisher.retitle('At its time');
    await publisher.withVersion('publish', { note: 'Later', audience: { at: new Date(at).toISOString() } });
    for (const server of servers) await server.close();
    const { origin } = await startServer({ ...options, secondPerson: true });
    expect(await htmlOf(origin)).not.toContain('At its time');

    vi.useFakeTimers({ toFake: ['Date'], now: at, shouldAdvanceTime: true });
    onTestFinished(() => void vi.useRealTimers());
    await expect.poll(() => htmlOf(origin)).toContain('At its time');
    const again = await signedIn('publisher', origin);
    await expect.poll(async () => (await again.ask('/api/history')).body[0].note).toBe('Later');

    await again.retitle('My own');
    await again.withVersion('ask', { note: 'Mine' });
    for (const answer of [
      await again.publish('Mine'),
      await again.withVersion('approve', { author: 'publisher' }),
    ])
      expect(answer.status).toBe(403);
  });
});

test('push stages a folder, and rollout shows, widens and completes it', async () => {
  const [store, screens] = [scratchFolder(), systemScreens()];
  const run = async (...args: string[]) =>
    (await layar([...args, '--store', store, '--screens', screens])).output;
  await run('push');
  editFile(join(screens, 'text/en.json'), retitled('Pushed for a few'));
  expect(await run('push', '--percent', '10')).toContain('Staged for 10% of borrowers');
  expect(await run('rollout', '--percent', '50')).toContain('is staged for 50% of borrowers');
  expect(await run('rollout', '--percent', '100')).toMatch(/release 2/i);
});

test.for([
  ['3.2', true],
  ['3.10.0', true],
  ['v4-beta', true],
  ['3.1.9', false],
  ['', false],
] as const)('app version "%s" is from 3.2.0 upward: %s', ([version, isIn]) => {
  expect(includes({ minVersion: '3.2.0' }, 'salt', { version })).toBe(isIn);
});

test.for([
  [{ percent: 0 }, 'from 1 to 100'],
  [{ minVersion: 'latest' }, 'not an app version'],
  [{ at: '2099-03-01T09:00' }, 'with its offset'],
  [{ at: '2099-02-30T09:00Z' }, 'with its offset'],
  [{ at: '2020-03-01T09:00Z' }, 'is past'],
] as const)('the audience %j is refused', ([audience, cause]) => {
  expect(() => checkAudience(audience)).toThrow(cause);
});
