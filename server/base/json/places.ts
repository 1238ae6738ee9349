// Where each piece of a parsed file stands in its text.
import { memoize } from '../../../schemas/values/memoize';

export interface SourceText {
  /** As people should see it in a message. */
  path: string;
  text: string;
}

export interface Place {
  source: SourceText;
  offset: number;
}

interface Places {
  self: Place;
  keys: Map<string, Place>;
  values: Map<string, Place>;
}

// Beside the values rather than in them, so that parsed files stay plain JSON.
const recorded = new WeakMap<object, Places>();
const nowhere: Place = { source: { path: '', text: '' }, offset: 0 };

/** For a problem with a whole file. */
export const fileStart = (path: string): Place => ({ source: { path, text: '' }, offset: 0 });

export function recordPlaces(container: object, self: Place): Places {
  const places: Places = { self, keys: new Map(), values: new Map() };
  recorded.set(container, places);
  return places;
}

/** Where a member's value starts; without that member, where the container does. */
export function locate(container: object, key?: string | number): Place {
  const places = recorded.get(container);
  return (key === undefined ? undefined : places?.values.get(String(key))) ?? places?.self ?? nowhere;
}

export function locateKey(container: object, key: string): Place {
  return recorded.get(container)?.keys.get(key) ?? locate(container, key);
}

/** Like `{ ...base, ...changes }`, with each member still pointing at where it was written. */
export function mergeKeepingPlaces<Base extends object>(base: Base, changes: object): Base {
  const merged = { ...base, ...changes };
  const places = recordPlaces(merged, locate(base));
  for (const part of [base, changes]) {
    for (const key of Object.keys(part)) {
      if (part === changes && !recorded.has(changes)) continue;
      places.keys.set(key, locateKey(part, key));
      places.values.set(key, locate(part, key));
    }
  }
  return merged;
}

/** The place of a character inside the JSON string that starts at `start`, escapes allowed for. */
export function placeInString(start: Place, index: number): Place {
  const { text } = start.source;
  if (text[start.offset] !== '"') return { ...start, offset: start.offset + index };
  let offset = start.offset + 1;
  for (let seen = 0; seen < index; seen++)
    offset += text[offset] !== '\\' ? 1 : text[offset + 1] === 'u' ? 6 : 2;
  return { ...start, offset };
}

const listLineStarts = memoize(({ text }: SourceText) => [
  0,
  ...Array.from(text.matchAll(/\r\n|\r|\n/g), ({ 0: end, index }) => index + end.length),
]);

export function lineAndColumn({ source, offset }: Place): { line: number; column: number; excerpt: string } {
  const starts = listLineStarts(source);
  const index = starts.findLastIndex((start) => start <= offset);
  const start = starts[index] ?? 0;
  const excerpt = source.text.slice(start, starts[index + 1]).replace(/[\r\n]+$/, '');
  return { line: index + 1, column: offset - start + 1, excerpt };
}
