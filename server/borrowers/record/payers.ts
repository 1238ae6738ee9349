// Without `user-info` each token has a record of its own. So a note for each loan names the record that began its latest
// payment, and the others do not take that money for theirs. The launch parameters that find it are unverified, so
// it can only make a receipt claim less.
import { readJson, writeJson, type Bucket } from '../../base/storage/bucket';
import { claimedOwner, digestParts, keyIn } from '../ledger/describeWrite';
import type { LoanIds } from './loanState';
import type { Visit } from './records';

export const payerGroup = 'payers';

function findKey({ caller, owner }: Visit, { orderId, productId }: LoanIds): string | undefined {
  const claimed = owner.verifiedId ? undefined : claimedOwner(caller);
  return claimed && keyIn(payerGroup, digestParts([caller.market, claimed], orderId || { productId }));
}

export async function notePayer(bucket: Bucket, visit: Visit, loan: LoanIds): Promise<void> {
  const key = findKey(visit, loan);
  if (key) await writeJson(bucket, key, { record: visit.owner.key });
}

/** Whether a payment of this loan has been begun under another token, since the last one under this. */
export async function hasOtherPayer(visit: Visit, loan: LoanIds): Promise<boolean> {
  const key = findKey(visit, loan);
  const note = key && (await readJson<{ record: string }>(visit.storage, key));
  return !!note && note.record !== visit.owner.key;
}
