// Reads a draft's sources leniently: while someone types JSON, any file may be half-written.
import { parse } from 'jsonc-parser';
import { LRUCache } from 'lru-cache';
import type { SourceChanges, Sources } from '../../schemas/messages/editor';
import { kindOfFile, nameOfFile, type FileKind } from '../../schemas/files/folder';
import { asObject, own, type Json, type JsonObject } from '../../schemas/values';
import type { JsonPath } from './jsonEdits';

const parsed = new LRUCache<string, { value: Json }>({
  max: 1000,
  memoMethod: (source) => ({
    value: (parse(source, [], { allowTrailingComma: true }) as Json | undefined) ?? null,
  }),
});

/** Never change what this gives: the same text gives the same value. */
export const parseSource = (source = ''): Json => parsed.memo(source).value;

export function valueAt(root: Json | undefined, path: JsonPath): Json | undefined {
  return path.reduce<Json | undefined>(
    (value, key) => (typeof value === 'object' && value ? own(value as JsonObject, String(key)) : undefined),
    root,
  );
}

export const readValue = (sources: Sources, file: string, ...path: JsonPath): Json | undefined =>
  valueAt(parseSource(sources[file]), path);

export const textIn = (value: Json | undefined): string => (typeof value === 'string' ? value : '');

/** Every scalar in a value, with its path. */
export function listLeaves(value: Json | undefined, path: JsonPath = []): [JsonPath, Json][] {
  if (typeof value !== 'object' || value === null) return value === undefined ? [] : [[path, value]];
  return Object.entries(value).flatMap(([key, inner]) =>
    listLeaves(inner, [...path, Array.isArray(value) ? Number(key) : key]),
  );
}

export const filesOfKind = (sources: Sources, ...kinds: FileKind[]): string[] =>
  Object.keys(sources)
    .filter((path) => kinds.some((kind) => kind === kindOfFile(path)))
    .toSorted();

export const fileNamed = (sources: Sources, kind: FileKind, name: string): string | undefined =>
  filesOfKind(sources, kind).find((path) => nameOfFile(path) === name);

export interface MarketSummary {
  id: string;
  file: string;
  name: string;
  language: string;
}

export function listMarkets(sources: Sources): MarketSummary[] {
  return filesOfKind(sources, 'market').map((file) => {
    const { name, language } = asObject(readValue(sources, file));
    return { id: nameOfFile(file), file, name: textIn(name) || nameOfFile(file), language: textIn(language) };
  });
}

export const listLanguages = (sources: Sources): string[] =>
  Object.keys(asObject(readValue(sources, 'app.json', 'languages')));

export function withChanges(sources: Sources, changes: SourceChanges): Sources {
  const entries = Object.entries({ ...sources, ...changes }).filter(([, source]) => source !== null);
  return Object.fromEntries(entries) as Sources;
}

export function changesBetween(before: Sources, after: Sources): SourceChanges {
  const paths = Object.keys({ ...before, ...after }).filter((path) => before[path] !== after[path]);
  return Object.fromEntries(paths.map((path) => [path, after[path] ?? null]));
}

/** A name that `isTaken` does not know: the wanted one, or it with a number. */
export function freeName(wanted: string, isTaken: (name: string) => boolean, joiner = '-'): string {
  let name = wanted;
  for (let count = 2; isTaken(name); count++) name = `${wanted}${joiner}${count}`;
  return name;
}
