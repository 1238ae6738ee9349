// Taking changes back, finding problems, and the words that staff read meanwhile.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { describeChanges, listChanges } from '../../client/authoring/changes/describeChanges';
import { listNamedConditions } from '../../client/authoring/conditions';
import { toOffset, withValue } from '../../client/authoring/jsonEdits';
import { addNode, removeNode } from '../../client/authoring/layoutEdits';
import { patchesIn, treeIn } from '../../client/authoring/patches';
import { changesBetween, readValue, withChanges } from '../../client/authoring/project';
import { applyPatch, flatten } from '../../client/authoring/variants';
import { withOtherImage } from '../../client/staff/editor/model/images';
import { newScreen, removeScreen, setAddress } from '../../client/staff/editor/model/newThings';
import { inStaffWords, locate } from '../../client/staff/editor/model/problems';
import { extractTexts } from '../../client/staff/editor/model/typedWords';
import { toSources } from '../../server/compiler/sources';
import { exportTexts } from '../../server/compiler/texts/exportTexts';
import { anyEdits, applyEdits, find, operations, sampleScreen } from '../support/drafts';
import { compileScreen, fixed } from '../support/sources';

const base = toSources(fixed.files);
type Sources = typeof base;
const details = 'loans/loan-details.json';
const node = (source: string, id: string) => flatten(treeIn(source)).find((item) => item.node.id === id)!;
const set = (file: string, path: string, value: unknown) => (sources: Sources) => ({
  ...sources,
  [file]: withValue(
    sources[file]!,
    path.split('.').map((key) => (/^\d+$/.test(key) ? Number(key) : key)),
    value as never,
  ),
});
const inFile = (file: string, change: (source: string) => string) => (sources: Sources) => ({
  ...sources,
  [file]: change(sources[file]!),
});
const policy = 'documents/privacy-policy.en.md';

const edits: Record<string, (sources: Sources) => Sources> = {
  'Removed the button': inFile(details, (source) => removeNode(source, node(source, 'repay'))),
  'Hid the': inFile(details, (source) =>
    operations.set(source, node(source, 'extend'), 'hidden', true, 'india'),
  ),
  'Replaced a picture': inFile(details, (source) =>
    withOtherImage(source, 'status/overdue.svg', 'status/review.svg'),
  ),
  'a text in Indonesian': set('text/id.json', 'repay.payNow', 'Lunasi'),
  'Service phone': set('markets/india.json', 'servicePhone', '1800 000 0009'),
  'Changed Accent': set('markets/indonesia.json', 'theme.accent', '#102030'),
  'Added a passage': inFile(policy, (text) => `${text}\nOne more line.\n`),
  'Changed a passage': inFile(policy, (text) => text.replace('Cookies', 'Biscuits')),
  'Replaced states': (sources) => ({ ...sources, 'assets/states/done.svg': 'a'.repeat(64) }),
  'Added this screen': (sources) => withChanges(sources, newScreen(sources, 'Hours', '/hours', true).changes),
  'Removed this screen': (sources) => withChanges(sources, removeScreen(sources, 'support/about-us.json')),
};
const applyAll = (names: string[]) => names.reduce((sources, name) => edits[name]!(sources), base);

test.each(Object.keys(edits))('of many changes, "%s" is taken back alone', (name) => {
  const change = listChanges(base, applyAll(Object.keys(edits))).find(({ what }) => what.includes(name))!;
  const others = applyAll(Object.keys(edits).filter((other) => other !== name));
  expect(describeChanges(base, change.takeBack())).toEqual(describeChanges(base, others));
  const only = listChanges(base, edits[name]!(base)).find(({ what }) => what.includes(name))!;
  expect(changesBetween(base, only.takeBack())).toEqual({});
});

test('a part that was moved into an added group, or out of a removed one, stays when the group is taken back', () => {
  const file = 'mine/sample.json';
  const takeBack = (source: string, what: RegExp) =>
    listChanges({ ...base, [file]: sampleScreen }, { ...base, [file]: source })
      .find((one) => what.test(one.what))!
      .takeBack()[file]!;
  const names = (source: string) =>
    flatten(treeIn(source)).map(({ node }) => (node.alt ?? node.label) as string);
  const group = { id: 'added-1', widget: 'box', label: 'new', children: [] };
  const added = addNode(sampleScreen, group, { anchor: find(sampleScreen, 'two'), where: 'after' }).source;
  const filled = operations.move(added, find(added, 'b'), find(added, 'new'), 'into');
  expect(names(takeBack(filled, /^Added/)).join(' ')).toBe('page one a c two d e b bar f');
  const moved = operations.move(sampleScreen, find(sampleScreen, 'b'), find(sampleScreen, 'f'), 'after');
  expect(names(takeBack(removeNode(moved, find(moved, 'one')), /^Removed/)).join(' ')).toBe(
    'page one a c two d e bar f b',
  );
});

test('random layout changes, taken back one by one in any order, leave the file as it was', () => {
  const file = 'mine/sample.json';
  const removal = (item: number) =>
    ({ kind: 'remove', market: 'india', item, anchor: 0, where: 'after', size: 'logo' }) as const;
  const markets = { 'markets/india.json': '{}', 'markets/indonesia.json': '{}' };
  fc.assert(
    fc.property(anyEdits, anyEdits, fc.nat(), (earlier, edited, start) => {
      const before = { ...markets, [file]: applyEdits(sampleScreen, earlier, 'x') };
      let draft: Sources = { ...markets, [file]: applyEdits(before[file], edited, 'm') };
      for (let turn = start; turn < start + 12 && draft[file] !== before[file]; turn++) {
        const changes = listChanges(before, draft);
        draft = changes[turn % changes.length]!.takeBack();
        for (const market of ['india', 'indonesia']) {
          const tree = treeIn(draft[file]!);
          expect(patchesIn(draft[file]!, market).filter((patch) => applyPatch(tree, patch, []))).toEqual([]);
        }
      }
      expect(draft[file]).toBe(before[file]);
    }),
    {
      examples: [[[removal(11)], [removal(31)], 0]],
      seed: 28,
      numRuns: Number(process.env.LAYAR_RUNS ?? 100),
    },
  );
});

const page = {
  title: 'Holiday hours',
  fields: { note: { type: 'text', required: 'Please write something' } },
  sections: [
    { widget: 'text', text: 'Call {{ market.servicePhone }}' },
    { widget: 'input', field: 'note', label: 'Other' },
    { widget: 'text', text: 'https://layar.example' },
    {
      widget: 'button',
      label: "{{ t('common.send') }}",
      onTap: [
        { do: 'call', endpoint: 'problem-save', with: { problemType: 6, problemDetail: 'From the page' } },
        { do: 'toast', text: 'Thank you' },
      ],
    },
  ],
};

test("a new page's words become texts: in the sheet, named as untranslated, and gone with the page", () => {
  const typed = { ...base, 'mine/test.json': JSON.stringify(page) };
  const changes = extractTexts(base, typed) as Record<string, string>;
  const draft = withChanges(typed, changes);
  const words = ['Holiday hours', 'Please write something', 'Call {servicePhone}', 'Other', 'Thank you'];
  expect(
    exportTexts(draft)
      .filter(([key]) => key!.startsWith('test.'))
      .map(([, english]) => english),
  ).toEqual(expect.arrayContaining(words));
  expect(draft['mine/test.json']).toContain('From the page');
  expect(compileScreen(draft['mine/test.json']!, changes).errors).toEqual([]);
  expect(extractTexts(base, draft)).toEqual({});

  const warned = (sources: Sources) => describeChanges(base, sources).filter(({ warning }) => warning);
  expect(warned(draft)).toMatchObject(
    words.map((after) => ({ after, warning: 'Not translated into Indonesian yet.' })),
  );
  expect(
    warned(inFile('text/id.json', (text) => text.replace('"Thank you"', '"Terima kasih"'))(draft)),
  ).toHaveLength(4);
  const added = listChanges(base, draft).find(({ what }) => what === 'Added this screen')!;
  expect(changesBetween(base, added.takeBack())).toEqual({});
});

test('a typed line break shows in a document, and a change in one language reminds of the others', () => {
  const { screen } = compileScreen(
    { sections: [{ widget: 'document', name: 'note' }] },
    { 'documents/note.en.md': 'One\nTwo' },
  );
  expect(JSON.stringify(screen)).toContain('One<br>');
  const draft = edits['Added a passage']!(base);
  expect(describeChanges(base, draft)).toMatchObject([{ warning: 'It has not changed in Indonesian.' }]);
  const both = inFile(policy.replace('.en.', '.id.'), (text) => `${text}\nSatu lagi.\n`)(draft);
  expect(describeChanges(base, both).filter(({ warning }) => warning)).toEqual([]);
});

test("a project's named condition fits the screen's own data, and a change of condition is told in words", () => {
  const conditions = [
    { name: 'The loan is overdue', endpoint: 'loan-details', when: '{{ reply.orderStatus == 180 }}' },
  ];
  const named = set('app.json', 'conditions', conditions)(base);
  const [{ expression }] = listNamedConditions(named, details);
  expect(expression).toBe('{{ data.loan.orderStatus == 180 }}');
  const told = (when: string) => describeChanges(named, set(details, 'sections.0.when', when)(named));
  expect(told(expression!)).toMatchObject([{ before: 'Always', after: 'The loan is overdue' }]);
  expect(told('{{ data.loan.orderStatus == 174 }}')).toMatchObject([{ after: 'Loan › Order status is 174' }]);
  expect(told('{{ data.loan.isDelay == 1 && state.isThanking }}')).toMatchObject([
    { after: '“Loan › Is delay” is 1 and “Is thanking”' },
  ]);
});

test.each([
  [
    'mine/test.json',
    'sections.0.text',
    '{{ data.loan.orderStatus }}',
    { panel: 'Layout', selection: ['sections', 0] },
    /lender’s data “Loan”/,
  ],
  [
    'mine/test.json',
    'sections.0.text',
    '{{ market.company.emial }}',
    { selection: ['sections', 0] },
    /uses “Emial”, which is not there/,
  ],
  ['mine/test.json', 'fields.note.required', '{{ nothing }}', { selection: ['sections', 1] }, /nothing/],
  ['routes.json', '0.path', 'no slash', { panel: 'Layout', screen: 'test' }, /./],
  ['app.json', 'theme.accent', 'green', { panel: 'Theme', isForOneMarket: false }, /./],
  ['markets/india.json', 'company.email', 'none', { panel: 'Company', market: 'india' }, /e-mail/],
  ['text/id.json', 'loan.days', '{n} hari', { panel: 'Wording', query: 'loan.days' }, /of “\{count\} days”/],
])('a mistake in %s at %s leads to its form, in plain words', (file, path, value, view, words) => {
  const start = {
    ...base,
    'mine/test.json': JSON.stringify(page),
    'routes.json': '[{ "path": "/test", "screen": "test" }]',
  };
  const draft = set(file, path, value)(start);
  const problem = compileScreen(draft['mine/test.json']!, { [file]: draft[file] }).errors.find(
    (one) => one.file === file,
  )!;
  expect(locate(draft, file, toOffset(draft[file]!, problem.line, problem.column)).view).toMatchObject(view);
  expect(inStaffWords(problem.message, draft)).toMatch(words);
  expect(inStaffWords(problem.message, draft)).not.toMatch(/\b(data|market|loan)\.\w/);
});

test('a published address stays beside the new one', () => {
  const typed = (...addresses: string[]) =>
    addresses.reduce(
      (sources, address) => ({ ...sources, 'routes.json': setAddress(base, sources, 'about-us', address) }),
      base,
    );
  const paths = (
    readValue(typed('/abou', '/company'), 'routes.json') as { path: string; screen: string }[]
  ).filter(({ screen }) => screen === 'about-us');
  expect(paths.map(({ path }) => path)).toEqual(['/company', '/aboutUs']);
  expect(changesBetween(base, typed('/company', '/aboutUs'))).toEqual({});
});
