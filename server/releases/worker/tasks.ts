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

/** A release whose screens are still compressed, by language and name. Each is parsed when it is first asked for. */
export interface PackedRelease extends Omit<Release, 'markets'> {
  markets: (Omit<Market, 'screens'> & { screens: Map<string, Map<string, Uint8Array>> })[];
}

export interface Compiled {
  packed: PackedRelease | undefined;
  problems: Problem[];
  usage: DraftStatus['usage'];
  /** What its screens were compiled from, serialized. Only `loadCache` reads it. */
  lookups: Uint8Array;
}

type Lookups = [id: string, Pick<CachedScreen, 'inputs' | 'lookups' | 'reports'>][];

/** Starts from the last release on disk, so that a new thread compiles only what differs from it. */
async function loadCache(vocabulary: string): Promise<CompileCache> {
  const cache = newCache();
  const { packed, lookups } = (await readLatest<Compiled>(hash('sha256', vocabulary))) ?? {};
  if (!packed || !lookups) return cache;
  for (const [id, entry] of deserialize(lookups) as Lookups) {
    const [market, language = '', name = ''] = id.split('/');
    const { screens } = packed.markets.find((one) => one.id === market) ?? {};
    const bytes = screens?.get(language)?.get(name);
    if (bytes) cache.screens.set(id, { ...entry, name, compiled: undefined, bytes });
  }
  return cache;
}

interface Workspace {
  vocabulary: Vocabulary;
  cache: CompileCache;
  /** By content: a change and the live files, which the gate walks right after they are compiled. */
  recent: LRUCache<string, Compilation>;
}

/** By the vocabulary's JSON. */
const projects = new LRUCache<string, Promise<Workspace>>({
  max: 2,
  memoMethod: async (json) => ({
    vocabulary: JSON.parse(json) as Vocabulary,
    cache: await loadCache(json),
    recent: new LRUCache({ max: 2 }),
  }),
});

function compileMarked(files: Snapshot, { vocabulary, cache, recent }: Workspace): Compilation {
  const id = contentId(files);
  const compilation = recent.get(id) ?? compile(files, { vocabulary, cache, marksNodes: true });
  recent.set(id, compilation);
  return compilation;
}

function listUsage(cachedScreens: CachedScreen[]): DraftStatus['usage'] {
  const users = new Map<string, Set<string>>();
  for (const { name, lookups } of cachedScreens)
    for (const [key] of lookups) users.set(key, (users.get(key) ?? new Set<string>()).add(name));
  return Object.fromEntries([...users].map(([key, screens]) => [key, [...screens]]));
}

const pack = ({ markets, ...release }: CompiledRelease): PackedRelease => ({
  ...release,
  markets: markets.map(({ screens, ...market }) => ({
    ...market,
    screens: new Map(
      [...screens].map(([language, table]) => [
        language,
        new Map(table.entries.map(({ name, bytes }) => [name, bytes])),
      ]),
    ),
  })),
});

/** Gives a serialized `Compiled`, which the serving thread can read and write to disk without copying it. */
export async function compileFiles({ files, vocabulary }: Input): Promise<Uint8Array> {
  const project = await projects.memo(vocabulary);
  const { release, problems, cachedScreens } = compileMarked(files, project);
  // A screen with an error is not in the cache, where an earlier version of it may still be.
  const current = new Set(cachedScreens);
  const lookups: Lookups = [...project.cache.screens]
    .filter(([, entry]) => current.has(entry))
    .map(([id, entry]) => [id, { inputs: entry.inputs, lookups: entry.lookups, reports: entry.reports }]);
  const [packed, usage] = [release && pack(release), listUsage(cachedScreens)];
  const bytes = serialize({ packed, problems, usage, lookups: serialize(lookups) } satisfies Compiled);
  const moved = { [Tinypool.transferableSymbol]: [bytes.buffer], [Tinypool.valueSymbol]: bytes };
  return Tinypool.move(moved as never) as Uint8Array;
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
  const project = await projects.memo(input.vocabulary);
  const { release, problems } = compileMarked(input.files, project);
  if (!release) return { problems };
  let compiledLive: Compilation | undefined;
  const liveRelease = (): Release | undefined =>
    live && (compiledLive ??= compileMarked(live, project)).release;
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
      walker = { key, runner: createRunner(project.vocabulary, folders) };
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
