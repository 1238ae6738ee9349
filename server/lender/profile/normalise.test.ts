import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readAmount } from '../../../client/format/amounts';
import { readNumber } from './normalise';

test.each([
  ['1500000', '1500000'],
  ['1500000.00', '1500000'],
  ['1.500.000', '1500000'],
  ['Rp 1.500.000', '1500000'],
  ['Rp1.500.000,-', '1500000'],
  ['1,50,000.50', '150000.50'],
  ['Rs. 1,000', '1000'],
  ['1.500', '1500'],
  ['1250,5', '1250.50'],
  ['1250.500', null],
  ['0.500', null],
  ['1.500.00', null],
  ['1,500.000', null],
  ['12,34,5', null],
  ['$5', null],
  ['free', null],
])('the text %j is %j', (text, amount) => {
  expect(readAmount(text)).toBe(amount);
});

test('a JSON number is literal', () => {
  expect(['1250.500', '1.5E6', '146312323488002033', '1e400'].map(readNumber)).toEqual([
    '1250.50',
    '1500000',
    '146312323488002033',
    null,
  ]);
});

test("an amount reads back from every market's spelling", () => {
  const spelling = fc.constantFrom('en-IN', 'id-ID', 'en-US');
  fc.assert(
    fc.property(
      fc.integer({ min: 0, max: 1e11 }),
      fc.integer({ min: 10, max: 99 }),
      spelling,
      (whole, fraction, locale) => {
        const grouped = whole.toLocaleString(locale);
        expect([
          readAmount(grouped),
          readAmount(`${grouped}${locale === 'id-ID' ? ',' : '.'}${fraction}`),
        ]).toEqual([String(whole), `${whole}.${fraction}`]);
      },
    ),
    { seed: 7 },
  );
});
