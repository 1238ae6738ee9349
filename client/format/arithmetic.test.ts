import fc from 'fast-check';
import { expect, test } from 'vitest';
import { add, compare, quotient, times } from './arithmetic';
import { shiftPoint } from './money';

const amountOf = (cents: number | bigint) => shiftPoint(String(cents), -2);

test.each([
  ['0.125', ['0.12', '0.13', '0.13', '0.12']],
  ['0.135', ['0.13', '0.14', '0.14', '0.14']],
  ['-0.125', ['-0.12', '-0.13', '-0.13', '-0.12']],
  ['0.121', ['0.12', '0.13', '0.12', '0.12']],
])('%s, rounded in each way', (value, rounded) => {
  expect(
    (['down', 'up', 'half-up', 'half-even'] as const).map((way) => quotient([value], [], way, 2)),
  ).toEqual(rounded);
});

test('sums, comparisons and percentages agree with whole-number arithmetic', () => {
  const cents = fc.integer({ min: -1e11, max: 1e11 });
  fc.assert(
    fc.property(cents, cents, fc.integer({ min: 0, max: 9999 }), (left, right, rate) => {
      expect(compare(add(amountOf(left), amountOf(right))!, amountOf(left + right))).toBe(0);
      expect(compare(amountOf(left), amountOf(right))).toBe(Math.sign(left - right));
      const share = quotient([amountOf(left), amountOf(rate)], ['100'], 'down', 2)!;
      expect(compare(share, amountOf((BigInt(left) * BigInt(rate)) / 10_000n))).toBe(0);
    }),
    { seed: 14, numRuns: 500 },
  );
});

test('what cannot be worked out exactly is missing, and never near', () => {
  expect([
    times('9007199254740991', '3'),
    quotient(['1'], ['0'], 'up', 2),
    add('1', ''),
    compare('', '1'),
  ]).toEqual([null, null, null, null]);
});
