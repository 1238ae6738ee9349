import { createHash } from 'node:crypto';
import { stringify } from 'lossless-json';
import type { Call } from './encodeRequest';
import type { Limits } from './limits';
import { failure, type Outcome } from './outcome';
import { Upload } from './readPayload';

interface Entry {
  payload: string;
  outcome: Promise<Outcome>;
  expires: number;
  bytes: number;
}

export type SendOnce = (call: Call, key: string, send: () => Promise<Outcome>) => Promise<Outcome>;

/** A write as digests: of its key, of its payload and, for a payment, of its borrower and loan. */
export interface Write {
  id: string;
  payload: string;
  loan: string | undefined;
}

/** Asks the other servers before a write is sent. */
export type SharedKeys = (write: Write, send: () => Promise<Outcome>) => Promise<Outcome>;

export const keyReused: Outcome = {
  ...failure('layar.key-reused', 'This Idempotency-Key was used with another payload.'),
  wasNotSent: true,
};
export const heldInDoubt: Outcome = {
  ...failure(
    'layar.outcome-unknown',
    'The outcome of an earlier call for this loan is unknown, so this one was not sent.',
    409,
  ),
  wasNotSent: true,
};

const digest = (content: string | Buffer): string => createHash('sha256').update(content).digest('base64');

function fingerprint({ payload }: Call): string {
  return digest(
    stringify(
      Object.entries(payload).map(([name, value]) => [
        name,
        value instanceof Upload ? digest(value.bytes) : value,
      ]),
    ) ?? '',
  );
}

/** Makes a write happen once. It holds digests, and no token or payload. */
export function createLedger(limits: Limits, shared: SharedKeys = (_, send) => send()): SendOnce {
  // Both in the order of their expiry, oldest first.
  const byKey = new Map<string, Entry>();
  /** Payments in flight or of unknown outcome, by borrower and loan. */
  const unsettled = new Map<string, Entry & { isInDoubt?: true }>();
  let heldBytes = 0;

  function forget(id: string): void {
    heldBytes -= byKey.get(id)?.bytes ?? 0;
    byKey.delete(id);
  }

  function prune(): void {
    for (const [id, entry] of byKey) {
      if (entry.expires > Date.now() && byKey.size < limits.keys && heldBytes < limits.keyBytes) break;
      forget(id);
    }
    for (const [id, entry] of unsettled) {
      if (entry.expires > Date.now() && unsettled.size < limits.keys) break;
      unsettled.delete(id);
    }
  }

  return async (call, key, send) => {
    prune();
    const { name, endpoint } = call.wiring;
    const borrower = [call.market, call.launch.token];
    const id = digest(JSON.stringify([borrower, name, key]));
    const payload = name + fingerprint(call);
    const earlier = byKey.get(id);
    if (earlier) return earlier.payload === payload ? earlier.outcome : keyReused;

    // A new key is no proof of a new wish: the phone may have lost the old one, or the borrower tapped again in doubt.
    const loan =
      endpoint.movesMoneyFor &&
      digest(JSON.stringify([borrower, endpoint.movesMoneyFor, call.payload[endpoint.movesMoneyFor]]));
    const rival = loan ? unsettled.get(loan) : undefined;
    if (rival && (rival.isInDoubt || rival.payload !== payload)) {
      return heldInDoubt;
    }

    const entry: Entry = {
      payload,
      outcome: rival?.outcome ?? shared({ id, payload, loan }, send),
      expires: Date.now() + limits.keyLifeMs,
      bytes: 0,
    };
    byKey.set(id, entry);
    if (loan && !rival) unsettled.set(loan, { ...entry, expires: Date.now() + limits.doubtMs });
    const outcome = await entry.outcome;
    if (outcome.wasNotSent) forget(id);
    else if (byKey.get(id) === entry) heldBytes += entry.bytes = outcome.body.length;
    if (loan && !rival) {
      unsettled.delete(loan);
      if (outcome.code === 'layar.outcome-unknown' && !outcome.wasNotSent)
        unsettled.set(loan, { ...entry, isInDoubt: true, expires: Date.now() + limits.doubtMs });
    }
    return outcome;
  };
}
