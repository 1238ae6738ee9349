// Asks the lender what became of a loan's open payments, and records it. Only a borrower's own call can, since no token is stored.
import { isDeepStrictEqual } from 'node:util';
import { asObject, asText } from '../../../schemas/values';
import { isSuccess, type Envelope } from '../../../schemas/values/envelope';
import type { Bucket } from '../../base/storage/bucket';
import type { Caller } from '../../lender/gateway/lenderClient';
import { isInFlight, readEntry, saveEntry, type EntryState } from '../ledger/entries';
import { isSameLoan, readLoan, type LoanIds, type LoanState } from './loanState';
import { hasLaterPayer } from './payers';
import { isOpen, type Payment } from './payment';
import { reconcile, type LenderSays } from './reconcile';
import { nextReceiptTime, readRecord, updateRecord, type BorrowerRecord, type Visit } from './records';

export interface Looked {
  record: BorrowerRecord;
  /** The loan as of that version of the record, if the lender showed it. */
  loan?: LoanState | undefined;
  signedOut?: Envelope | undefined;
}

const maxAsked = 5;

/** Some lenders give each bill the same number. It then says nothing of any but the first that was paid. */
function askable(payments: Payment[]): Payment[] {
  const lastFor = ({ reference }: Payment): Payment | undefined =>
    payments.find((one) => one.reference === reference && one.receipt) ??
    payments.findLast((one) => one.reference === reference);
  return payments.filter((one) => one.isWatched && !one.receipt && one.reference && lastFor(one) === one);
}

async function askStatus(caller: Caller, { orderId, reference }: Payment): Promise<LenderSays> {
  const reply = await caller.ask('payment-status', { ...(orderId && { orderId }), reference });
  const { status, amount, paidAt } = asObject(reply.data);
  if (!isSuccess(reply.code)) return { status: 'silent' };
  if (status !== 'paid') return { status: status === 'failed' ? status : 'pending' };
  const paid = asText(amount);
  return { status, ...(Number(paid) > 0 && { amount: paid }), ...(paidAt && { paidAt: asText(paidAt) }) };
}

/** A payment that was being processed holds its loan for as long as its record says. */
async function followInLedger(bucket: Bucket, was: Payment | undefined, is: Payment): Promise<void> {
  if (was?.status !== 'processing' || (is.status === was.status && is.expiresAt === was.expiresAt)) return;
  const states: Partial<Record<Payment['status'], EntryState>> = { paid: 'unheard', processing: 'pending' };
  const entry = await readEntry(bucket, is.entry);
  if (entry) await saveEntry(bucket, is.entry, { ...entry, state: states[is.status] ?? 'done' });
}

/** Adds what the store knows of whether money that arrives is this payment's. */
async function withDoubts(visit: Visit, payment: Payment): Promise<Payment> {
  if (!payment.isWatched || payment.receipt) return payment;
  const isShown = payment.isUnshown && (await readEntry(visit.storage, payment.entry))?.state === 'done';
  return {
    ...payment,
    ...(isShown && { isUnshown: false }),
    ...((await hasLaterPayer(visit.storage, visit, payment)) && { hasOtherPayer: true }),
  };
}

/** With `needsLoan`, the loan is read even if no payment is open, as the starting point of a new one. */
export async function lookAtLoan(visit: Visit, asked: LoanIds, needsLoan = false): Promise<Looked> {
  const { storage, limits, caller, owner } = visit;
  const record = await readRecord(storage, owner);
  const newest = record.payments.findLast((one) => isSameLoan(one, asked) && (one.isWatched || isOpen(one)));
  if (!newest && !needsLoan) return { record };
  const ids = {
    orderId: asked.orderId || (newest?.orderId ?? ''),
    productId: asked.productId || (newest?.productId ?? ''),
  };
  const payments = record.payments.filter((one) => isSameLoan(one, ids));

  // While a call is in flight, its own answer will say more than the loan can.
  for (const { status, entry } of payments) {
    const found = status === 'processing' && (await readEntry(storage, entry));
    if (found && isInFlight(found, limits)) return { record };
  }

  // The loan is read first. Read after a status of "pending", it could already show that very payment.
  let read =
    needsLoan || payments.some(({ isWatched }) => isWatched) ? await readLoan(caller, ids) : undefined;
  if (read && 'code' in read && read.code === 'layar.signed-out') return { record, signedOut: read };
  const toAsk = caller.canAsk('payment-status') ? askable(payments).slice(-maxAsked) : [];
  const says = new Map(
    await Promise.all(toAsk.map(async (one) => [one.id, await askStatus(caller, one)] as const)),
  );
  const hasNews = [...says.values()].some(({ status }) => status === 'paid');
  if (hasNews || (needsLoan && read && 'code' in read)) read = await readLoan(caller, ids);
  const loan = read && !('code' in read) ? read : undefined;

  const after = reconcile(await Promise.all(payments.map((one) => withDoubts(visit, one))), {
    loan,
    says,
    time: nextReceiptTime(record),
    pendingMs: limits.keyLifeMs,
  });
  if (isDeepStrictEqual(after, payments)) return { record, loan };
  let isStale = false;
  const updated = await updateRecord(visit, async (current, bucket) => {
    isStale = current.version !== record.version;
    if (isStale) return undefined;
    for (const [index, one] of after.entries()) await followInLedger(bucket, payments[index], one);
    return {
      ...current,
      payments: current.payments.map((one) => after.find(({ id }) => id === one.id) ?? one),
    };
  });
  return { record: updated, loan: isStale ? undefined : loan };
}
