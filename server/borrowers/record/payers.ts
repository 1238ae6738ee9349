// Without `user-info` each token has a record of its own. So a note for each loan names the records whose payments may
// still arrive, and no record takes another's money for its own. The launch parameters that find the note are
// unverified, so it can only make a receipt claim less.
import { readJson, writeJson, type Bucket } from '../../base/storage/bucket';
import { claimedOwner, digestParts, keyIn } from '../ledger/describeWrite';
import { isSameLoan, type LoanIds } from './loanState';
import { isPayable, type Payment } from './payment';
import { readRecord, type Visit } from './records';

export const payerGroup = 'payers';
/** Each costs a read of its record, under the lock. */
const maxRivals = 5;

function findKey({ caller, owner }: Visit, { orderId, productId }: LoanIds): string | undefined {
  const claimed = owner.verifiedId ? undefined : claimedOwner(caller);
  return claimed && keyIn(payerGroup, digestParts([caller.market, claimed], orderId || { productId }));
}

/** The keys of the records, the latest first. */
async function readPayers(bucket: Bucket, key: string | undefined): Promise<string[]> {
  const note = key ? await readJson<{ records: string[] }>(bucket, key) : undefined;
  return note?.records ?? [];
}

/** Whether another token began the loan's latest payment. */
export async function hasLaterPayer(bucket: Bucket, visit: Visit, loan: LoanIds): Promise<boolean> {
  const [latest = visit.owner.key] = await readPayers(bucket, findKey(visit, loan));
  return latest !== visit.owner.key;
}

/** Notes who begins this payment, and marks it if another token has left one that can still be paid. */
export async function notePayer(bucket: Bucket, visit: Visit, payment: Payment): Promise<Payment> {
  const key = findKey(visit, payment);
  if (!key) return payment;
  const others = (await readPayers(bucket, key)).filter((other) => other !== visit.owner.key);
  const rivals: string[] = [];
  for (const other of others.slice(0, maxRivals)) {
    const { payments } = await readRecord(bucket, { key: other });
    if (payments.some((one) => isSameLoan(one, payment) && isPayable(one, Date.now()))) rivals.push(other);
  }
  await writeJson(bucket, key, { records: [visit.owner.key, ...rivals] });
  return rivals.length > 0 ? { ...payment, hasOtherPayer: true } : payment;
}
