// The rule that says which payment a change in the loan belongs to. It claims no more than the figures show.
import { add, compare, negated } from '../../../client/format/arithmetic';
import { sumMoney } from '../../../client/format/money';
import type { LoanState } from './loanState';
import { isPayable, nextPayment, unwatched, type Payment, type Receipt } from './payment';

/** What `payment-status` said of a payment. `silent` if it was asked and did not answer. */
export type LenderSays =
  { status: 'pending' | 'failed' | 'silent' } | { status: 'paid'; amount?: string; paidAt?: string };

export interface Look {
  /** Undefined if the lender did not show it. */
  loan: LoanState | undefined;
  /** By payment id. The rule decides only the others. */
  says: Map<string, LenderSays>;
  time: number;
  /** Until when a payment that the lender calls pending stays so. */
  pendingMs: number;
}

/** Late charges grow by the day, so within this they are taken to be the same. */
const freshMs = 10 * 60_000;

const isMore = (left: string, right: string): boolean => (compare(left, right) ?? 0) > 0;
const isEqual = (left: string | null, right: string): boolean => left !== null && compare(left, right) === 0;

function compareLoans(
  before: LoanState,
  now: LoanState,
): { fell: string | null; cleared: LoanState['pending']; isExtended: boolean } {
  const count = now.owed === '0' ? before.pending.length : Math.max(0, now.paidCount - before.paidCount);
  const [was, is] = [before.pending[0], now.pending[0]];
  return {
    fell: before.owed === null || now.owed === null ? null : add(before.owed, negated(now.owed)),
    cleared: before.pending.slice(0, count),
    isExtended: count === 0 && !!was && !!is && Date.parse(is.dueTime) > Date.parse(was.dueTime),
  };
}

/** `exact` if the loan has moved by just this payment, and `possible` if it may have, with late charges or other money. */
function fit(
  { before, amount, asked, isExtension, beganAt }: Payment,
  now: LoanState,
  time: number,
): 'exact' | 'possible' | undefined {
  if (!before) return undefined;
  const { fell, cleared, isExtended } = compareLoans(before, now);
  if (isExtension) return isExtended ? 'exact' : undefined;
  // An extension also lowers the balance, by the late charges that it clears.
  if (isExtended) return undefined;
  if (fell === null) return now.owed === '0' && before.owed === null ? 'possible' : undefined;
  if (!isMore(fell, '0') && cleared.length === 0) return undefined;
  const isOverdue = before.isOverdue || now.isOverdue;
  // A cleared instalment may have grown first, and then took more than this payment.
  const settledFor = add(now.paidTotal, negated(before.paidTotal)) ?? '0';
  const mayHaveGrown = isOverdue && time - beganAt > freshMs && isMore(settledFor, amount);
  // Other instalments may have grown since, which hides part of the fall.
  const clearedSum =
    isOverdue && !isMore(fell, amount) ? sumMoney(cleared.map((period) => period.amount)) : null;
  if (!mayHaveGrown && [amount, asked].some((one) => isEqual(fell, one) || isEqual(clearedSum, one)))
    return 'exact';
  // The balance stops at zero, so it can fall by less than was paid.
  return isOverdue || isMore(fell, asked) || now.owed === '0' ? 'possible' : undefined;
}

function hasMoved(before: LoanState, now: LoanState): boolean {
  const { fell, cleared, isExtended } = compareLoans(before, now);
  return isExtended || cleared.length > 0 || (fell === null ? now.owed === '0' : isMore(fell, '0'));
}

/** Completes a receipt with what the loan shows. It names the instalments only if this payment alone can have paid them. */
function withAftermath(payment: Payment, receipt: Receipt, now: LoanState): Payment {
  const cleared =
    payment.before && receipt.fellBy === undefined && fit(payment, now, receipt.recordedAt) === 'exact'
      ? compareLoans(payment.before, now).cleared
      : [];
  const [next] = now.pending;
  const paidFor = cleared.map(({ periodNo }) => periodNo).filter(Boolean);
  const after = { paidFor, owed: now.owed, nextAmount: next?.amount ?? null, nextDue: next?.dueTime ?? '' };
  return unwatched({ ...payment, receipt: { ...receipt, after } });
}

function applyStatus(payment: Payment, { says, time, pendingMs }: Look): Payment {
  const said = says.get(payment.id);
  if (!said) return payment;
  if (said.status === 'paid') {
    const receipt = { recordedAt: time, isMethodKnown: true, ...(said.paidAt && { paidAt: said.paidAt }) };
    return nextPayment(payment, { type: 'paid', receipt, amount: said.amount });
  }
  // Lenders call a bill that has lapsed or was replaced "failed" too.
  if (said.status === 'failed')
    return payment.status === 'processing'
      ? nextPayment(payment, { type: 'failed' })
      : unwatched(nextPayment({ ...payment, expiresAt: 0 }, { type: 'unpaidAt', time }));
  return payment.status === 'processing'
    ? nextPayment(payment, { type: 'accepted', until: payment.beganAt + pendingMs })
    : payment;
}

/** The others that could be paid at the same time as this one, each measured from the same loan. */
const listRivals = (payment: Payment, all: Payment[]): Payment[] =>
  all
    .filter((one) => one !== payment && isPayable(one, payment.beganAt))
    .map((one) => ({ ...one, before: one.before ?? payment.before }));

/** Whether other money may have made the very fall that this payment would. */
function mayBeOtherMoney(payment: Payment, all: Payment[], now: LoanState, time: number): boolean {
  const { isExtension, isUnshown, hasOtherPayer, kind, expiresAt } = payment;
  if (isExtension) return false;
  // Once a card charge's hold has ended, the borrower is free to pay in another way.
  const isPastHold = kind === 'card' && time >= expiresAt;
  // Without the earlier bills, which the borrower has exchanged for this one.
  const others = all.filter((one, index) => one.kind !== kind || index > all.indexOf(payment));
  const mayBeAnother = listRivals(payment, others).some((one) => fit(one, now, time) === 'possible');
  return isUnshown || hasOtherPayer || isPastHold || mayBeAnother;
}

/** The payment that the loan's change belongs to, now paid. One that was sent comes first, and then the newest. */
function credit(payments: Payment[], now: LoanState, time: number): Payment | undefined {
  const ranked = payments
    .filter(({ isWatched }) => isWatched)
    .toReversed()
    .toSorted((a, b) => Number(b.status === 'processing') - Number(a.status === 'processing'));
  const fits = (one: Payment): boolean => fit(one, now, time) === 'exact';
  const exact = ranked.filter((one) => fits(one) && !mayBeOtherMoney(one, payments, now, time));
  const payment = exact[0] ?? ranked.find((one) => fit(one, now, time));
  if (!payment?.before) return undefined;
  const hasRival = listRivals(payment, payments).some(fits);
  const isMethodKnown = exact.length > 0 && !hasRival && isPayable(payment, time);
  const { fell } = compareLoans(payment.before, now);
  const fellBy = exact.length === 0 ? { fellBy: fell && isMore(fell, '0') ? fell : '' } : {};
  return nextPayment(payment, { type: 'paid', receipt: { recordedAt: time, isMethodKnown, ...fellBy } });
}

/** One loan's payments, oldest first, after a look at the lender. */
export function reconcile(earlier: Payment[], look: Look): Payment[] {
  const { loan, says, time } = look;
  let payments = earlier.map((one) => applyStatus(one, look));

  // A payment that the lender has confirmed explains the loan's change before any other can.
  const isAwaitingLists = payments.some(({ status, isWatched }) => status === 'paid' && isWatched);
  const undecided = payments.filter(({ id }) => !says.has(id));
  const credited = loan && !isAwaitingLists ? credit(undecided, loan, time) : undefined;
  if (credited) payments = payments.map((one) => (one.id === credited.id ? credited : one));
  const isPaidNow = payments.some(
    ({ status }, index) => status === 'paid' && earlier[index]?.status !== 'paid',
  );

  return payments.map((one) => {
    const { receipt, before } = one;
    if (receipt) {
      if (!one.isWatched) return one;
      if (loan && (before ? hasMoved(before, loan) : loan.owed === '0'))
        return withAftermath(one, receipt, loan);
      // The lender's lists may lag, but not for this long.
      return time - receipt.recordedAt > look.pendingMs || !before ? unwatched(one) : one;
    }
    const isDecided = !!loan || says.has(one.id) || !one.isWatched;
    const aged = isDecided ? nextPayment(one, { type: 'unpaidAt', time }) : one;
    const next = isPaidNow ? nextPayment(aged, { type: 'replaced' }) : aged;
    // Next month's instalment may be the same amount, and must not be taken for one of these.
    if (isPaidNow && !says.has(one.id) && next.status !== 'processing') return unwatched(next);
    return loan && next.isWatched ? { ...next, before: loan } : next;
  });
}
