// What a server holds in memory for each person who edits. All of it can be made again from the store.
import type { FastifyInstance } from 'fastify';
import { LRUCache } from 'lru-cache';
import type { DraftStatus } from '../../schemas/editor';
import type { Vocabulary } from '../../schemas/vocabulary';
import type { Release } from '../compiler/release';
import { createQueue } from '../createQueue';
import { screenLinks } from '../mock/console/screenLinks';
import type { RunningMock } from '../mock/runMock';
import { readDraft, versionOf, type Draft } from '../releases/drafts';
import { getFiles } from '../releases/history';
import type { Releases } from '../releases/releases';
import type { Snapshot } from '../releases/snapshot';
import type { Store } from '../releases/stores/store';
import { createPreview } from './preview';

const maxDesks = 8;

export interface Desk {
  draft: Draft;
  files: Snapshot;
  status: DraftStatus;
  preview: FastifyInstance;
}

export interface Desks {
  /** Up to date with the draft in the store. */
  of(author: string): Promise<Desk>;
  close(): Promise<void>;
}

export interface DeskOptions {
  store: Store;
  releases: Releases;
  vocabulary: () => Vocabulary;
  /** Starts the preview's mock lender. It is called when someone first edits. */
  startMock: () => Promise<RunningMock>;
}

interface OpenDesk {
  update(): Promise<Desk>;
  preview: FastifyInstance;
}

async function openDesk(
  author: string,
  mock: RunningMock,
  { store, releases, vocabulary }: DeskOptions,
): Promise<OpenDesk> {
  let good: { release: Release; usage: DraftStatus['usage']; version: string } | undefined;
  let desk: Desk | undefined;
  let compiledWith: Vocabulary | undefined;
  const shown = (): Release => good?.release ?? releases.current();
  const preview = await createPreview(shown, vocabulary, mock);

  async function attempt(files: Snapshot, version: string): Promise<DraftStatus['problems']> {
    const { release, usage, problems } = await store.compiler.compileDraft(files);
    if (release) good = { release, usage, version };
    return problems;
  }

  async function update(): Promise<Desk> {
    const draft = await readDraft(store, author);
    const [version, baseVersion] = [versionOf(draft.files), versionOf(draft.base)];
    const hasChanges = version !== baseVersion;
    if (desk?.status.version === version && compiledWith === vocabulary()) {
      desk = { ...desk, draft, status: { ...desk.status, hasChanges } };
      return desk;
    }

    compiledWith = vocabulary();
    const files = await getFiles(store, draft.files);
    const problems = await attempt(files, version);
    if (!good) await attempt(await getFiles(store, draft.base), baseVersion);
    const status: DraftStatus = {
      version,
      hasChanges,
      problems,
      previewVersion: good?.version ?? '',
      screens: screenLinks(shown(), mock.lender.fixtures),
      usage: good?.usage ?? {},
    };
    desk = { draft, files, status, preview };
    return desk;
  }

  // One at a time, or a slow look could finish last and bring an older draft back.
  const inTurn = createQueue();
  return { preview, update: () => inTurn(update) };
}

const closeDesk = (desk: Promise<OpenDesk>): Promise<void> =>
  desk.then(({ preview }) => preview.close()).catch(() => {});

export function createDesks(options: DeskOptions): Desks {
  let mock: Promise<RunningMock> | undefined;
  const open = new LRUCache<string, Promise<OpenDesk>>({
    max: maxDesks,
    async memoMethod(author) {
      mock ??= options.startMock();
      return openDesk(author, await mock, options);
    },
    dispose: (desk) => void closeDesk(desk),
  });
  return {
    of: async (author) => (await open.memo(author)).update(),
    async close() {
      await Promise.all([...open.values()].map(closeDesk));
    },
  };
}
