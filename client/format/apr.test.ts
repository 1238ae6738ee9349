import { expect, test } from 'vitest';
import { annualRate } from './apr';

const rateOf = (amount: string, date: string, ...payments: string[][]) =>
  annualRate(
    { amount, date },
    payments.map(([due, day]) => ({ amount: due!, date: day! })),
  );

test.each([15, 31])("RBI's example gives 17.07%%, when paid on day %i of each month", (day) => {
  const dateIn = (month: number) =>
    new Date(Math.min(Date.UTC(2027, month, day), Date.UTC(2027, month + 1, 0))).toISOString().slice(0, 10);
  expect(
    rateOf('19600', dateIn(0), ...Array.from({ length: 24 }, (_, index) => ['969.73', dateIn(index + 1)])),
  ).toBe('17.07');
});

test('a single payment is simple interest over 365 days', () => {
  expect(rateOf('1000', '2027-01-01', ['1100', '2027-03-15 23:59:59'])).toBe('50.00');
});

test('level and uneven payments at 10% for 30 days', () => {
  expect(rateOf('2100', '2027-01-01', ['1210', '2027-01-31'], ['1210', '2027-03-02'])).toBe('121.67');
  expect(rateOf('2000', '2027-01-01', ['1100', '2027-01-31'], ['1331', '2027-04-01'])).toBe('121.67');
});

test('with too little to go on there is no rate', () => {
  const payment = ['1100', '2027-02-01'];
  expect([
    rateOf('', '2027-01-01', payment),
    rateOf('1000', '', payment),
    rateOf('1000', '2027-01-01'),
    rateOf('1000', '2027-01-01', ['1100', 'next month']),
    rateOf('1000', '2027-02-01', payment),
    rateOf('2000', '2027-01-01', payment),
  ]).toEqual(Array(6).fill(null));
});
