import { expect, test } from 'vitest';
import { dayMs } from '../../../client/format/zones';
import { endpoints } from '../../../schemas/endpoints';
import { createLender } from '../lender';
import { sumLateCharges, owedFor } from './lateCharges';
import { getLoan, payBill, pendingPeriods, repay } from './loan';

const lender = await createLender({ folders: ['fixtures'], endpoints: () => endpoints, notify: () => {} });

/** A loan with three instalments to pay, of which the first is due in ten days. Only the penalty is charged. */
function openLoan(token: string) {
  const world = lender.openWorld(lender.borrowers.get(token), 'india');
  world.market = { ...world.market, loan: { ...world.market.loan, lateCharges: [] } };
  const loan = getLoan(world);
  return {
    world,
    loan,
    payNext: () => repay(world, owedFor(world, pendingPeriods(loan)[0]!)),
    chargesAfter: (days: number) => {
      world.now += days * dayMs;
      return pendingPeriods(loan).map((period) => sumLateCharges(world, period));
    },
  };
}

test('the penalty is charged once for a loan, however many instalments are late', () => {
  const { chargesAfter, payNext } = openLoan('late');
  expect(chargesAfter(100)).toEqual(['1000', '0', '0']);
  payNext();
  expect(chargesAfter(0)).toEqual(['0', '0']);
});

test('it falls on the first instalment that is late, and not again after an extension', () => {
  const { chargesAfter, payNext, world, loan } = openLoan('punctual');
  payNext();
  expect(chargesAfter(45)).toEqual(['1000', '0']);
  loan.bill = { amount: '1', isExtension: true };
  payBill(world);
  expect(chargesAfter(100)).toEqual(['0', '0']);
});
