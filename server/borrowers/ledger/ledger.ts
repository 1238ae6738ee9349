// What the gateway remembers: each write, so that it happens once, and each payment, so that its fate is known.
import { dayMs } from '../../../client/format/zones';
import type { RecordEvent } from '../../../schemas/api';
import { confirmsLoan } from '../../../schemas/endpoints/record';
import { type JsonObject } from '../../../schemas/values';
import { isSuccess } from '../../../schemas/values/envelope';
import type { Launch } from '../../../schemas/values/launch';
import type { RecordBucket, Retentions } from '../../base/storage/bucket';
import type { Decoded } from '../../lender/gateway/decodeReply';
import type { Call } from '../../lender/gateway/encodeRequest';
import type { Caller, WriteLedger } from '../../lender/gateway/lenderClient';
import type { Limits } from '../../lender/gateway/limits';
import { readEnvelope, failure, relay, type Outcome } from '../../lender/gateway/outcome';
import { acceptanceGroups, drawPages, readAcceptance, sendAcceptance } from '../record/acceptances';
import { answers } from '../record/answers';
import { forgetRecord } from '../record/forget';
import { createOutbox, eventGroup, type NewEvent } from '../record/outbox';
import { payerGroup } from '../record/payers';
import { createOwners, type Books, type Visit } from '../record/records';
import { paymentStep, sendPayment } from '../record/sendPayment';
import type { Told } from './claim';
import { describeWrite, digestParts, groupFor, keyIn } from './describeWrite';
import { findEntry, saveEntry } from './entries';
import { away, createWrites, type Sent } from './writes';

export interface Ledger extends WriteLedger {
  /** Resolves when the payments now in flight have been answered. */
  paymentsAnswered(): Promise<unknown>;
  /** Gives an event to the project's `onRecord`. */
  emit(event: NewEvent): Promise<void>;
  /** Notes that a borrower has opened a document or, without `isNew`, says whether they have. */
  opened(launch: Launch, document: string, isNew?: boolean): Promise<boolean>;
}

export interface Listeners extends Pick<Books, 'onPayment'> {
  onRecord?: ((event: RecordEvent) => unknown) | undefined;
  isMock?: boolean;
}

/** Payments go by age alone, so that no flood of other writes can push one out. */
export const retentions = ({ keyLifeMs, keys, keyBytes, recordLifeMs }: Limits): Retentions => ({
  'payment-keys': { ms: keyLifeMs },
  'write-keys': { ms: keyLifeMs, count: keys, bytes: keyBytes, isHasty: true },
  ...Object.fromEntries(
    ['borrowers', eventGroup, ...acceptanceGroups].map((group) => [group, { ms: recordLifeMs }]),
  ),
  // Longer than a bill can be open, and then looked for.
  [payerGroup]: { ms: 40 * dayMs },
  pages: { ms: recordLifeMs + 366 * dayMs },
});

type Keeper = (visit: Visit, entry: string, send: () => Promise<Decoded>) => Promise<Sent>;

/** A page also gets what it needs to say that it has shown the answer. */
function forPage({ ack, payment, state, ...outcome }: Told, { page }: Caller): Outcome {
  if (!page || !(ack || payment) || !outcome.contentType.includes('json')) return outcome;
  // On a screen that shows receipts, only the receipt ends the hold.
  const extras = { payment, ack: page === 'payment' && payment && state === 'unheard' ? undefined : ack };
  return {
    ...outcome,
    body: JSON.stringify({ ...readEnvelope(outcome), ...extras }),
  };
}

/** Takes over `storage`, and closes it. */
export function createLedger(
  storage: RecordBucket,
  limits: Limits,
  warn: (message: string) => void = () => {},
  { onRecord, onPayment, isMock = false }: Listeners = {},
): Ledger {
  async function deliver(event: NewEvent & { time: string }): Promise<unknown> {
    const stored = event.type === 'acceptance' && (await readAcceptance(storage, event.id));
    // One that has been erased meanwhile is not told.
    if (stored === undefined) return undefined;
    const acceptance = stored && { ...stored, pages: await drawPages(storage, stored) };
    return onRecord?.({ ...event, isMock, ...(acceptance && { acceptance }) });
  }
  const writes = createWrites(storage, limits, warn);
  const owners = createOwners();
  const outbox = createOutbox(storage, onRecord && { deliver, warn, retryMs: limits.heartbeatMs });
  const books: Books = { storage, limits, owners, outbox, onPayment };

  /** What keeps the record of a write, if it has one. It is written before the call leaves. */
  function findKeeper(call: Call, caller: Caller): Keeper | undefined {
    const step = paymentStep(call);
    if (step) return (visit, entry, send) => sendPayment(visit, step, call, entry, send);
    if (caller.drawShown || call.binding.name === confirmsLoan)
      return (visit, _, send) => sendAcceptance(visit, call, send);
    if (call.binding.name !== 'user-delete') return undefined;
    return async ({ owner }, _, send) => {
      const outcome = await send();
      return { outcome, save: async () => isSuccess(outcome.code) && forgetRecord(storage, owner.key) };
    };
  }

  return {
    async sendOnce(call, caller, send) {
      const keeper = findKeeper(call, caller);
      const identified =
        call.binding.endpoint.repeatable && !keeper ? undefined : await owners.identify(caller);
      // Nothing may go into the wrong record. A write that has no record can do without its owner.
      if (identified && 'code' in identified && keeper) return relay(identified);
      const owner = identified && 'key' in identified ? identified : undefined;
      const write = describeWrite(call, caller, owner?.verifiedId);

      async function sendRecorded(): Promise<Sent> {
        if (!keeper || !owner) return { outcome: await send() };
        let wasSent = false;
        const sendNoted = (): Promise<Decoded> => {
          wasSent = true;
          return send();
        };
        return keeper({ ...books, caller, owner }, write.key, sendNoted).catch((error: Error) => {
          if (wasSent) throw error;
          warn(`A write was refused, since it could not be recorded. ${error.message}`);
          return { outcome: away };
        });
      }
      const told = await writes.sendOnce(write, caller, sendRecorded);
      if (/^(logout|user-delete)$/.test(call.binding.name)) owners.forget(caller);
      return forPage(told, caller);
    },
    emit: (event) => outbox.add(storage, event),
    async opened({ token }, document, isNew) {
      const key = keyIn(groupFor(false), digestParts({ opened: document }, token));
      if (isNew) await saveEntry(storage, key, { payload: '', state: 'done' });
      return isNew ?? !!(await findEntry(storage, key, limits));
    },
    async answer(name, payload, caller) {
      try {
        return relay(await answers[name](payload as JsonObject, caller, books));
      } catch (error) {
        warn(`A borrower's record could not be read. ${(error as Error).message}`);
        return failure('layar.busy', "The borrower's record is away. Try again shortly.");
      }
    },
    signedOut: (caller) => owners.forget(caller),
    paymentsAnswered: () => writes.paymentsAnswered(),
    async close() {
      await writes.close();
      await outbox.close();
      await storage.close();
    },
  };
}
