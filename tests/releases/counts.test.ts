// Counting, and a staged release that stops or widens by itself. Two counters on one store stand for two servers.
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { seededRandom, simulate, usual } from '../../bench/rollouts';
import { createCounter, type Counter, type StopEvent } from '../../server/releases/counts/counter';
import { compare } from '../../server/releases/counts/funnels';
import { findHarm, isLopsided } from '../../server/releases/counts/guards';
import { publishDraft } from '../../server/releases/drafts';
import { readStaged } from '../../server/releases/history';
import { followStore } from '../../server/releases/releases';
import { layar } from '../support/cli';
import { writeFiles } from '../support/projects';
import { editFile } from '../support/screens';
import { projectWithoutJourneys } from '../support/staff';
import { currentText, draftEdit, openTestStore } from '../support/stores';

const words = 'text/id.json';

async function staging(audience: object) {
  const { root, screens } = projectWithoutJourneys();
  const store = await openTestStore(screens);
  const releases = await followStore(store, screens, () => {}, { isMock: true });
  onTestFinished(() => releases.close());
  await draftEdit(store, 'staff', words, 'Bayar Segera', 'Lunasi');
  await publishDraft(store, 'staff', 'Shorter', { audience });
  await releases.refresh();
  const stops: StopEvent[] = [];
  /** A server's whole life. */
  async function serve(work: (counter: Counter) => void) {
    const counter = createCounter(store, releases, (event) => stops.push(event));
    work(counter);
    await counter.flush();
    await counter.close();
  }
  const crowd = (first: number, count: number, pays = (_isStaged: boolean) => true) =>
    serve((counter) => {
      for (let user = first; user < first + count; user++) {
        const launch = { userId: `u${user}`, token: `secret-${user}`, type: '1' };
        counter.onPage('', { launch } as never, { screen: { name: 'instalments' } } as never);
        if (pays(releases.releaseFor(launch) !== releases.current()))
          counter.onPayment(launch, 'india', 'begun');
      }
    });
  const rollout = async (...flags: string[]) =>
    (await layar(['rollout', '--screens', screens, ...flags])).output;
  return { root, screens, store, releases, stops, serve, crowd, rollout };
}

test('each borrower counts once, over servers, restarts, a publish and an edit by hand, and leaves no name', async () => {
  const { root, screens, store, releases, crowd, rollout } = await staging({ percent: 50 });
  await crowd(0, 60);
  await draftEdit(store, 'other', words, '"Tutup"', '"Selesai"');
  await publishDraft(store, 'other', 'Unrelated');
  editFile(join(screens, words), (text) => text.replace('"Batal"', '"Batalkan"'));
  await releases.refresh();
  await crowd(30, 70);
  writeFiles(root, { 'funnels.json': { Mine: ['screen:instalments', 'sent:problem-save'] } });
  const { borrowers, funnels, health } = JSON.parse(await rollout('--json')).staged;
  expect([borrowers.staged + borrowers.live, health.staged.pages + health.live.pages]).toEqual([100, 130]);
  expect(funnels[1].steps[0]).toMatchObject({
    label: 'Payment begun',
    staged: [borrowers.staged, borrowers.staged],
  });
  expect(funnels[3].steps[0].live).toEqual([0, borrowers.live]);
  expect(await rollout()).toContain(`staged\t${releases.staged()!.id}\t${health.staged.pages} pages`);
  for (const name of await store.list('counts'))
    expect(String(await store.read(`counts/${name}`))).not.toMatch(/secret|u\d\d/);
});

test('an outage and one address stop nothing; a release on which nobody pays stops, with its figures', async () => {
  const { store, releases, stops, serve, crowd, rollout } = await staging({ percent: 50 });
  await crowd(0, 100, () => false);
  await serve((counter) => {
    for (let count = 0; count < 500; count++)
      counter.onReport(releases.staged()!.id, 'not-found', 'script-error', {
        ip: `2001:db8:0:1::${count}`,
      } as never);
  });
  expect(stops).toEqual([]);
  await crowd(100, 100, (isStaged) => !isStaged);
  expect(stops).toMatchObject([
    { type: 'release-stopped', guard: 'begun', note: 'Shorter', staged: [0, expect.any(Number)] },
  ]);
  expect([await readStaged(store), releases.staged()]).toEqual([undefined, undefined]);
  expect(await rollout()).toMatch(
    /"Shorter" was stopped by itself. On it 0 of \d+ borrowers began a payment/,
  );
});

test('a gradual release needs both time and borrowers for each step, and then is everyone’s', async () => {
  const { store, crowd } = await staging({ gradual: true });
  vi.useFakeTimers({ toFake: ['Date'], shouldAdvanceTime: true });
  onTestFinished(() => void vi.useRealTimers());
  const percent = async () => (await readStaged(store))?.audience.percent;
  const wait = () => vi.setSystemTime(Date.now() + 5 * 3_600_000);
  wait();
  const steps = [];
  for (const [first, count] of [
    [0, 4000],
    [4000, 4000],
    [8000, 4500],
  ] as const) {
    await crowd(first, count);
    steps.push(await percent());
  }
  await crowd(13_000, 2600);
  steps.push(await percent());
  wait();
  await crowd(16_000, 1);
  steps.push(await percent());
  expect(steps).toEqual([5, 5, 25, 25, 50]);
  wait();
  await crowd(17_000, 1300);
  expect(await currentText(store, words)).toContain('Lunasi');
});

test('a fall in confirmations is told and stops nothing, and a lopsided split is flagged', () => {
  const side = (confirmed: number, opened = 1000) => ({
    '- opened': opened,
    '- sent:loan-detail-push': confirmed,
  });
  expect(findHarm({ 50: { staged: side(100), live: side(600) } })).toBeUndefined();
  expect(compare('', [100, 1000], [600, 1000])).toMatchObject({
    difference: { points: -50 },
    sentence: expect.stringMatching(/^Fewer/),
  });
  expect(compare('', [30, 50], [32, 50]).sentence).toMatch(/^Too early to tell: about [\d,]+ more borrowers/);
  expect([1000, 700].map((opened) => isLopsided({ 50: { staged: side(0, opened), live: side(0) } }))).toEqual(
    [false, true],
  );
});

test.for([{ begun: 0 }, { paid: 0.2 }, { signsIn: 0 }, { errs: 0.5 }])('%j is stopped early', (harm) => {
  expect(simulate({ ...usual, ...harm }, seededRandom(1))).toBeLessThan(100);
});
