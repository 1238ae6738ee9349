// The work that is too slow for the thread that serves borrowers. Each task takes and gives plain data.
import { existsSync } from 'node:fs';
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
import { describeChanges } from '../../../client/authoring/changes/describeChanges';
import { namesInScope } from '../../compiler/namesInScope';
import { toSources } from '../../compiler/sources';
import { loadJourneys } from '../../mock/journeys/loadJourneys';
import type { JourneyRunner } from '../../mock/journeys/runJourneys';
import { LayarError } from '../../base/errors';
import { ProblemsError, type Problem } from '../../base/json/problems';
import type { Snapshot } from '../../base/snapshot';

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
}

/** By the vocabulary's JSON. */
const projects = new LRUCache<string, { vocabulary: Vocabulary; cache: CompileCache }>({
  max: 2,
  memoMethod: (json) => ({ vocabulary: JSON.parse(json) as Vocabulary, cache: newCache() }),
});

const compileMarked = ({ files, vocabulary }: Input): Compilation =>
  compile(files, { ...projects.memo(vocabulary), marksNodes: true });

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

export function compileFiles(input: Input): Compiled {
  const { release, problems, cachedScreens } = compileMarked(input);
  const packed = release && pack(release, cachedScreens);
  // The block is handed to the other thread, since a copy of it would block that thread.
  return Tinypool.move({
    [Tinypool.transferableSymbol]: packed ? [packed.block.buffer] : [],
    [Tinypool.valueSymbol]: { packed, problems, usage: listUsage(cachedScreens) },
  } as never) as unknown as Compiled;
}

export function findNames({ files, vocabulary, query }: Input & { query: ScopeQuery }): ScopeName[] {
  const project = projects.memo(vocabulary);
  return namesInScope(files, project.vocabulary, project.cache, query);
}

/** Its mock and what it has learned stay for as long as the fixtures and the vocabulary are the same. */
let walker: { key: string; runner: Promise<JourneyRunner> } | undefined;

/** A journey or a fixture that can't be read is a `refusal`, since an error would lose its class between threads. */
export async function walkJourneys(
  input: Input & { live: Snapshot | undefined; folders: string[] },
): Promise<{ results?: JourneyResult[]; problems: Problem[]; refusal?: string }> {
  const { folders, live } = input;
  const { release, problems } = compileMarked(input);
  if (!release) return { problems };
  // The gateway and the mock are slow to load, and compiling needs neither.
  const { createRunner, runJourneys } = await import('../../mock/journeys/runJourneys');
  const contents = await Promise.all(folders.filter((folder) => existsSync(folder)).map(readFolder));
  const key = [input.vocabulary, ...contents.map(contentId)].join();
  let compiledLive: Compilation | undefined;
  const liveRelease = (): Release | undefined =>
    live && (compiledLive ??= compileMarked({ ...input, files: live })).release;
  try {
    const { journeys, problems: unread } = await loadJourneys(folders);
    if (unread.length > 0) throw new ProblemsError(unread);
    if (walker?.key !== key) {
      await walker?.runner.then((runner) => runner.close()).catch(() => {});
      walker = { key, runner: createRunner(projects.memo(input.vocabulary).vocabulary, folders) };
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
