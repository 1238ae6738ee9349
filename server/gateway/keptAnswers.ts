import type { Envelope } from '../../schemas/envelope';
import type { Limits } from './limits';
import { answer, type Outcome } from './outcome';

/** What a write was, and what came of it. */
export interface Answered {
  payload: string;
  outcome: Outcome;
}

export interface KeptAnswers {
  get(id: string): Answered | undefined;
  keep(id: string, answered: Answered): void;
}

const sweepMs = 60_000;

/** An answer is held as one string, since as objects a full table takes three times the memory. No part has a line break. */
function pack(expires: number, { payload, outcome: { status, cookies, body } }: Answered): string {
  return [expires, payload, status, body, ...(cookies ?? [])].join('\n');
}

function unpack(packed: string): Answered {
  const [, payload = '', status, body = '', ...cookies] = packed.split('\n');
  return { payload, outcome: { ...answer(JSON.parse(body) as Envelope, Number(status)), cookies } };
}

const expiryOf = (packed: string): number => parseInt(packed, 10);

/** The answers to finished writes, within the limits on their age, number and size. */
export function keptAnswers(limits: Limits): KeptAnswers {
  // Oldest first.
  const entries = new Map<string, string>();
  let [bytes, sweptAt] = [0, Date.now()];

  function forget(id: string): void {
    bytes -= entries.get(id)?.length ?? 0;
    entries.delete(id);
  }

  const isFuller = (share: number): boolean =>
    entries.size > Math.ceil(limits.keys * share) || bytes > limits.keyBytes * share;

  /** Makes room for many at once, since a Map is slow to find its first entry after deletions. */
  function sweep(): void {
    sweptAt = Date.now();
    for (const [id, packed] of entries) {
      if (expiryOf(packed) > sweptAt && !isFuller(0.99)) break;
      forget(id);
    }
  }

  return {
    get(id) {
      const packed = entries.get(id);
      return packed && expiryOf(packed) > Date.now() ? unpack(packed) : undefined;
    },
    keep(id, answered) {
      const packed = pack(Date.now() + limits.keyLifeMs, answered);
      forget(id);
      entries.set(id, packed);
      bytes += packed.length;
      if (isFuller(1) || Date.now() - sweptAt > sweepMs) sweep();
    },
  };
}
