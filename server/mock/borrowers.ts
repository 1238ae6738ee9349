import { LRUCache } from 'lru-cache';
import type { Fault } from '../../schemas/files/fixtures';

/** All that the mock knows of one token. */
export interface Borrower {
  token: string;
  scenario: string;
  /** How far its clock has been advanced. */
  clockOffsetMs: number;
  /** By endpoint, or `*`. */
  faults: Map<string, Fault>;
  /** What a real lender would send by SMS or hide in a picture, for the console to show. */
  codes: Record<string, string>;
  /** The behaviours' state, by market and then by the function that first made it. */
  memory: Map<string, Map<unknown, unknown>>;
}

export const maxBorrowers = 1000;

export interface Borrowers {
  /** Finds or makes one; beyond the limit, the one least recently used is forgotten. */
  get(token: string): Borrower;
  reset(token?: string): void;
  all(): Borrower[];
}

export function createBorrowers(): Borrowers {
  const byToken = new LRUCache<string, Borrower>({
    max: maxBorrowers,
    memoMethod: (token) => ({
      token,
      scenario: '',
      clockOffsetMs: 0,
      faults: new Map(),
      codes: {},
      memory: new Map(),
    }),
  });
  return {
    get: (token) => byToken.memo(token),
    reset(token) {
      if (token === undefined) byToken.clear();
      else byToken.delete(token);
    },
    all: () => [...byToken.values()].toReversed(),
  };
}
