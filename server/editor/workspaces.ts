// What a server holds in memory for each person who edits. All of it can be made again from the store.
import type { FastifyInstance } from 'fastify';
import { LRUCache } from 'lru-cache';
import pLimit from 'p-limit';
import type { DraftStatus } from '../../schemas/messages/editor';
import type { Vocabulary } from '../../schemas/endpoints/vocabulary';
import type { Release, Releases } from '../compiler/release';
import type { PageParts } from '../pages/pageParts';
import { isAmong } from '../base/json/problems';
import { screenLinks } from '../mock/console/screenLinks';
import type { RunningMock } from '../mock/runMock';
import { readDraft, hashManifest, type Draft } from '../releases/drafts';
import { getFiles } from '../releases/history';
import type { Snapshot } from '../base/snapshot';
import type { Store } from '../releases/store';
import { noteEdit } from '../releases/worker/compiler';
import { createPreview } from './preview';

const maxWorkspaces = 8;

export interface Workspace {
  draft: Draft;
  files: Snapshot;
  status: DraftStatus;
  preview: FastifyInstance;
}

export interface Workspaces {
  /** Up to date with the draft in the store. */
  of(author: string): Promise<Workspace>;
  close(): Promise<void>;
}

export interface WorkspaceOptions {
  store: Store;
  releases: Releases;
  vocabulary: () => Vocabulary;
  parts: PageParts;
  /** Starts the preview's mock lender. It is called when someone first edits. */
  startMock: () => Promise<RunningMock>;
}

interface OpenWorkspace {
  update(): Promise<Workspace>;
  preview: FastifyInstance;
}

async function openWorkspace(
  author: string,
  mock: RunningMock,
  previewed: Map<string, Release>,
  options: WorkspaceOptions,
): Promise<OpenWorkspace> {
  const { store, releases, vocabulary } = options;
  let good: { release: Release; usage: DraftStatus['usage']; version: string } | undefined;
  let workspace: Workspace | undefined;
  let compiledWith: Vocabulary | undefined;
  const shown = (): Release => good?.release ?? releases.current();
  const preview = await createPreview(shown, () => [...previewed.values()], options, mock);

  async function attempt(files: Snapshot, version: string): Promise<DraftStatus['problems']> {
    const { release, usage, problems } = await store.compiler.compileDraft(files);
    if (release) good = { release, usage, version };
    if (release) previewed.set(author, release);
    return problems;
  }

  async function update(): Promise<Workspace> {
    const draft = await readDraft(store, author);
    const [version, baseVersion] = [hashManifest(draft.files), hashManifest(draft.base)];
    const hasChanges = version !== baseVersion;
    if (workspace?.status.version === version && compiledWith === vocabulary()) {
      workspace = { ...workspace, draft, status: { ...workspace.status, hasChanges } };
      return workspace;
    }

    compiledWith = vocabulary();
    const files = await getFiles(store, draft.files);
    const found = await attempt(files, version);
    if (!good) await attempt(await getFiles(store, draft.base), baseVersion);
    // What the live release has too does not hold up a publish.
    const problems = found.map((problem) =>
      isAmong(releases.current().lints, problem) ? { ...problem, severity: 'warning' as const } : problem,
    );
    const status: DraftStatus = {
      version,
      hasChanges,
      problems,
      previewVersion: good?.version ?? '',
      screens: screenLinks(shown(), mock.lender.fixtures),
      usage: good?.usage ?? {},
    };
    workspace = { draft, files, status, preview };
    return workspace;
  }

  // One at a time, or a slow look could finish last and bring an older draft back.
  const enqueue = pLimit(1);
  return { preview, update: () => enqueue(update) };
}

const closeWorkspace = (workspace: Promise<OpenWorkspace>): Promise<void> =>
  workspace.then(({ preview }) => preview.close()).catch(() => {});

export function createWorkspaces(options: WorkspaceOptions): Workspaces {
  let mock: Promise<RunningMock> | undefined;
  const previewed = new Map<string, Release>();
  const open = new LRUCache<string, Promise<OpenWorkspace>>({
    max: maxWorkspaces,
    async memoMethod(author) {
      mock ??= options.startMock();
      return openWorkspace(author, await mock, previewed, options);
    },
    dispose(workspace, author) {
      previewed.delete(author);
      void closeWorkspace(workspace);
    },
  });
  return {
    async of(author) {
      noteEdit();
      return (await open.memo(author)).update();
    },
    async close() {
      await Promise.all([...open.values()].map(closeWorkspace));
    },
  };
}
