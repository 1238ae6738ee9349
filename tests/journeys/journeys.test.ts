import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { describeFailure } from '../../schemas/messages/journeyWords';
import { shippedVocabulary } from '../../schemas/endpoints/shippedVocabulary';
import { objectsIn } from '../../server/compiler/objectsIn';
import { loadJourneys } from '../../server/mock/journeys/loadJourneys';
import { formatProblem } from '../../server/base/json/problems';
import { push } from '../../server/releases/deploy/deploy';
import { publishDraft } from '../../server/releases/drafts';
import { currentNumber } from '../../server/releases/history';
import { adoptEdits, publish } from '../../server/releases/publish';
import { restore } from '../../server/releases/restore';
import { readSnapshot } from '../../server/base/snapshot';
import { openStore } from '../../server/releases/store';
import { createCompiler } from '../../server/releases/worker/compiler';
import { layar } from '../support/cli';
import { hasPostgres, startPostgres } from '../support/postgres';
import { projectWith, writeFiles } from '../support/projects';
import { fixedScreens } from '../support/released';
import { editJson } from '../support/screens';
import { atTheEnd, scratchFolder } from '../support/servers';
import { shipped } from '../support/sources';
import { draftEdit } from '../support/stores';
import { en } from '../support/texts';

const compiler = createCompiler(() => shippedVocabulary, ['fixtures']);
const packaged = [...(await loadJourneys(['fixtures'])).journeys.keys()];
const live = shipped.files as Map<string, Uint8Array>;
const [instalments, confirm] = ['repayment/instalments.json', 'loans/loan-confirm.json'];
const nodeIn = (file: object, id: string) => objectsIn(file).find((node) => node.id === id)!;

/** What a publish would be refused for, after a change to one file. */
async function newFailures(path: string, change: (file: never) => unknown) {
  const edited = Buffer.from(JSON.stringify(shipped.edited(path, change as never)[path]));
  const results = await compiler.runJourneys(new Map(live).set(path, edited), live);
  return results.filter(({ isNew }) => isNew).map(describeFailure);
}

test("the shipped journeys, and the manual's, pass in every market", async () => {
  const folder = scratchFolder();
  writeFiles(folder, {
    'journeys/pay-two.json': /```json\n([^]*?)```/.exec(readFileSync('docs/journeys.md', 'utf8'))![1],
  });
  const results = await createCompiler(() => shippedVocabulary, ['fixtures', folder]).runJourneys(live);
  expect(results.filter(({ failure }) => failure).map(describeFailure)).toEqual([]);
  expect(results.filter(({ name }) => name === 'pay-two').map(({ market }) => market)).toEqual([
    'india',
    'indonesia',
  ]);
});

test('a journey can start signed out, and is skipped where its screens never were', async () => {
  const folder = scratchFolder();
  const steps = [{ on: 'signed-out' }];
  writeFiles(folder, {
    ...Object.fromEntries(packaged.map((name) => [`journeys/${name}.json`, { drop: true }])),
    'journeys/visit.json': { goal: 'visit', open: '/loanDetails', signedOut: true, steps },
    'journeys/absent.json': { goal: 'visit', open: '/absent', needs: ['absent'], steps },
  });
  const results = await createCompiler(() => shippedVocabulary, ['fixtures', folder]).runJourneys(live);
  const added = results.filter(({ goal }) => goal === 'visit');
  expect(added.map(({ name, failure }) => [name, failure])).toEqual([
    ['visit', undefined],
    ['visit', undefined],
  ]);
});

test('rewording every text breaks none', async () => {
  const reword = (texts: object) =>
    objectsIn(texts).forEach((group) => {
      for (const [key, text] of Object.entries(group))
        if (typeof text === 'string') group[key] = `New ${text}`;
    });
  expect(await newFailures('text/en.json', reword)).toEqual([]);
});

test('journeys pass with the consent ticked or not, and a missing Confirm button is found either way', async () => {
  const withConsent = (initial: boolean, change = (_file: object) => {}) => {
    const file = JSON.parse(String(Buffer.from(live.get(confirm)!)));
    file.fields.consent.initial = initial;
    change(file);
    return new Map(live).set(confirm, Buffer.from(JSON.stringify(file)));
  };
  for (const initial of [true, false]) {
    const before = withConsent(initial);
    expect((await compiler.runJourneys(before)).filter(({ failure }) => failure)).toEqual([]);
    const hidden = withConsent(initial, (file) => (nodeIn(file, 'confirm').hidden = true));
    expect((await compiler.runJourneys(hidden, before)).find(({ name }) => name === 'confirm')?.isNew).toBe(
      true,
    );
  }
});

test.for<[string, (file: never) => unknown, string]>([
  ['is hidden', (file) => (nodeIn(file, 'pay').hidden = true), `'${en('repay.payNow')}' is hidden`],
  ['is disabled', (file) => (nodeIn(file, 'pay').disabled = true), `'${en('repay.payNow')}' is disabled`],
  [
    'is behind a dialog',
    (file: { sections: object[] }) => file.sections.push({ widget: 'modal', title: 'News' }),
    "is behind the dialog 'News'",
  ],
  [
    'asks for another sum than the one ticked',
    (file) => (nodeIn(file, 'pay').link = { to: 'virtual-account', with: { amount: "{{ amount('100') }}" } }),
    'with amount 100, and not 26975',
  ],
])('a pay button that %s fails a journey', async ([, change, reason]) => {
  const failures = await newFailures(instalments, change);
  expect(failures.find((one) => one.startsWith('In India a borrower could no longer pay:'))).toContain(
    reason,
  );
});

describe.for(['folder', 'PostgreSQL'])('on the %s store', (kind) => {
  const it = test.skipIf(kind === 'PostgreSQL' && !hasPostgres);

  it('hiding or disabling a pay or confirm button for one market is not published, by a draft or a push', async () => {
    const location =
      kind === 'folder' ? scratchFolder('screens') : await (await startPostgres()).newDatabase();
    const store = await openStore(location, compiler);
    atTheEnd(() => store.close());
    const pushed = scratchFolder('screens');
    await push(store, pushed, { author: 'deployer', note: 'First' });
    const before = await currentNumber(store);

    await draftEdit(
      store,
      'staff',
      instalments,
      /}\s*$/,
      ', "variants": { "india": [{ "remove": "pay" }] } }',
    );
    await expect(publishDraft(store, 'staff', 'Tidier')).rejects.toThrow(
      `In India a borrower could no longer pay: '${en('repay.payNow')}' is not on`,
    );
    editJson(join(pushed, confirm), ({ variants }) =>
      Object.assign(variants!, { indonesia: [{ change: 'confirm', set: { disabled: true } }] }),
    );
    await expect(push(store, pushed, { author: 'deployer', note: 'Second' })).rejects.toThrow(
      /^In Indonesia a borrower could no longer .* is disabled/,
    );
    expect(await currentNumber(store)).toBe(before);
  });
});

test('screens of the first release go on publishing, and only the release just before is restored without its journeys', async () => {
  const [screens, earlier] = [scratchFolder('screens'), fixedScreens()];
  const store = await openStore(earlier, compiler);
  atTheEnd(() => store.close());
  await store.locked((bucket) => adoptEdits(store, bucket));
  await draftEdit(store, 'staff', 'text/id.json', 'Bayar Segera', 'Bayar Sekarang');
  expect(await publishDraft(store, 'staff', 'Plainer')).toMatchObject({ isNew: true });

  // The shipped screens pass journeys that the first ones fail.
  const files = await readSnapshot(screens);
  await publish(store, async () => ({ author: 'staff', note: 'Upgraded', files, isProven: true }));
  await expect(restore(store, 1, 'staff')).rejects.toThrow(/could no longer|moved-route/);
  expect(await restore(store, 2, 'staff')).toMatchObject({ isNew: true });
});

test('a project adds, replaces and drops journeys by name, and a failure exits 1 with its step', async () => {
  const journey = (screen: string) => ({ goal: 'find the page', open: '/', steps: [{ on: screen }] });
  const { root } = projectWith({
    ...Object.fromEntries(packaged.map((name) => [`fixtures/journeys/${name}.json`, { drop: true }])),
    'fixtures/journeys/confirm.json': { ...journey('not-found'), markets: ['india'] },
    'fixtures/journeys/mine.json': { ...journey('failed'), markets: ['indonesia'] },
  });
  expect(await layar(['test'], { cwd: root })).toEqual({
    code: 1,
    output: [
      'ok      confirm, india',
      "FAILED  mine, indonesia, step 1. In Indonesia a borrower could not find the page: the borrower is on 'Not found', and not on 'Failed'.",
      '1 of 2 journeys passed.\n',
    ].join('\n'),
  });
});

test.for([
  [{ tpa: 'pay' }, '"tap"'],
  [{ tap: 'pay', back: true }, 'exactly one of'],
  [{ type: '5' }, 'needs "into"'],
] as const)('the step %j is refused with its place', async ([step, cause]) => {
  const folder = scratchFolder();
  writeFiles(folder, { 'journeys/mine.json': { goal: 'pay', open: '/', steps: [step] } });
  const [problem] = (await loadJourneys([folder])).problems.map(formatProblem);
  expect(problem).toMatch(/mine\.json:\d+:\d+/);
  expect(problem).toContain(cause);
});
