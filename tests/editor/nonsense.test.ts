// What compiles, but makes no sense to a borrower or to the person who reads the changes.
import { expect, test } from 'vitest';
import { withOtherImage } from '../../client/staff/editor/model/images';
import { passedParams } from '../../client/staff/editor/model/lenderData';
import { withPlaceholders } from '../../client/staff/editor/model/typedWords';
import { search } from '../../client/staff/editor/model/search';
import { withValue } from '../../client/authoring/jsonEdits';
import { treeIn } from '../../client/authoring/patches';
import { flatten } from '../../client/authoring/variants';
import { id, object } from '../../schemas/values';
import { describeChanges } from '../../client/authoring/changes/describeChanges';
import { toSources } from '../../server/compiler/sources';
import { operations } from '../support/drafts';
import { compileScreen, fixed } from '../support/sources';

const sources = toSources(fixed.files);
const changed = (file: string, path: string, value: string | number) => ({
  [file]: withValue(fixed.sourceOf(file), path.split('.'), value),
});
const errorsOf = (node?: object, more = {}) =>
  compileScreen({ sections: node ? [node] : [] }, more).errors.map(
    ({ file, message }) => `${file} ${message}`,
  );

test.each([
  [{ widget: 'button', label: '' }, 'This button has no label. Type what it should say'],
  [{ widget: 'button', label: '  ' }, 'This button has no label. Type what it should say'],
  [{ widget: 'text', text: 'You owe {amount}' }, 'Nothing fills {amount}'],
])('%j is refused', (node, advice) => {
  expect(errorsOf(node)).toEqual([expect.stringContaining(advice)]);
});

test("a button's text that is blank in one language is refused there", () => {
  const node = { widget: 'button', label: "{{ t('repay.payNow') }}" };
  expect(errorsOf(node, changed('text/id.json', 'repay.payNow', ' '))).toEqual([
    expect.stringMatching(/^text\/id.json .*blank/),
  ]);
});

test.each([
  ['servicePhone', 'abc', 'a telephone number that a borrower can dial'],
  ['servicePhone', '', 'a telephone number that a borrower can dial'],
  ['company.email', 'care at layar', 'an e-mail address, such as'],
  ['terms.minDays', 400, 'Min days (400) is above Max days (365)'],
])('a market whose %s is %j is refused', (path, value, advice) => {
  expect(errorsOf(undefined, changed('markets/india.json', path, value))).toEqual([
    expect.stringContaining(advice),
  ]);
});

test('a placeholder that is taken out of the English text is missed there, and not in the Indonesian', () => {
  const english = fixed.sourceOf('text/en.json').replace('Call {phone}', 'Call us');
  const { problems } = fixed.compile({ 'text/en.json': english });
  expect(problems.filter(({ severity }) => severity === 'error')).toMatchObject([
    { file: 'text/en.json', message: expect.stringContaining('Put {phone} back.') },
  ]);
});

test('a link that gives a loan’s screen no loan is flagged', () => {
  const { problems } = fixed.compile({
    'mine/test.json': {
      title: 'Test',
      sections: [{ widget: 'button', label: 'Pay', link: { to: 'instalments' } }],
    },
  });
  expect(problems.filter(({ severity }) => severity === 'error')).toMatchObject([{ code: 'dropped-param' }]);
});

const file = 'loans/loan-details.json';
const details = fixed.sourceOf(file);
const node = (name: string) => flatten(treeIn(details)).find((item) => item.node.id === name)!;
const told = (source: string) => describeChanges(sources, { ...sources, [file]: source });

test.each([
  ['indonesia', /^Moved the card “Details”/],
  [undefined, /^Swapped two parts: the card “Details” now comes before the card “Status”$/],
])('a move is never put down to the neighbour (market: %s)', (market, words) => {
  const moved = operations.move(details, node('details'), node('status'), 'before', market);
  expect(told(moved).map(({ what }) => what)).toEqual([expect.stringMatching(words)]);
});

test('one new picture of six is one change', () => {
  expect(told(withOtherImage(details, 'status/overdue.svg', 'late.png'))).toMatchObject([
    { what: 'Replaced a picture', before: 'status/overdue.svg', after: 'late.png' },
  ]);
});

test('words that are on the phone as they are do not also find a text of placeholders', () => {
  const keys = search(sources, 'Total payment').flatMap((hit) => (hit.kind === 'text' ? [hit.key] : []));
  expect(keys).toEqual([expect.stringMatching(/\.total$/)]);
});

test('words with data in them become a text with placeholders', () => {
  const { words, toExpression } = withPlaceholders('{{ money(a.sum) }} of {{ money(b.sum) }}');
  expect([words, toExpression('a.b')]).toEqual([
    '{sum} of {sum2}',
    "{{ t('a.b', { sum: money(a.sum), sum2: money(b.sum) }) }}",
  ]);
  expect(withPlaceholders('{{ a.sum }}: {{ index }}').hasWords).toBe(false);
});

test('the order goes to a complaint under the name that it has there', () => {
  expect(passedParams('{ "format": 2, "params": { "orderId": "id" } }', object({ orderNo: id }))).toEqual({
    with: { orderNo: '{{ params.orderId }}' },
  });
});
