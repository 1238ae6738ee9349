import { randomInt } from 'node:crypto';
import { dayMs } from '../../../client/format/zones';
import type { MarketFixture, Scenario } from '../../../schemas/files/fixtures';
import { isObject, type Json, type JsonObject } from '../../../schemas/values';
import type { Borrower } from '../borrowers';

/** One borrower in one market, as a behaviour sees them. */
export interface World {
  borrower: Borrower;
  /** Any other borrower, by a token of theirs. */
  findBorrower(token: string): Borrower;
  marketId: string;
  market: MarketFixture;
  scenario: Scenario | undefined;
  /** The borrower's own clock, which the console can advance. */
  now: number;
  /** Codes for the console to show, by label. */
  codes: Record<string, string>;
  /** This borrower's state of one kind. `create` makes it the first time, and is its key. */
  state<State>(create: (world: World) => State): State;
  /** An endpoint's fixture, with `{date+30}` and the given `{names}` filled in. */
  fixture(endpoint: string, names?: Record<string, string>): Json;
  /** A fixture's value in the language that the call asked for, as far as the market has it. */
  translate<Value>(value: Value): Value;
  /** Keeps a picture, and gives the address at which it is served. */
  keepFile(contentType: string, bytes: Uint8Array): string;
}

export interface MockFile {
  contentType: string;
  bytes: Uint8Array;
}

export interface MockCall {
  token?: string;
  /** In our names and the contract's types. */
  payload: JsonObject;
  file?: MockFile | undefined;
}

/** Thrown by a behaviour to answer with a failure code. */
export class LenderRefusal extends Error {
  constructor(
    readonly code: string | number,
    message: string,
  ) {
    super(message);
  }
}

export class Picture {
  constructor(readonly file: MockFile) {}
}

/** Gives an endpoint's `data`. An endpoint without a behaviour answers its fixture. */
export type Behaviour = (call: MockCall, world: World) => Json | Picture;

export const toDate = (time: number): string => new Date(time).toISOString().slice(0, 10);
export const toDateTime = (time: number): string =>
  new Date(time).toISOString().slice(0, 19).replace('T', ' ');

export const randomDigits = (count: number): string => String(randomInt(10 ** count)).padStart(count, '0');

/** Fills `{name}` and `{date+30}` in every text of a value, and so also copies it. */
export function fillIn<Value extends Json>(
  value: Value,
  now: number,
  names: Record<string, string> = {},
): Value {
  const fill = (text: string): string =>
    text.replace(/\{(\w+)([+-]\d{1,4})?\}/g, (whole, name: string, days = '0') =>
      name === 'date'
        ? toDate(now + Number(days) * dayMs)
        : Object.hasOwn(names, name)
          ? (names[name] ?? '')
          : whole,
    );
  function copy(part: Json): Json {
    if (typeof part === 'string') return part.includes('{') ? fill(part) : part;
    if (Array.isArray(part)) return part.map(copy);
    if (!isObject(part)) return part;
    const members = { ...part };
    for (const key of Object.keys(members)) members[key] = copy(members[key] ?? null);
    return members;
  }
  return copy(value) as Value;
}

/** One of the market's sentences. */
export function say(world: World, word: string, names: Record<string, string> = {}): string {
  return fillIn(world.market.words[word] ?? word, world.now, names);
}
