// The editor's changes, held against the compiler.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { dataOptions } from '../../client/staff/editor/fields/form';
import { newFragmentUse, newWidget } from '../../client/staff/editor/model/newThings';
import { search } from '../../client/staff/editor/model/search';
import { suggestionsAt } from '../../client/staff/editor/model/suggestions';
import type { CompiledNode } from '../../schemas/messages/compiled';
import { nameOfFile } from '../../schemas/files/folder';
import { shippedVocabulary } from '../../schemas/endpoints/shippedVocabulary';
import { nodeAt, setValue } from '../../client/authoring/jsonEdits';
import { addNode, moveNode, removeNode, setInMarket } from '../../client/authoring/layoutEdits';
import { buildOutline } from '../../client/authoring/outline';
import { filesOfKind } from '../../client/authoring/project';
import { flatten, placements, type OutlineItem } from '../../client/authoring/variants';
import { widgets } from '../../schemas/language/widgets';
import { newCache } from '../../server/compiler/cache';
import { describeChanges } from '../../client/authoring/changes/describeChanges';
import { namesInScope } from '../../server/compiler/namesInScope';
import { toSources } from '../../server/compiler/sources';
import { compileScreen, fixed } from '../support/sources';

const sources = toSources(fixed.files as never);
const cache = newCache();
const confirm = 'loans/loan-confirm.json';
const tree = (source: string, market?: string) => buildOutline({ source }, 'source', market);
const box = (label: string, ...children: object[]) => ({ widget: 'box', label, children });

test('any run of layout edits compiles to what the outline shows, and one for a market leaves the other alone', () => {
  const start = JSON.stringify(
    { title: 'T', sections: [box('a', box('b'), box('c', box('d'))), box('e'), box('f')] },
    null,
    2,
  );
  const shown = (items: OutlineItem[]): unknown =>
    items.filter(({ node }) => !node.hidden).map(({ node, children }) => [node.label, shown(children)]);
  const compiled = (nodes: CompiledNode[] = []): unknown =>
    nodes.map(({ props, children }) => [(props as [string, { label: string }])[1].label, compiled(children)]);
  const step = fc.record({
    verb: fc.constantFrom('add', 'move', 'move', 'remove', 'hide', 'rename'),
    market: fc.constantFrom(undefined, 'india', 'indonesia'),
    where: fc.constantFrom(...placements),
    picks: fc.tuple(fc.nat(), fc.nat()),
  });

  fc.assert(
    fc.property(fc.array(step, { minLength: 6, maxLength: 12 }), (steps) => {
      let source = start;
      for (const [count, { verb, market, where, picks }] of steps.entries()) {
        const items = flatten(tree(source, market));
        const [item, anchor] = picks.map((pick) => items[pick % items.length]);
        const other = market === 'india' ? 'indonesia' : 'india';
        const otherBefore = shown(tree(source, other));
        if (!item || !anchor) continue;
        if (verb === 'add')
          source = addNode(source, box(`new${count}`) as never, { anchor, where }, market).source;
        else if (verb === 'remove') source = removeNode(source, item, market);
        else if (verb === 'move' && !flatten([item]).includes(anchor))
          source = moveNode(source, item, { anchor, where }, market).source;
        else if (market)
          source = setInMarket(
            source,
            item,
            verb === 'hide' ? 'hidden' : 'label',
            verb === 'hide' || `named${count}`,
            market,
          );
        if (market) expect(shown(tree(source, other))).toEqual(otherBefore);
      }
      const { release, errors } = compileScreen(source, {}, { cache });
      expect(errors, source).toEqual([]);
      for (const { id, screens } of release!.markets)
        expect(compiled(screens.get('en')!.get('test')!.sections)).toEqual(shown(tree(source, id)));
    }),
    { seed: 8, numRuns: 80 },
  );
});

test('every widget compiles as it is added, and so does every shared part that needs nothing of its screen', () => {
  let source = '{ "title": "T", "sections": [] }';
  for (const widget of Object.keys(widgets)) {
    const made = newWidget(widget, widgets[widget], source, {
      ...sources,
      'routes.json': '[{ "path": "/test" }]',
    });
    source = addNode(made.source, made.node, undefined).source;
  }
  const zoned = (market: string) =>
    fixed.edited(`markets/${market}.json`, (file) => Object.assign(file, { timeZone: 'UTC' }));
  const documents = { 'documents/loan-agreement.en.md': 'Text', ...zoned('india'), ...zoned('indonesia') };
  expect(compileScreen(source, documents, { cache }).errors).toEqual([]);
  for (const name of filesOfKind(sources, 'fragment').map(nameOfFile)) {
    const { errors } = compileScreen({ sections: [newFragmentUse(name, sources)] }, documents, { cache });
    expect(
      errors.filter(({ file }) => file === 'mine/test.json'),
      name,
    ).toEqual([]);
  }
});

test('the data that a form offers is what is in scope there, and all of it compiles', () => {
  const source = sources[confirm]!;
  const { path } = flatten(tree(source)).find(({ node }) => node.as === 'payment')!;
  const origin = `${confirm}:${nodeAt(source, path)!.offset}`;
  const names = namesInScope(fixed.files, shippedVocabulary, newCache(), {
    screen: 'loan-confirm',
    market: 'india',
    origin,
  });
  const [texts, conditions] = (['string', 'boolean'] as const).map((type) =>
    dataOptions(names, { type }).map(([value]) => value),
  );
  expect(texts).toEqual(
    expect.arrayContaining(['{{ money(payment.amount) }}', '{{ data.offer.productName }}']),
  );
  expect(conditions).toContain('{{ fields.consent }}');
  expect([...texts!, ...conditions!].join()).not.toMatch(/token|agreement\.title/);
  const nodes = [
    ...texts!.map((text) => ({ widget: 'text', text })),
    ...conditions!.map((when) => ({ widget: 'box', when })),
  ];
  const { problems } = fixed.compile({ [confirm]: setValue(source, [...path, 'children'], nodes) });
  expect(problems.filter(({ severity }) => severity === 'error')).toEqual([]);
});

test.each([
  ['BAYAR  segera', { kind: 'text', key: 'repay.payNow' }],
  ['91 hari', { kind: 'text', key: 'loan.days' }],
  ['gaji tahunan mulai', { kind: 'text', key: 'site.salary' }],
  ['PT Layar Contoh', { kind: 'value', file: 'markets/indonesia.json', path: ['company', 'name'] }],
  ['Promissory Note is your written', { kind: 'document', file: 'documents/loan-agreement.en.md' }],
])('a search for "%s" finds it', (query, hit) => {
  expect(search(sources, query)[0]).toMatchObject(hit);
});

test.each([
  ['{ "sections": [{ "widget": "but|" }] }', 'button'],
  ['{ "sections": [{ "widget": "button", "|" }] }', 'onTap'],
  ['{ "sections": [{ "widget": "button", "look": "|" }] }', 'secondary'],
  ['{ "onLoad": [{ "do": "call", "endpoint": "contract", "with": { "|" } }] }', 'productId'],
  ['{ "title": "{{ t(\'repay.|\') }}" }', 'repay.payNow'],
])('in %s, %s is suggested', (marked, label) => {
  const offset = marked.indexOf('|');
  const typed = marked.slice(0, offset).split('"').at(-1)!;
  expect(
    suggestionsAt({ sources, ...shippedVocabulary }, confirm, marked.replace('|', ''), offset, typed).map(
      (one) => one.label,
    ),
  ).toContain(label);
});

test('changes are told by what borrowers will see, however they were written', () => {
  const source = sources[confirm]!;
  const told = (changed: string) => describeChanges(sources, { ...sources, [confirm]: changed });
  const term = flatten(tree(source, 'india')).find(({ node }) => node.text === "{{ t('loan.term') }}")!;
  expect(told(setInMarket(source, term, 'style', 'strong', 'india'))).toEqual([
    {
      subject: 'Loan confirm',
      what: 'Changed “Style” of the text “Term”',
      before: 'caption',
      after: 'strong',
      only: 'India',
    },
  ]);
  expect(told(removeNode(source, term))).toEqual([
    { subject: 'Loan confirm', what: 'Removed the text “Term”' },
  ]);
  expect(told(`// A comment.\n${source}`)).toEqual([
    { subject: confirm, what: 'Changed only how the file is written' },
  ]);
});
