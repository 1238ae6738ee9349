import { hash } from 'node:crypto';
import { stringify } from 'lossless-json';
import type { Call } from './encodeRequest';
import { keptAnswers } from './keptAnswers';
import type { Limits } from './limits';
import { failure, type Outcome } from './outcome';
import { Upload } from './readPayload';

interface Entry {
  payload: string;
  outcome: Promise<Outcome>;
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

/** 144 bits: no two collide, and a full table is smaller. */
const digest = (content: string | Buffer): string =>
  hash('sha256', content, 'buffer').toString('base64', 0, 18);

function fingerprint({ wiring, payload }: Call): string {
  const fields = Object.entries(payload).map(([name, value]) => [
    name,
    value instanceof Upload ? digest(value.bytes) : value,
  ]);
  return digest(stringify([wiring.name, fields]) ?? '');
}

/** Makes a write happen once. It holds digests, and no token or payload. */
export function createLedger(limits: Limits, shared: SharedKeys = (_, send) => send()): SendOnce {
  const inFlight = new Map<string, Entry>();
  const answers = keptAnswers(limits);
  /** Payments in flight or of unknown outcome, by borrower and loan. In the order of their expiry. */
  const unsettled = new Map<string, Entry & { expires: number; isInDoubt?: true }>();

  function prune(): void {
    for (const [loan, { expires }] of unsettled) {
      if (expires > Date.now() && unsettled.size < limits.keys) break;
      unsettled.delete(loan);
    }
  }

  return async (call, key, send) => {
    prune();
    const { name, endpoint } = call.wiring;
    const borrower = [call.market, call.launch.token];
    const id = digest(JSON.stringify([borrower, name, key]));
    const payload = fingerprint(call);
    const earlier = inFlight.get(id) ?? answers.get(id);
    if (earlier) return earlier.payload === payload ? earlier.outcome : keyReused;

    // A new key is no proof of a new wish: the phone may have lost the old one, or the borrower tapped again in doubt.
    const loan =
      endpoint.movesMoneyFor &&
      digest(JSON.stringify([borrower, endpoint.movesMoneyFor, call.payload[endpoint.movesMoneyFor]]));
    const rival = loan ? unsettled.get(loan) : undefined;
    if (rival && (rival.isInDoubt || rival.payload !== payload)) return heldInDoubt;

    const entry: Entry = { payload, outcome: rival?.outcome ?? shared({ id, payload, loan }, send) };
    inFlight.set(id, entry);
    if (loan && !rival) unsettled.set(loan, { ...entry, expires: Date.now() + limits.doubtMs });
    const outcome = await entry.outcome;
    inFlight.delete(id);
    if (!outcome.wasNotSent) answers.keep(id, { payload, outcome });
    if (loan && !rival) {
      unsettled.delete(loan);
      if (outcome.code === 'layar.outcome-unknown' && !outcome.wasNotSent)
        unsettled.set(loan, { ...entry, isInDoubt: true, expires: Date.now() + limits.doubtMs });
    }
    return outcome;
  };
}
