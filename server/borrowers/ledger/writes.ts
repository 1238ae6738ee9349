// The one policy that makes a write happen once, whatever storage is under it.
import { randomUUID } from 'node:crypto';
import { setTimeout as pause } from 'node:timers/promises';
import { isSuccess } from '../../../schemas/values/envelope';
import type { Bucket, RecordBucket } from '../../base/storage/bucket';
import type { Decoded } from '../../lender/gateway/decodeReply';
import type { Caller } from '../../lender/gateway/lenderClient';
import type { Limits } from '../../lender/gateway/limits';
import { lateFailure, notSent } from '../../lender/gateway/outcome';
import { claim, keyReused, type Told } from './claim';
import type { Write } from './describeWrite';
import { isInFlight, isPaymentKey, readEntry, saveEntry, type EntryState, type FoundEntry } from './entries';
import { createRecorder, withHeartbeat } from './recorder';

export interface Sent {
  outcome: Decoded;
  /** Where the payment's record knows better than the answer's code what the write holds. */
  state?: EntryState | undefined;
  payment?: string;
  /** Saves what else is to be kept of it. It is tried until it works. */
  save?(): Promise<unknown>;
}

export interface Writes {
  sendOnce(write: Write, caller: Caller, send: () => Promise<Sent>): Promise<Told>;
  /** Resolves when the payments now in flight have been answered. */
  paymentsAnswered(): Promise<unknown>;
  /** Waits for the writes in flight, and records them. */
  close(): Promise<void>;
}

export const away = notSent(
  'layar.busy',
  'The ledger is away, so nothing was sent now. Try again with the same key.',
);
const withdrawn = notSent('layar.unreachable', 'The call could not be sent.');
const lost = lateFailure(
  'write',
  'layar.unreachable',
  'The server that sent this call did not record its answer.',
);

/** Ends a hold whose answer the borrower has been shown. A payment in doubt stays held whatever they were told. */
export async function markHeard(bucket: Bucket, key: string, limits: Limits): Promise<void> {
  const entry = await readEntry(bucket, key);
  if (!entry || entry.state === 'done' || isInFlight(entry, limits)) return;
  if (entry.state === 'unheard' || entry.state === 'uncollected' || !isPaymentKey(key))
    await saveEntry(bucket, key, { ...entry, state: 'done' });
}

function stateAfter({ outcome, state }: Sent, write: Write, caller: Caller): EntryState {
  // Without a record, nothing could end a pending payment's hold but time.
  const isInDoubt = outcome.code === 'layar.outcome-unknown' || (outcome.isPending && write.isPayment);
  const answered = isSuccess(outcome.code) && write.holds.length > 0 ? 'unheard' : 'done';
  const found = state ?? (isInDoubt ? 'unknown' : answered);
  // A program has heard what was delivered to it.
  const isHeard = !caller.page && caller.isAwaited();
  return isHeard && (found === 'unheard' || found === 'uncollected') ? 'done' : found;
}

export function createWrites(storage: RecordBucket, limits: Limits, warn: (message: string) => void): Writes {
  const recorder = createRecorder(warn);
  /** The writes that this server has yet to record, by key. It answers their repeats even with the storage away. */
  const open = new Map<string, { write: Write; told: Promise<Told> }>();
  const unrecorded = new Set<Promise<unknown>>();

  async function awaitAnswer(earlier: FoundEntry): Promise<Told> {
    let found: FoundEntry | undefined = earlier;
    try {
      while (found && isInFlight(found, limits)) {
        await pause(limits.heartbeatMs / 15);
        found = await readEntry(storage, earlier.key);
      }
    } catch {
      return lost;
    }
    if (!found?.answer) return found ? lost : withdrawn;
    return {
      ...found.answer,
      state: found.state,
      ...(isSuccess(found.answer.code) && found.state !== 'done' && { ack: found.key }),
    };
  }

  async function run(
    write: Write,
    caller: Caller,
    send: () => Promise<Sent>,
  ): Promise<{ told: Told; done?: Promise<void> | undefined }> {
    const locks = [write, ...write.holds].map(({ key }) => key);
    const { payload, isHarmless } = write;
    const sending = { payload, isHarmless, state: 'sending', claim: randomUUID() } as const;
    let mayBeEntered = false;
    const claimed = await storage
      .locked((bucket) => {
        mayBeEntered = true;
        return claim(bucket, write, sending, caller.page, limits);
      }, locks)
      .catch(
        (error: Error) =>
          void warn(`A write was refused, since it could not be entered in the ledger. ${error.message}`),
      );
    if (!claimed) {
      // A commit that timed out may still land, and would hold the loan for a payment that was never sent.
      const withdraw = (): Promise<void> =>
        storage.locked(async (bucket) => {
          if ((await readEntry(bucket, write.key))?.claim === sending.claim) await bucket.remove(write.key);
        }, locks);
      if (mayBeEntered) keep(recorder.record(withdraw).then(({ done }) => done));
      return { told: away };
    }
    if ('refusal' in claimed) return { told: claimed.refusal };
    if ('repeats' in claimed) return { told: await awaitAnswer(claimed.repeats) };

    const sent = await withHeartbeat(limits.heartbeatMs, () => saveEntry(storage, write.key, sending), send);
    const { outcome, payment } = sent;
    const { status, code, contentType, body, cookies } = outcome;
    const answer = {
      status,
      code,
      contentType,
      body: String(body),
      ...(cookies?.length && { cookies }),
      ...(payment && { payment }),
    };
    const state = stateAfter(sent, write, caller);
    const { done } = await recorder.record(async () => {
      await sent.save?.();
      if (outcome.hadNoEffect) await storage.remove(write.key);
      else await saveEntry(storage, write.key, { payload, isHarmless, state, answer });
    });
    const isToHear = isSuccess(code) && state !== 'done';
    return { told: { ...outcome, payment, state, ...(isToHear && { ack: write.key }) }, done };
  }

  function keep(recording: Promise<unknown>): void {
    const kept = recording.catch(() => {}).finally(() => unrecorded.delete(kept));
    unrecorded.add(kept);
  }

  function start(write: Write, caller: Caller, send: () => Promise<Sent>): Promise<Told> {
    const running = run(write, caller, send);
    const told = running.then((result) => result.told);
    open.set(write.key, { write, told });
    keep(running.then(({ done }) => done).finally(() => open.delete(write.key)));
    return told;
  }

  return {
    async sendOnce(write, caller, send) {
      const earlier = open.get(write.key);
      if (earlier && earlier.write.payload !== write.payload) return keyReused;
      const told = await (earlier?.told ?? start(write, caller, send));
      // If this fails, the hold only runs its full time.
      if (told.ack && isSuccess(told.code) && !caller.page && caller.isAwaited())
        await markHeard(storage, told.ack, limits).catch(() => {});
      return told;
    },
    paymentsAnswered: () =>
      Promise.allSettled([...open.values()].flatMap(({ write, told }) => (write.isPayment ? [told] : []))),
    async close() {
      recorder.close();
      while (unrecorded.size > 0) await Promise.all(unrecorded);
    },
  };
}
