// A borrower's one loan, and what can happen to it.
import { sumMoney } from '../../../client/format/money';
import { dayMs } from '../../../client/format/zones';
import { LenderRefusal, say, type World } from './behaviour';
import { daysLate, isMoreThan, sumLateCharges, owedFor, type Period } from './lateCharges';
import { checkPrepayment } from './prepayment';

export const statuses = { review: 21, payout: 151, repaying: 174, overdue: 180, settled: 200 } as const;

export interface Loan {
  /** Set once the borrower has confirmed it here. */
  confirmedAt?: number;
  paidOutAt: number;
  periods: Period[];
  /** Paid, but not enough for the next period. */
  credit: string;
  heldStatus?: number | undefined;
  isRated: boolean;
  /** The virtual account that waits for its transfer. */
  bill?: { amount: string; isExtension: boolean; reference?: string } | undefined;
}

function newLoan({ market: { loan } }: World, paidOutAt: number, paidPeriods: number): Loan {
  const periods = loan.periods.map((amount, index) => ({
    amount,
    dueAt: paidOutAt + (index + 1) * loan.periodDays * dayMs,
    isPaid: index < paidPeriods,
    bearsPenalty: index === paidPeriods,
  }));
  return { paidOutAt, periods, credit: '0', isRated: false };
}

/** A new token has a loan under way, so that every screen can be opened directly. */
function firstLoan(world: World): { loan: Loan } {
  const { ageDays, paidPeriods, status } = { ...world.market.loan, ...world.scenario?.loan };
  return { loan: { ...newLoan(world, world.now - ageDays * dayMs, paidPeriods), heldStatus: status } };
}

export const getLoan = (world: World): Loan => world.state(firstLoan).loan;
export const pendingPeriods = (loan: Loan): Loan['periods'] => loan.periods.filter(({ isPaid }) => !isPaid);

export function confirmLoan(world: World): void {
  // A new token's loan is only there to be looked at, and gives way.
  if (getLoan(world).confirmedAt !== undefined && getStatus(world) !== statuses.settled)
    throw new LenderRefusal('4103', say(world, 'loanIsLive'));
  const { reviewSeconds, payoutSeconds } = world.market.loan;
  world.state(firstLoan).loan = {
    ...newLoan(world, world.now + (reviewSeconds + payoutSeconds) * 1000, 0),
    confirmedAt: world.now,
  };
}

export function getStatus(world: World): number {
  const loan = getLoan(world);
  const [next] = pendingPeriods(loan);
  if (loan.heldStatus !== undefined) return loan.heldStatus;
  if (world.now < (loan.confirmedAt ?? 0) + world.market.loan.reviewSeconds * 1000) return statuses.review;
  if (world.now < loan.paidOutAt) return statuses.payout;
  if (!next) return statuses.settled;
  return daysLate(world, next) > 0 ? statuses.overdue : statuses.repaying;
}

/** Refuses what a lender would: a payment on a settled loan, of nothing, or of more than is owed. */
export function checkPayable(world: World, amount: string): void {
  const loan = getLoan(world);
  const pending = pendingPeriods(loan);
  if (pending.length === 0) throw new LenderRefusal('800003', say(world, 'nothingOwed'));
  if (!isMoreThan(amount, '0')) throw new LenderRefusal('800004', say(world, 'amountTooSmall'));
  const owed = sumMoney([...pending.map((period) => owedFor(world, period)), `-${loan.credit}`]) ?? '0';
  if (isMoreThan(amount, owed)) throw new LenderRefusal('800007', say(world, 'moreThanOwed'));
  checkPrepayment(world, loan, amount);
}

/** Why the loan can't be extended now, as one of the market's words. */
export function whyNoExtension(world: World): string | undefined {
  const [next] = pendingPeriods(getLoan(world));
  if (!next) return 'nothingOwed';
  return daysLate(world, next) > world.market.loan.extensionDays ? 'tooLateToExtend' : undefined;
}

/** What has been paid, by the bill's number or the card payment's id. */
export const paidReferences = (): Map<string, { amount: string; paidAt: string }> => new Map();

export function notePaid(world: World, reference: string, amount: string): void {
  world.state(paidReferences).set(reference, { amount, paidAt: new Date(world.now).toISOString() });
}

/** Settles as many leading periods as the amount covers. */
export function repay(world: World, amount: string): void {
  const loan = getLoan(world);
  loan.heldStatus = undefined;
  loan.credit = sumMoney([loan.credit, amount]) ?? loan.credit;
  for (const period of pendingPeriods(loan)) {
    const left = sumMoney([loan.credit, `-${owedFor(world, period)}`]);
    if (left === null || left.startsWith('-')) break;
    const [, next] = pendingPeriods(loan);
    if (next) next.bearsPenalty = period.bearsPenalty && daysLate(world, period) === 0;
    [loan.credit, period.paidCharges, period.isPaid] = [left, sumLateCharges(world, period), true];
  }
}

/** Does what the borrower's bank transfer would. False if no virtual account is open. */
export function payBill(world: World): boolean {
  const loan = getLoan(world);
  const { bill } = loan;
  if (!bill) return false;
  loan.bill = loan.heldStatus = undefined;
  if (bill.reference) notePaid(world, bill.reference, bill.amount);
  if (!bill.isExtension) repay(world, bill.amount);
  else
    for (const period of pendingPeriods(loan)) {
      // An extension's bill holds the late charges so far.
      period.bearsPenalty &&= daysLate(world, period) === 0;
      period.dueAt += world.market.loan.extensionDays * dayMs;
    }
  return true;
}
