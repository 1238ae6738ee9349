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
export function createLedger(limits: Limits, now: () => number = Date.now): SendOnce {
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
      if (entry.expires > now() && byKey.size < limits.keys && heldBytes < limits.keyBytes) break;
      forget(id);
    }
    for (const [id, entry] of unsettled) {
      if (entry.expires > now() && unsettled.size < limits.keys) break;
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
    if (earlier)
      return earlier.payload === payload
        ? earlier.outcome
        : failure('layar.key-reused', 'This Idempotency-Key was used with another payload.');

    // A new key is no proof of a new wish: the phone may have lost the old one, or the borrower tapped again in doubt.
    const loan =
      endpoint.movesMoneyFor &&
      digest(JSON.stringify([borrower, endpoint.movesMoneyFor, call.payload[endpoint.movesMoneyFor]]));
    const rival = loan ? unsettled.get(loan) : undefined;
    if (rival && (rival.isInDoubt || rival.payload !== payload)) {
      return failure(
        'layar.outcome-unknown',
        'The outcome of an earlier call for this loan is unknown, so this one was not sent.',
        409,
      );
    }

    const entry: Entry = {
      payload,
      outcome: rival?.outcome ?? send(),
      expires: now() + limits.keyLifeMs,
      bytes: 0,
    };
    byKey.set(id, entry);
    if (loan && !rival) unsettled.set(loan, { ...entry, expires: now() + limits.doubtMs });
    const outcome = await entry.outcome;
    if (outcome.wasNotSent) forget(id);
    else if (byKey.get(id) === entry) heldBytes += entry.bytes = outcome.body.length;
    if (loan && !rival) {
      unsettled.delete(loan);
      if (outcome.code === 'layar.outcome-unknown')
        unsettled.set(loan, { ...entry, isInDoubt: true, expires: now() + limits.doubtMs });
    }
    return outcome;
  };
}
