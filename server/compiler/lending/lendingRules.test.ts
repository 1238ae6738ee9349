import { expect, test } from 'vitest';
import { compileScreen, fixed, shipped } from '../../../tests/support/sources';

type Args = Parameters<typeof fixed.compile>;
/** No rule below is about these screens, and each case compiles all the others. */
const stubs = fixed.stubs(
  /^(preview|repayment|offers)\/|complaint-|help-topics|site-(home|about)|download|sign-up/,
);
const compile = (changes: Args[0] = {}, paths?: Args[1]) => fixed.compile({ ...stubs, ...changes }, paths);
const found = (code: string, ...args: Args) => {
  const { problems, release } = compile(...args);
  expect(release, JSON.stringify(problems.filter(({ severity }) => severity === 'error'))).toBeDefined();
  return problems.filter((problem) => problem.code === code);
};
const terms = (market: string, changes: object) =>
  fixed.edited(`markets/${market}.json`, (file) => Object.assign(file.terms!, changes));
const charging = (market: string, percentPerDay: string, lateChargeCapPercent: number, more = {}) =>
  terms(market, { lateCharges: [{ fromDay: 1, percentPerDay }], lateChargeCapPercent, ...more });
const fairCharges = { ...charging('india', '1', 100), ...charging('indonesia', '0.2', 90) };
const replaced = (path: string, from: string | RegExp, to: string) => ({
  [path]: fixed.sourceOf(path).replaceAll(from, to),
});
const withoutPrompts = Object.assign(
  {},
  ...[...fixed.files.keys()]
    .filter((path) => /loan-details|chatbot/.test(path) && path.endsWith('.json'))
    .map((path) => replaced(path, /"do": "bridge",\s+"message": "goToRate"/g, '"do": "reload"')),
);
const reviewed = {
  'documents/loan-agreement.id.md': '## Pemberi pinjaman',
  ...replaced('app.json', '"draft": true', '"draft": false'),
  ...replaced('markets/india.json', '"isSample": true', '"isSample": false'),
  ...replaced('markets/indonesia.json', '"isSample": true', '"isSample": false'),
};

test.each<[string, Args[0], Args[0], string]>([
  [
    'consent-preselected',
    {},
    fixed.edited('loans/loan-confirm.json', (file) =>
      Object.assign(file.fields!['consent'], { initial: false }),
    ),
    'loans/loan-confirm.json',
  ],
  ['review-gated', {}, withoutPrompts, 'loans/loan-details.json'],
  ['penal-interest', {}, terms('india', { lateChargeKind: 'charge' }), 'markets/india.json'],
  ['late-charge-cap', {}, fairCharges, 'markets/indonesia.json'],
  ['late-charge-cap', {}, fairCharges, 'markets/india.json'],
  ['short-term', terms('india', { minDays: 60 }), terms('india', { minDays: 61 }), 'markets/india.json'],
  ['cooling-off', {}, terms('india', { coolingOffDays: 1 }), 'markets/india.json'],
  [
    'grievance-route',
    fixed.edited('support/contact.json', (file) => Object.assign(file, { sections: [], variants: {} })),
    {},
    'markets/india.json',
  ],
  ['agreement-language', {}, { 'documents/loan-agreement.id.md': '## Pemberi pinjaman' }, 'app.json'],
])('%s is found, and the edit that it names clears it', (code, before, after, file) => {
  expect(found(code, before)).toContainEqual(
    expect.objectContaining({
      file,
      severity: 'finding',
      message: expect.stringContaining('Ask your counsel'),
    }),
  );
  expect(found(code, after)).toEqual([]);
});

test.each([
  [
    charging('india', '5', 100),
    "above 1% a day. RBI asks only that they be reasonable, and this limit is Layar's own",
  ],
  [charging('india', '1', 0), 'have no cap'],
  [
    charging('indonesia', '0.2', 100),
    'and the default penalty can pass 100% of the loan. Set "lateChargeCapPercent" to 90',
  ],
  [
    charging('indonesia', '0.2', 1, { defaultPenalty: { newClient: 0, repeatClient: 2000000 } }),
    'Lower "defaultPenalty"',
  ],
])('late charges that are too high are found, each alone (%#)', (change, message) => {
  expect(found('late-charge-cap', { ...fairCharges, ...change })).toMatchObject([
    { message: expect.stringContaining(message) },
  ]);
});

const ownDetails = Object.fromEntries(
  ['markets/india.json', 'markets/indonesia.json'].map((path) => [
    path,
    fixed
      .sourceOf(path)
      .replace('"isSample": true', '"isSample": false')
      .replace(/\.example|Sample |Contoh/g, 'x')
      .replaceAll('00', '12'),
  ]),
);

test('not-ready clears once the samples, the drafts and the guessed paths are dealt with', () => {
  const guessed = found('not-ready', { ...reviewed, ...ownDetails }).map(
    ({ message }) => /The path of "(.*?)"/.exec(message)![1]!,
  );
  expect(guessed).toContain('contact-message');
  expect(found('not-ready').length).toBe(guessed.length + 6);
  const paths = Object.fromEntries(guessed.map((name) => [name, '/x']));
  expect(found('not-ready', { ...reviewed, ...ownDetails }, paths)).toEqual([]);
  expect(
    found('not-ready', reviewed, paths)
      .map(({ message }) => message)
      .join(),
  ).toMatch(/Layar Sample Finance.*PT Layar Contoh/);
});

test("a market's language with texts or documents missing, or in draft, is not ready", () => {
  const inChinese = fixed.edited('markets/india.json', (market) => Object.assign(market, { language: 'zh' }));
  const messagesOf = (changes = {}) =>
    fixed
      .compile(changes)
      .problems.filter(({ code }) => code === 'not-ready')
      .map(({ message }) => message)
      .join('\n');
  expect(messagesOf()).not.toContain('"zh"');
  expect(messagesOf(inChinese)).toMatch(/India offers "zh", but text\/zh.json lacks \d{3} text/);
  expect(messagesOf(inChinese)).toContain('has no documents/privacy-policy.zh.md');
  expect(messagesOf(replaced('app.json', '"id": {', '"id": { "draft": true'))).toContain('"id" are a draft');
});

test('a release knows which markets are still samples, and which screens show them', () => {
  const samplesOf = (changes = {}) => compile(changes).release!.markets[0]!;
  expect(samplesOf().samples[0]).toMatch(/^markets\/india.json: These company details are samples/);
  expect(samplesOf().sampleScreens).toContain('loan-agreement');
  expect(samplesOf().sampleScreens).not.toContain('loan-details');
  expect(samplesOf(ownDetails).sampleScreens).toContain('loan-agreement');
  expect(samplesOf(reviewed).samples.join()).toContain('Layar Sample Finance');
  expect(samplesOf({ ...reviewed, ...ownDetails })).toMatchObject({ samples: [], sampleScreens: [] });
  const waived = fixed.edited('app.json', (app) =>
    Object.assign(app, { waivers: [{ rule: 'not-ready', reason: 'Soon.' }] }),
  );
  expect(samplesOf(waived).samples).toEqual(samplesOf().samples);
});

test('a translation that is a copy is not ready', () => {
  const copy = {
    'documents/loan-agreement.id.md': `Perjanjian\n${fixed.sourceOf('documents/loan-agreement.en.md')}`,
  };
  expect(found('not-ready', copy)).toContainEqual(
    expect.objectContaining({ file: 'documents/loan-agreement.id.md' }),
  );
});

test('key-facts is found without an APR or a statement, and no-rules in a third country', () => {
  const keyFacts = (changes = {}) =>
    shipped.compile(changes).problems.filter(({ code }) => code === 'key-facts');
  const path = 'loans/loan-confirm.json';
  expect([found('key-facts').length, keyFacts().length]).toEqual([1, 0]);
  expect(
    keyFacts({ [path]: shipped.sourceOf(path).replace('"to": "key-facts"', '"to": "loan-agreement"') }),
  ).toHaveLength(1);
  expect([
    found('no-rules').length,
    found('no-rules', replaced('markets/india.json', '"91"', '"63"')).length,
  ]).toEqual([0, 1]);
});

test('a waiver needs a reason, covers its market alone, and cannot cover rating-altered', () => {
  const waive = (waiver: object) =>
    fixed.edited('app.json', (app) => Object.assign(app, { waivers: [waiver] }));
  expect(found('cooling-off', waive({ rule: 'cooling-off', reason: 'Counsel agreed.' }))).toEqual([]);
  expect(
    found('cooling-off', waive({ rule: 'cooling-off', market: 'indonesia', reason: 'Counsel agreed.' })),
  ).toHaveLength(1);
  for (const waiver of [
    { rule: 'cooling-off', reason: ' ' },
    { rule: 'rating-altered', reason: 'Please.' },
  ])
    expect(compile(waive(waiver)).release).toBeUndefined();
});

const send = (score: unknown) => ({ do: 'call', endpoint: 'google-score', with: { score } });
const rating = (onTap: object[], more = {}) => ({
  fields: { pick: { type: 'integer' } },
  sections: [
    { widget: 'stars', field: 'pick', label: 'x' },
    { widget: 'button', label: 'x', onTap },
  ],
  ...more,
});

test.each([
  rating([send(5)]),
  rating([send('{{ fields.pick + 1 }}')]),
  rating([send('{{ fields.pick ?? 5 }}')]),
  rating([{ do: 'set', values: { pick: 5 } }, send('{{ fields.pick }}')]),
  rating([send('{{ fields.pick }}')], { fields: { pick: { type: 'integer', initial: 5 } } }),
  rating([{ do: 'run', action: 'a', with: { n: 5 } }], {
    actions: { a: { params: { n: { type: 'integer' } }, steps: [send('{{ n }}')] } },
  }),
  rating([{ do: 'call', endpoint: 'qa-record', with: { orderNo: '1', qaId: '1', type: 3, value: '5' } }]),
])('rating-altered is an error wherever the score is changed (%#)', (screen) => {
  expect(compileScreen(screen).errors).toMatchObject([{ code: 'rating-altered', file: 'mine/test.json' }]);
});

test('the picked score may be sent; a prompt behind a stop or a computed value is still gated', () => {
  const gatesOf = (screen: object) =>
    compileScreen(screen).problems.filter(({ code }) => code === 'review-gated' || code === 'rating-altered')
      .length;
  const prompt = { do: 'bridge', message: 'goToRate' };
  expect(gatesOf(rating([send('{{ fields.pick }}'), prompt]))).toBe(0);
  expect(gatesOf(rating([{ do: 'stop', when: '{{ fields.pick < 4 }}' }, prompt]))).toBe(1);
  expect(
    gatesOf(
      rating([{ ...prompt, when: '{{ computed.isHappy }}' }], {
        computed: { isHappy: '{{ fields.pick > 3 }}' },
      }),
    ),
  ).toBe(1);
});
