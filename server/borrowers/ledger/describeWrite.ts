// The keys under which a write is entered. They are digests: the ledger holds no token and no payload.
import { createHash, hash } from 'node:crypto';
import { stringify } from 'lossless-json';
import type { Call } from '../../lender/gateway/encodeRequest';
import type { Caller } from '../../lender/gateway/lenderClient';
import { Upload } from '../../lender/gateway/readPayload';

/** A place that names the latest write on one subject, such as a loan, by one owner. */
export interface Hold {
  key: string;
  /** Its owner is proven, so the write there may answer this one. Otherwise it can only hold this one back. */
  isTrusted: boolean;
  /** Its subject is the Idempotency-Key itself, so it holds even after the answer was heard. */
  isSameKey?: true;
}

export interface Write {
  key: string;
  payload: string;
  isPayment: boolean;
  /** A second one moves no money by itself, so a doubt about the first holds nothing. */
  isHarmless: boolean;
  holds: Hold[];
}

// Stored entries are found by these digests, so what goes into them must never change.
const shorten = (digest: Buffer): string => digest.toString('base64', 0, 18);
export const digestParts = (...parts: unknown[]): string =>
  shorten(hash('sha256', stringify(parts) ?? '', 'buffer'));

export const groupFor = (isPayment: boolean): string => (isPayment ? 'payment-keys' : 'write-keys');
/** In hex, since a file's name can't hold "/" and may not keep its case. */
export const keyIn = (group: string, id: string): string =>
  `${group}/${Buffer.from(id, 'base64').toString('hex')}`;

function withFileDigests(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withFileDigests);
  if (!(value instanceof Upload)) return value;
  return shorten(value.chunks.reduce((sum, chunk) => sum.update(chunk), createHash('sha256')).digest());
}

/** What names a borrower across tokens, if the app sent anything. Nothing has verified it. */
export function claimedOwner({ launch: { userId, deviceId } }: Caller): object | undefined {
  if (userId) return { userId };
  return deviceId ? { deviceId } : undefined;
}

/** `subject` is such as `['orderId', '7']`, and `verifiedId` is the lender's own name for the borrower. */
export function listHolds(
  caller: Caller,
  verifiedId: string | undefined,
  isPayment: boolean,
  subject: unknown[],
): Hold[] {
  const { token } = caller.launch;
  const claimed = claimedOwner(caller);
  const makeHold = (owner: unknown, isTrusted: boolean): Hold => ({
    key: keyIn(groupFor(isPayment), digestParts([caller.market, owner], ...subject)),
    isTrusted,
  });
  return [
    // All visitors without a token look alike.
    makeHold(token, !!token),
    ...(verifiedId ? [makeHold({ verifiedId }, true)] : []),
    ...(claimed ? [makeHold(claimed, false)] : []),
  ];
}

export function describeWrite(call: Call, caller: Caller, verifiedId: string | undefined): Write {
  const { name, endpoint } = call.binding;
  const { movesMoneyFor, onceFor, repeatable, paysElsewhere } = endpoint;
  const fields = Object.entries(call.payload).map(([field, value]) => [field, withFileDigests(value)]);
  const payload = digestParts(name, fields);
  const isPayment = !!movesMoneyFor;
  const makeKey = (owner: unknown, ...more: string[]): string =>
    keyIn(groupFor(isPayment), digestParts([call.market, owner], name, call.idempotencyKey, ...more));

  // All the payments for one loan hold each other, whatever their endpoint.
  const subject = movesMoneyFor
    ? [movesMoneyFor, call.payload[movesMoneyFor]]
    : [name, ...(onceFor?.map((field) => call.payload[field]) ?? [{ payload }])];
  const holds = repeatable && !isPayment ? [] : listHolds(caller, verifiedId, isPayment, subject);
  const claimed = isPayment && claimedOwner(caller);
  if (claimed) holds.push({ key: makeKey(claimed, payload), isTrusted: false, isSameKey: true });
  return { key: makeKey(call.launch.token), payload, isPayment, isHarmless: !!paysElsewhere, holds };
}
