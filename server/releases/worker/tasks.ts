// The work that is too slow for the thread that serves borrowers. Each task takes and gives plain data.
import { hash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { deserialize, serialize } from 'node:v8';
import { LRUCache } from 'lru-cache';
import Tinypool from 'tinypool';
import type {
  ChangeNote,
  DraftStatus,
  JourneyResult,
  ScopeName,
  ScopeQuery,
} from '../../../schemas/messages/editor';
import type { Vocabulary } from '../../../schemas/endpoints/vocabulary';
import { newCache, type CachedScreen, type CompileCache } from '../../compiler/cache';
import { compile, type Compilation, type CompiledRelease } from '../../compiler/compile';
import { contentId, readFolder } from '../../base/readFolder';
import type { Market, Release } from '../../compiler/release';
import { changedScreens } from '../../../client/authoring/changes/changedScreens';
import { describeChanges } from '../../../client/authoring/changes/describeChanges';
import { namesInScope } from '../../compiler/namesInScope';
import { toSources } from '../../compiler/sources';
import { loadJourneys } from '../../mock/journeys/loadJourneys';
import type { JourneyRunner } from '../../mock/journeys/runJourneys';
import { LayarError } from '../../base/errors';
import { ProblemsError, type Problem } from '../../base/json/problems';
import type { Snapshot } from '../../base/snapshot';
import { readLatest } from './diskCache';

export interface Input {
  files: Snapshot;
  /** As JSON, which is quick to send and to know again. */
  vocabulary: string;
}

type Span = [start: number, end: number];

/**
 * A release as it crosses between threads. Copying thousands of screens as objects would block the serving thread,
 * so they come compressed in one block, and each is parsed when it is first asked for.
 */
export interface PackedRelease extends Omit<Release, 'markets'> {
  markets: (Omit<Market, 'screens'> & { spans: Map<string, Map<string, Span>> })[];
  block: Uint8Array<ArrayBuffer>;
}

export interface Compiled {
  packed: PackedRelease | undefined;
  problems: Problem[];
  usage: DraftStatus['usage'];
  /** What its screens were compiled from, serialized. Only `loadCache` reads it. */
  lookups: Uint8Array;
}

type Lookups = [id: string, Pick<CachedScreen, 'inputs' | 'lookups'>][];

/** Starts from the last release on disk, so that a new thread compiles only what differs from it. */
async function loadCache(vocabulary: string): Promise<CompileCache> {
  const cache = newCache();
  const { packed, lookups } = (await readLatest<Compiled>(hash('sha256', vocabulary))) ?? {};
  if (!packed || !lookups) return cache;
  for (const [id, entry] of deserialize(lookups) as Lookups) {
    const [market, language = '', name = ''] = id.split('/');
    const span = packed.markets
      .find((one) => one.id === market)
      ?.spans.get(language)
      ?.get(name);
    if (span)
      cache.screens.set(id, { ...entry, name, compiled: undefined, bytes: packed.block.subarray(...span) });
  }
  return cache;
}

/** By the vocabulary's JSON. */
const projects = new LRUCache<string, Promise<{ vocabulary: Vocabulary; cache: CompileCache }>>({
  max: 2,
  memoMethod: async (json) => ({ vocabulary: JSON.parse(json) as Vocabulary, cache: await loadCache(json) }),
});

function listUsage(cachedScreens: CachedScreen[]): DraftStatus['usage'] {
  const users = new Map<string, Set<string>>();
  for (const { name, lookups } of cachedScreens)
    for (const [key] of lookups) users.set(key, (users.get(key) ?? new Set<string>()).add(name));
  return Object.fromEntries([...users].map(([key, screens]) => [key, [...screens]]));
}

function pack(release: CompiledRelease, cachedScreens: CachedScreen[]): PackedRelease {
  const block = new Uint8Array(cachedScreens.reduce((sum, { bytes }) => sum + bytes.length, 0));
  let end = 0;
  function append({ name, bytes }: CachedScreen): [string, Span] {
    block.set(bytes, end);
    return [name, [end, (end += bytes.length)]];
  }
  const markets = release.markets.map(({ screens, ...market }) => ({
    ...market,
    spans: new Map([...screens].map(([language, { entries }]) => [language, new Map(entries.map(append))])),
  }));
  return { ...release, markets, block };
}

export async function compileFiles({ files, vocabulary }: Input): Promise<Compiled> {
  const project = await projects.memo(vocabulary);
  const { release, problems, cachedScreens } = compile(files, project);
  // A screen with a problem is not in the cache, where an earlier version of it may still be.
  const current = new Set(cachedScreens);
  const lookups: Lookups = [...project.cache.screens]
    .filter(([, entry]) => current.has(entry))
    .map(([id, entry]) => [id, { inputs: entry.inputs, lookups: entry.lookups }]);
  const packed = release && pack(release, cachedScreens);
  // The block is handed to the other thread, since a copy of it would block that thread.
  return Tinypool.move({
    [Tinypool.transferableSymbol]: packed ? [packed.block.buffer] : [],
    [Tinypool.valueSymbol]: {
      packed,
      problems,
      usage: listUsage(cachedScreens),
      lookups: serialize(lookups),
    },
  } as never) as unknown as Compiled;
}

export async function findNames({
  files,
  vocabulary,
  query,
}: Input & { query: ScopeQuery }): Promise<ScopeName[]> {
  const project = await projects.memo(vocabulary);
  return namesInScope(files, project.vocabulary, project.cache, query);
}

/** Its mock and what it has learned stay for as long as the fixtures and the vocabulary are the same. */
let walker: { key: string; runner: Promise<JourneyRunner> } | undefined;

/** A journey or a fixture that can't be read is a `refusal`, since an error would lose its class between threads. */
export async function walkJourneys(
  input: Input & { live: Snapshot | undefined; folders: string[] },
): Promise<{ results?: JourneyResult[]; problems: Problem[]; refusal?: string }> {
  const { folders, live } = input;
  const options = { ...(await projects.memo(input.vocabulary)), marksNodes: true };
  const { release, problems } = compile(input.files, options);
  if (!release) return { problems };
  let compiledLive: Compilation | undefined;
  const liveRelease = (): Release | undefined => live && (compiledLive ??= compile(live, options)).release;
  try {
    const { journeys, problems: unread } = await loadJourneys(folders);
    if (unread.length > 0) throw new ProblemsError(unread);
    if (journeys.size === 0) return { results: [], problems };
    // The gateway and the mock are slow to load, and compiling needs neither.
    const { createRunner, runJourneys } = await import('../../mock/journeys/runJourneys');
    const contents = await Promise.all(folders.filter((folder) => existsSync(folder)).map(readFolder));
    const key = [input.vocabulary, ...contents.map(contentId)].join();
    if (walker?.key !== key) {
      await walker?.runner.then((runner) => runner.close()).catch(() => {});
      walker = { key, runner: createRunner(options.vocabulary, folders) };
    }
    return { results: await runJourneys(await walker.runner, journeys, release, liveRelease), problems };
  } catch (error) {
    if (!(error instanceof LayarError)) throw error;
    return {
      problems,
      refusal: `The journeys can't be walked until a developer mends this.\n${error.message}`,
    };
  }
}

export function listChanges({ before, after }: { before: Snapshot; after: Snapshot }): ChangeNote[] {
  return describeChanges(toSources(before), toSources(after));
}

export const findChangedScreens = (input: {
  before: Snapshot;
  after: Snapshot;
  usage: Compiled['usage'];
}): string[] => changedScreens(toSources(input.before), toSources(input.after), input.usage);
