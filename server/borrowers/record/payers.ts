// Without `user-info` each token has a record of its own. So a note for each loan names the record that began its latest
// payment, and no record takes another's money for its own. The launch parameters that find the note are unverified,
// so it can only make a receipt claim less.
import { readJson, writeJson, type Bucket } from '../../base/storage/bucket';
import { claimedOwner, digestParts, keyIn } from '../ledger/describeWrite';
import { isSameLoan, type LoanIds } from './loanState';
import type { Payment } from './payment';
import { readRecord, type Visit } from './records';

export const payerGroup = 'payers';

function findKey({ caller, owner }: Visit, { orderId, productId }: LoanIds): string | undefined {
  const claimed = owner.verifiedId ? undefined : claimedOwner(caller);
  return claimed && keyIn(payerGroup, digestParts([caller.market, claimed], orderId || { productId }));
}

/** The key of the record that began the loan's latest payment, if that is another token's. */
export async function findOtherPayer(
  bucket: Bucket,
  visit: Visit,
  loan: LoanIds,
): Promise<string | undefined> {
  const key = findKey(visit, loan);
  const note = key ? await readJson<{ record: string }>(bucket, key) : undefined;
  return note?.record === visit.owner.key ? undefined : note?.record;
}

/** Notes who begins this payment, and marks it if the token before has left one that can still be paid. */
export async function notePayer(bucket: Bucket, visit: Visit, payment: Payment): Promise<Payment> {
  const [key, other] = [findKey(visit, payment), await findOtherPayer(bucket, visit, payment)];
  if (key) await writeJson(bucket, key, { record: visit.owner.key });
  const left = other ? (await readRecord(bucket, { key: other })).payments : [];
  const hasRival = left.some(
    (one) => isSameLoan(one, payment) && one.isWatched && !one.receipt && one.expiresAt > Date.now(),
  );
  return hasRival ? { ...payment, hasOtherPayer: true } : payment;
}
