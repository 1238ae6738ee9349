// What one compile leaves for the next, so that an edit recompiles only the screens that it touches.
import { deflateRawSync, inflateRawSync } from 'node:zlib';
import type { CompiledScreen, Step } from '../../schemas/messages/compiled';
import type { Written } from '../../schemas/files/shapes';
import type { Report } from '../base/json/problems';
import { stripMarks } from './stripMarks';

export interface CachedScreen {
  name: string;
  /** With its marks. Only in a market's own language, where the lending rules and the journeys read it. */
  compiled: CompiledScreen | undefined;
  /** As compressed JSON, which takes far less memory. */
  bytes: Uint8Array;
  /** A hash of the screen's own file, app.json, the vocabulary and the market's facts. */
  inputs: string;
  /** Each thing that it looked up, as `<kind>:<name>`, and what it found. Plain data, so it can be kept on disk. */
  lookups: [key: string, found: string | undefined][];
  /** What it reported, to be reported again each time that it is reused. */
  reports: Parameters<Report>[];
}

export const deflateScreen = (screen: CompiledScreen): Buffer =>
  // zlib's result is a view of a larger buffer, which it would keep alive.
  Buffer.from(deflateRawSync(JSON.stringify(screen), { level: 1 }));

export const inflateScreen = (bytes: Uint8Array): CompiledScreen =>
  JSON.parse(String(inflateRawSync(bytes))) as CompiledScreen;

/** One market's screens in one language. */
export interface ScreenTable {
  entries: CachedScreen[];
  get(name: string): CompiledScreen | undefined;
}

export function screenTable(entries: CachedScreen[], keepsMarks: boolean): ScreenTable {
  const byName = new Map(entries.map((entry) => [entry.name, entry]));
  return {
    entries,
    get(name) {
      const entry = byName.get(name);
      const screen = entry && (entry.compiled ?? inflateScreen(entry.bytes));
      return screen && (keepsMarks ? screen : stripMarks(screen));
    },
  };
}

/** For each parsed file, a hash of its path, its bytes and its migration. */
export const fileHashes = new WeakMap<object, string>();

export interface CompileCache {
  files: Map<string, { bytes: Uint8Array; migrated: string; value: unknown }>;
  /** By market, language and name. */
  screens: Map<string, CachedScreen>;
  /** The action that each compiled step came from. */
  origins: WeakMap<Step, Written>;
}

export const newCache = (): CompileCache => ({
  files: new Map(),
  screens: new Map(),
  origins: new WeakMap(),
});

export function dropAllBut<Key>(table: Map<Key, unknown>, isWanted: (key: Key) => boolean): void {
  for (const key of table.keys()) if (!isWanted(key)) table.delete(key);
}
