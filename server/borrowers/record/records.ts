// One document for each borrower, so that a payment costs the same however many others are on record.
import { LRUCache } from 'lru-cache';
import { asObject, asText, type JsonObject } from '../../../schemas/values';
import { isSuccess, type Envelope } from '../../../schemas/values/envelope';
import type { Launch } from '../../../schemas/values/launch';
import { readJson, writeJson, type Bucket, type RecordBucket } from '../../base/storage/bucket';
import type { Caller } from '../../lender/gateway/lenderClient';
import type { Limits } from '../../lender/gateway/limits';
import { digestParts, keyIn } from '../ledger/describeWrite';
import type { LoanIds } from './loanState';
import type { Outbox } from './outbox';
import { isOpen, type Payment } from './payment';
import { viewPayment } from './views';

/** Finds an acceptance, and says what the lender made of it. */
export interface AcceptanceNote extends LoanIds {
  id: string;
  time: number;
  isLoan: boolean;
  outcome: 'unknown' | 'accepted' | 'refused';
  titles: string[];
}

export interface BorrowerRecord {
  /** Rises with each change, so that what was read from the lender meanwhile can be told to be stale. */
  version: number;
  /** Oldest first. */
  payments: Payment[];
  acceptances?: AcceptanceNote[];
  isForgotten?: true;
  /** For the lender's own searches. A token is never among them. */
  owner?: Omit<Owner, 'key'>;
}

/** Whose record a call belongs to. */
export interface Owner {
  key: string;
  /** The lender's own name for them. Without one the record belongs to the token. */
  verifiedId: string | undefined;
  /** The launch parameter `userId`. */
  claimedId: string | undefined;
  market: string;
}

/** What keeps the records. */
export interface Books {
  storage: RecordBucket;
  limits: Limits;
  owners: Owners;
  outbox: Outbox;
  onPayment?: ((launch: Launch, market: string, step: 'begun' | 'paid') => void) | undefined;
}

/** One borrower's call. */
export interface Visit extends Books {
  caller: Caller;
  owner: Owner;
}

/** Beyond these the oldest go. Unpaid ones are bills and tries that came to nothing. */
const kept = { paid: 1000, unpaid: 20 };

export const readRecord = async (bucket: Bucket, { key }: Pick<Owner, 'key'>): Promise<BorrowerRecord> =>
  (await readJson<BorrowerRecord>(bucket, key)) ?? { version: 0, payments: [] };

function trimmed(payments: Payment[]): Payment[] {
  const paid = payments.filter(({ receipt }) => receipt).slice(-kept.paid);
  const unpaid = payments.filter(({ receipt }) => !receipt).slice(-kept.unpaid);
  return payments.filter((one) => one.status === 'processing' || paid.includes(one) || unpaid.includes(one));
}

/** Changes a record under its lock. `change` gives undefined to leave it. Resolves to the record as it then is. */
export async function updateRecord(
  { storage, outbox, onPayment, caller, owner: { key, ...owner } }: Visit,
  change: (
    record: BorrowerRecord,
    bucket: Bucket,
  ) => Promise<BorrowerRecord | undefined> | BorrowerRecord | undefined,
): Promise<BorrowerRecord> {
  const steps: ('begun' | 'paid')[] = [];
  const updated = await storage.locked(
    async (bucket) => {
      const record = await readRecord(bucket, { key });
      const changed = await change(record, bucket);
      if (!changed) return record;
      const before = new Map(record.payments.map(({ id, status }) => [id, status]));
      for (const payment of changed.payments.filter(({ id, status }) => before.get(id) !== status)) {
        if (!before.has(payment.id)) steps.push('begun');
        if (payment.status === 'paid') steps.push('paid');
        // The event goes first: twice is better than never.
        if (!isOpen(payment))
          await outbox.add(bucket, {
            id: `${payment.id}-${payment.status}`,
            type: 'payment',
            ...describeOwner(owner),
            payment: viewPayment(payment),
          });
      }
      const next = { ...changed, owner, version: record.version + 1, payments: trimmed(changed.payments) };
      await writeJson(bucket, key, next);
      return next;
    },
    [key],
  );
  for (const step of steps) onPayment?.(caller.launch, caller.market, step);
  return updated;
}

export const describeOwner = ({ market, verifiedId, claimedId }: Omit<Owner, 'key'>): JsonObject => ({
  market,
  borrower: { userId: verifiedId ?? null, claimedUserId: claimedId ?? null },
});

export const withPayment = (
  record: BorrowerRecord,
  id: string,
  change: (payment: Payment) => Payment,
): BorrowerRecord => ({
  ...record,
  payments: record.payments.map((one) => (one.id === id ? change(one) : one)),
});

/** Later than every receipt so far, even where servers' clocks differ. */
export const nextReceiptTime = ({ payments }: BorrowerRecord): number =>
  Math.max(Date.now(), ...payments.map(({ receipt }) => (receipt?.recordedAt ?? 0) + 1));

export const ownerKey = (market: string, owner: { verifiedId: string } | string | undefined): string =>
  keyIn('borrowers', digestParts([market, owner]));

export interface Owners {
  /** Asks `user-info`, once for each token. Gives the lender's failure if that does not answer. */
  identify(caller: Caller): Promise<Owner | Envelope>;
  /** Without asking. */
  knownId(caller: Caller): string | undefined;
  forget(caller: Caller): void;
}

export function createOwners(): Owners {
  // With `max` it would take all of its room at once, and every walk of a journey makes one.
  const ids = new LRUCache<string, string>({
    maxSize: 100_000,
    sizeCalculation: () => 1,
    ttl: 12 * 3_600_000,
  });
  const asking = new Map<string, Promise<Envelope>>();
  const tokenKey = ({ market, launch }: Caller): string => ownerKey(market, launch.token);

  return {
    async identify(caller) {
      const key = tokenKey(caller);
      if (!ids.has(key) && caller.launch.token && caller.canAsk('user-info')) {
        const asked = asking.get(key) ?? caller.ask('user-info', {}).finally(() => asking.delete(key));
        asking.set(key, asked);
        const reply = await asked;
        if (!isSuccess(reply.code)) return reply;
        // A lender that answers 0 for everyone must not give them all one record.
        ids.set(key, asText(asObject(reply.data).userId).replace(/^(0+|null|undefined)$/, ''));
      }
      const verifiedId = ids.get(key) || undefined;
      return {
        key: verifiedId ? ownerKey(caller.market, { verifiedId }) : key,
        verifiedId,
        claimedId: caller.launch.userId,
        market: caller.market,
      };
    },
    knownId: (caller) => ids.get(tokenKey(caller)) || undefined,
    forget: (caller) => void ids.delete(tokenKey(caller)),
  };
}
