import { expect, test } from 'vitest';
import { compileScreen, fixed } from '../../tests/support/sources';

const messagesOf = (screen: object, more = {}) =>
  compileScreen(screen, more).errors.map(({ message }) => message);
const zoned = {
  ...fixed.edited('markets/india.json', (market) => Object.assign(market, { timeZone: 'Asia/Kolkata' })),
  ...fixed.edited('markets/indonesia.json', (market) => Object.assign(market, { timeZone: 'Asia/Jakarta' })),
};

function shown(expression: string, more = {}, language = 'en') {
  const { release, errors } = compileScreen(
    { sections: [{ widget: 'text', text: `{{ ${expression} }}` }] },
    { ...zoned, ...more },
  );
  return (
    errors[0]?.message ?? release!.markets[0]!.screens.get(language)!.get('test')!.sections[0]!.props[1].text
  );
}

function payloadOf(screen: object, read = {}) {
  const { screen: compiled } = compileScreen({
    params: { orderId: 'id', productId: 'id' },
    data: { loan: { endpoint: 'loan-details', ...read } },
    ...screen,
  });
  return compiled!.reads.loan!.payload;
}

test('format 2 carries params by name, and format 1 sends what it always sent', () => {
  const [orderId, productId] = ['orderId', 'productId'].map((name) => ['get', 'params', name]);
  expect(payloadOf({})).toEqual(['const', {}]);
  expect(payloadOf({ format: 2 })).toEqual(['object', { orderId, productId }]);
  expect(payloadOf({ format: 2 }, { with: { orderId: null } })).toEqual(['object', { productId }]);
  expect(payloadOf({ format: 2, carry: { orderId: null } })).toEqual(['object', { productId }]);
  expect(payloadOf({ format: 2, carry: { orderId: '7' } })).toEqual(['object', { orderId: '7', productId }]);
  expect(
    messagesOf({ format: 2, params: { orderId: 'money' }, data: { loan: { endpoint: 'loan-details' } } }),
  ).toEqual(['The param "orderId" is money, but this payload field is an id. Give it in "with".']);
});

test('a word, and a fragment in short, compile to what they stand for', () => {
  const sections = (...nodes: object[]) => compileScreen({ sections: nodes }).screen!.sections;
  expect(
    sections({ widget: 'card', title: 'A', children: [{ widget: 'product-name', logo: '', name: 'B' }] }),
  ).toEqual(
    sections({
      widget: 'box',
      look: 'card',
      children: [
        { widget: 'text', style: 'heading', text: 'A' },
        { widget: 'fragment', name: 'product-name', with: { logo: '', name: 'B' } },
      ],
    }),
  );
  expect(
    messagesOf({ sections: [{ widget: 'top-bra' }, { widget: 'product-name', logo: '', nme: 'B' }] }),
  ).toEqual([
    'There is no widget "top-bra". Did you mean "top-bar"?',
    'There is no parameter "nme" here. Did you mean "name"?',
  ]);
});

test.each([
  ["money(amount('0.10') + amount('0.20'))", '₹0.30'],
  ["money(amount('1000.50') * 3 - 1)", '₹3,000.50'],
  ["amount('10') > amount('9.99') ? 'more' : 'less'", 'more'],
  ["money(percent(amount('999'), '2.5', 'half-up'))", '₹24.98'],
  ["money(percent(amount('999'), '2.5'))", 'Call it as percent(amount, rate, rounding, places).'],
  ["money(amount('2') * amount('2'))", expect.stringContaining('use percent(…) or divide(…)')],
  ["daysBetween('2028-02-28', '2028-03-01')", '2'],
  ["yearsBetween('2008-02-29', '2026-02-28')", '17'],
  ["dateInWords('2027-01-31T20:00:00Z')", '1 February 2027'],
  ["date('2027-02-13T18:30:00.000Z')", '2027-02-14'],
  ["date('1802584800000')", '2027-02-14'],
  ["dateTime('2027-02-14T02:00:00+08:00')", '2027-02-13 23:30:00'],
  ["dateTime('2027-02-13 23:59:59')", '2027-02-13 23:59:59'],
  ["money(amount('१२५०'))", '₹1,250'],
  ["internationalPhone('098123 45670') + '/' + internationalPhone('1800 000 0000')", '919812345670/'],
  ["timeOfDay('2027-01-31T20:00:00Z')", '01:30'],
])('%s', (expression, result) => {
  expect(shown(expression)).toEqual(result);
});

test("a date is in the page's language, and needs the market's time zone", () => {
  expect(shown("dateInWords('2027-08-17')", {}, 'id')).toBe('17 Agustus 2027');
  const elsewhere = fixed.edited('markets/india.json', ({ phone }) =>
    Object.assign(phone, { countryCode: '63' }),
  );
  const { errors } = compileScreen({ title: "{{ dateInWords('2027-08-17') }}" }, elsewhere);
  expect(errors[0]?.message).toContain('"timeZone" in markets/');
});

test("plural forms follow each language's categories", () => {
  const texts = (en: object, id: unknown = '{count} buah') => ({
    ...fixed.edited('text/en.json', (all) => Object.assign(all, { things: en })),
    ...fixed.edited('text/id.json', (all) => Object.assign(all, { things: id })),
  });
  const english = { one: 'a thing', other: '{count} things' };
  expect([0, 1, 2].map((count) => shown(`t('things', { count: ${count} })`, texts(english)))).toEqual([
    '0 things',
    'a thing',
    '2 things',
  ]);
  const one = "t('things', { count: 1 })";
  expect(shown(one, texts(english), 'id')).toBe('1 buah');
  expect(shown(one, texts({ other: '{count} things' }))).toContain('It lacks one');
  expect(shown(one, texts(english, { one: 'satu', other: '{count}' }))).toContain(
    '"id" never uses the form "one"',
  );
  expect(
    shown("t('things.one')", texts({ one: 'First', other: 'Other' }, { one: 'Satu', other: 'Lain' })),
  ).toBe('First');
});

test('a rule with the wrong arguments, or on the wrong field, says so', () => {
  const withRule = (type: string, rule: object) =>
    messagesOf({ fields: { a: { type, validations: [{ ...rule, message: 'No' }] } } })[0];
  expect(withRule('integer', { rule: 'range' })).toBe('range needs "min" or "max".');
  expect(withRule('text', { rule: 'range', min: 1 })).toContain('integer, money, decimal or date');
  expect(withRule('integer', { rule: 'pan' })).toContain('This rule is for text');
  expect(withRule('text', { rule: 'equals', field: 'b' })).toContain('There is no field "b"');
});

test('a screen names only the pieces that it uses', () => {
  const listPieces = (screen: object) => compileScreen(screen).screen!.pieces;
  expect(listPieces({ sections: [{ widget: 'text', text: "{{ money(amount('1') + 1) }}" }] })).toEqual([]);
  expect(
    listPieces({
      fields: { a: { type: 'text', validations: [{ rule: 'nik', message: 'No' }] } },
      sections: [{ widget: 'qr', text: 'a', label: 'b' }],
    }).toSorted(),
  ).toEqual(['identifiers', 'qr']);
});

test('the panel of a payment in doubt can only lead away', () => {
  const onTap = [{ do: 'call', endpoint: 'loan-details' }];
  expect(messagesOf({ inDoubt: [{ widget: 'button', label: 'A', onTap }] })[0]).toContain(
    'cannot call the lender',
  );
  expect(messagesOf({ inDoubt: [{ widget: 'text', text: 'A' }] })[0]).toContain('needs a link');
});

test("a theme's font must exist, and its dark colours be readable", () => {
  const themed = (theme: object) =>
    messagesOf(
      {},
      fixed.edited('app.json', (app) => Object.assign(app.theme!, theme)),
    );
  expect(themed({ font: 'brand.woff2' })).toEqual(['There is no font "brand.woff2" in assets/.']);
  expect(themed({ dark: { surface: '#101010' } }).join()).toContain('"accent" is hard to read on "surface"');
  expect(compileScreen({}).release!.markets[0]!.theme).toMatch(/^:root\{[^{}]*\}$/);
});
