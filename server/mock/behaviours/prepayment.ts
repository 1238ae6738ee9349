import { sumMoney } from '../../../client/format/money';
import { dayMs } from '../../../client/format/zones';
import { toDate, LenderRefusal, say, type World } from './behaviour';
import { daysLate, isMoreThan, owedFor, type Period } from './lateCharges';

interface Owed {
  confirmedAt?: number;
  paidOutAt: number;
  periods: Period[];
  credit: string;
}

/** Until the agreement allows prepayment, refuses more than the late instalments and the next one. */
export function checkPrepayment(world: World, loan: Owed, amount: string): void {
  const { periodDays, prepaymentAfterDays = 0, prepaymentAfterPercent = 0 } = world.market.loan;
  const days = Math.max(
    prepaymentAfterDays,
    (loan.periods.length * periodDays * prepaymentAfterPercent) / 100,
  );
  const firstDay = toDate(loan.paidOutAt + days * dayMs);
  // A new token's loan was accepted under no agreement, so that every way to pay can be tried on it.
  if (loan.confirmedAt === undefined || toDate(world.now) >= firstDay) return;
  const next = loan.periods.findIndex(({ dueAt }) => toDate(dueAt) >= toDate(world.now));
  const due = loan.periods.filter(
    (period, index) => !period.isPaid && (index === next || daysLate(world, period) > 0),
  );
  const limit = sumMoney([...due.map((period) => owedFor(world, period)), `-${loan.credit}`]) ?? '0';
  if (isMoreThan(amount, limit))
    throw new LenderRefusal('800008', say(world, 'tooEarlyToPrepay', { firstDay }));
}
