import { hash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { deserialize, serialize } from 'node:v8';
import { LRUCache } from 'lru-cache';
import Tinypool from 'tinypool';
import type { ChangeNote, JourneyResult, ScopeName, ScopeQuery } from '../../../schemas/messages/editor';
import type { CompiledScreen } from '../../../schemas/messages/compiled';
import { memoize } from '../../../schemas/values/memoize';
import type { Vocabulary } from '../../../schemas/endpoints/vocabulary';
import { LayarError } from '../../base/errors';
import { contentId, readFolder } from '../../base/readFolder';
import type { Release } from '../../compiler/release';
import { inFolder, ProblemsError } from '../../base/json/problems';
import { inPackage } from '../../base/packageFolder';
import type { Snapshot } from '../../base/snapshot';
import { inflateScreen } from '../../compiler/cache';
import { stripMarks } from '../../compiler/stripMarks';
import { cachePath, readCached, writeCached } from './diskCache';
import type * as tasks from './tasks';

type Tasks = typeof tasks;

/** Compiles on a worker thread, against one project's vocabulary. */
export interface Compiler {
  vocabulary: () => Vocabulary;
  /** Throws a ProblemsError for files that have an error. `folder` is how messages name their folder. */
  compileRelease(files: Snapshot, folder?: string): Promise<Release>;
  /** Its release keeps the marks that the editor's preview needs. */
  compileDraft(
    files: Snapshot,
  ): Promise<Pick<tasks.Compiled, 'problems' | 'usage'> & { release: Release | undefined }>;
  findNames(files: Snapshot, query: ScopeQuery): Promise<ScopeName[]>;
  listChanges(before: Snapshot, after: Snapshot): Promise<ChangeNote[]>;
  findChangedScreens(before: Snapshot, after: Snapshot, usage: tasks.Compiled['usage']): Promise<string[]>;
  /** Given the live files, each failure also says whether it is new. Throws as `compileRelease` does. */
  runJourneys(files: Snapshot, live?: Snapshot, folder?: string): Promise<JourneyResult[]>;
  /** The journeys that fail. A walk that passed is remembered on disk, so that a restart needs no thread. */
  findFailingJourneys(files: Snapshot): Promise<JourneyResult[]>;
}

/** One thread for the process: it keeps the caches that make an edit quick, and leaves the other cores to borrowers. */
let pool: Tinypool | undefined;
let tasksFile = inPackage('dist/tasks.js');
let running = 0;
let editedAt = -Infinity;
let idleTimer: NodeJS.Timeout | undefined;

/** The thread leaves memory this long after its last task, and no sooner than `editing` after an edit. */
const idleMs = { any: 5000, editing: 15 * 60_000 };

/** Keeps the thread, with its caches, for the next edit. */
export function noteEdit(): void {
  editedAt = performance.now();
}

export function startWorker(filename = tasksFile): Tinypool {
  tasksFile = filename;
  // With a limit this low V8 collects sooner. Without one it lets the heap grow to four times what is in use.
  const resourceLimits = { maxOldGenerationSizeMb: 1024 };
  pool ??= new Tinypool({ filename, minThreads: 1, maxThreads: 1, resourceLimits });
  return pool;
}

function stopWorker(): void {
  void pool?.destroy();
  pool = undefined;
}

async function run<Name extends keyof Tasks>(
  name: Name,
  input: Parameters<Tasks[Name]>[0],
): Promise<Awaited<ReturnType<Tasks[Name]>>> {
  clearTimeout(idleTimer);
  running++;
  try {
    return (await startWorker().run(input, { name })) as Awaited<ReturnType<Tasks[Name]>>;
  } finally {
    const waitMs = Math.max(idleMs.any, editedAt + idleMs.editing - performance.now());
    if (--running === 0) idleTimer = setTimeout(stopWorker, waitMs).unref();
  }
}

function unpack(
  { markets, ...release }: tasks.PackedRelease,
  finish = (screen: CompiledScreen) => screen,
): Release {
  const parse = memoize((bytes: Uint8Array) => finish(inflateScreen(bytes)));
  const toTable = (screens: Map<string, Uint8Array>): { get(name: string): CompiledScreen | undefined } => ({
    get(name) {
      const bytes = screens.get(name);
      return bytes && parse(bytes);
    },
  });
  return {
    ...release,
    markets: markets.map((market) => ({
      ...market,
      screens: new Map([...market.screens].map(([language, screens]) => [language, toTable(screens)])),
    })),
  };
}

/** `bytes` are what the thread gave, which the rest is a view of. */
type Compiled = tasks.Compiled & { bytes?: Uint8Array };

const forBorrowers = memoize((packed: tasks.PackedRelease) => unpack(packed, stripMarks));

/** What was last compiled against a vocabulary, by its path on disk. So a publish serves what the editor previewed. */
const recentWork = memoize((vocabulary: Vocabulary) => {
  const json = JSON.stringify(vocabulary);
  return {
    json,
    digest: hash('sha256', json),
    releases: new LRUCache<string, Compiled>({ max: 2 }),
    drafts: new LRUCache<string, Compiled>({ max: 1 }),
  };
});

/** `folders` hold the fixtures and the journeys. */
export function createCompiler(vocabulary: () => Vocabulary, folders: string[] = []): Compiler {
  const toInput = (files: Snapshot): tasks.Input => ({ files, vocabulary: recentWork(vocabulary()).json });

  /** From memory, else from disk, else from the thread. Only releases are written to disk, since each autosave is a draft. */
  async function recallOrCompile(files: Snapshot, kind: 'releases' | 'drafts'): Promise<Compiled> {
    const [recent, input] = [recentWork(vocabulary()), toInput(files)];
    const path = cachePath(recent.digest, contentId(files));
    const known = recent.releases.get(path);
    if (known) return known;
    const compiled: Compiled =
      recent.drafts.get(path) ??
      (await readCached<Compiled>(path)) ??
      (await run('compileFiles', input).then((bytes) => ({ ...(deserialize(bytes) as Compiled), bytes })));
    if (!compiled.packed) return compiled;
    recent[kind].set(path, compiled);
    if (kind === 'releases' && compiled.bytes) await writeCached(path, compiled.bytes);
    return compiled;
  }

  async function runJourneys(files: Snapshot, live?: Snapshot, folder = ''): Promise<JourneyResult[]> {
    if (folders.length === 0) return [];
    const { results, problems, refusal } = await run('walkJourneys', { ...toInput(files), live, folders });
    if (refusal) throw new LayarError('failed-check', refusal);
    if (!results) throw new ProblemsError(inFolder(folder, problems));
    return results;
  }

  return {
    vocabulary,
    async compileRelease(files, folder = '') {
      const { packed, problems } = await recallOrCompile(files, 'releases');
      if (!packed) throw new ProblemsError(inFolder(folder, problems));
      return forBorrowers(packed);
    },
    async compileDraft(files) {
      const { packed, ...facts } = await recallOrCompile(files, 'drafts');
      return { release: packed && unpack(packed), ...facts };
    },
    findNames: (files, query) => run('findNames', { ...toInput(files), query }),
    listChanges: (before, after) => run('listChanges', { before, after }),
    findChangedScreens: (before, after, usage) => run('findChangedScreens', { before, after, usage }),
    runJourneys,
    async findFailingJourneys(files) {
      const fixtures = await Promise.all(folders.filter((folder) => existsSync(folder)).map(readFolder));
      const path = cachePath(
        `walks ${recentWork(vocabulary()).digest}`,
        ...[files, ...fixtures].map(contentId),
      );
      if (await readCached(path)) return [];
      const failing = (await runJourneys(files)).filter(({ failure }) => failure);
      if (failing.length === 0) await writeCached(path, serialize(true));
      return failing;
    },
  };
}
