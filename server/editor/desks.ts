// What a server holds in memory for each person who edits. All of it can be made again from the store.
import type { FastifyInstance } from 'fastify';
import type { DraftStatus } from '../../schemas/editor';
import { newCache, type CachedScreen, type CompileCache } from '../compiler/cache';
import { compile } from '../compiler/compile';
import { screenLinks } from '../mock/console/screenLinks';
import { readDraft, versionOf, type Draft } from '../releases/drafts';
import { getFiles } from '../releases/history';
import type { Release } from '../releases/release';
import type { Releases } from '../releases/releases';
import type { Snapshot } from '../releases/snapshot';
import type { Store } from '../releases/stores/store';
import { createPreview, type PreviewMock } from './preview';

const maxDesks = 8;

export interface Desk {
  draft: Draft;
  files: Snapshot;
  status: DraftStatus;
  cache: CompileCache;
  preview: FastifyInstance;
}

export interface Desks {
  /** Up to date with the draft in the store. */
  of(author: string): Promise<Desk>;
  close(): Promise<void>;
}

function usageOf(editions: CachedScreen[]): DraftStatus['usage'] {
  const users = new Map<string, Set<string>>();
  for (const { compiled, lookups } of editions)
    for (const [key] of lookups) users.set(key, (users.get(key) ?? new Set<string>()).add(compiled.name));
  return Object.fromEntries([...users].map(([key, screens]) => [key, [...screens]]));
}

async function openDesk(
  store: Store,
  author: string,
  fallback: Release,
  mock: PreviewMock,
): Promise<{ update(): Promise<Desk>; preview: FastifyInstance }> {
  const options = { cache: newCache(), marksNodes: true };
  let good: { release: Release; editions: CachedScreen[]; version: string } | undefined;
  let desk: Desk | undefined;
  const preview = await createPreview(() => good?.release ?? fallback, mock);

  function attempt(files: Snapshot, version: string): DraftStatus['problems'] {
    const { release, editions, problems } = compile(files, options);
    if (release) good = { release, editions, version };
    return problems;
  }

  async function update(): Promise<Desk> {
    const draft = await readDraft(store, author);
    const [version, baseVersion] = [versionOf(draft.files), versionOf(draft.base)];
    const hasChanges = version !== baseVersion;
    if (desk?.status.version === version)
      return (desk = { ...desk, draft, status: { ...desk.status, hasChanges } });

    const files = await getFiles(store, draft.files);
    const problems = attempt(files, version);
    if (!good) attempt(await getFiles(store, draft.base), baseVersion);
    const status: DraftStatus = {
      version,
      hasChanges,
      problems,
      previewVersion: good?.version ?? '',
      screens: screenLinks(good?.release ?? fallback, mock.lender.fixtures),
      usage: usageOf(good?.editions ?? []),
    };
    return (desk = { draft, files, status, preview, cache: options.cache });
  }

  // One at a time, or a slow look could finish last and bring an older draft back.
  let last: Promise<unknown> = Promise.resolve();
  return { preview, update: () => (last = last.then(update, update)) as Promise<Desk> };
}

export function createDesks(store: Store, releases: Releases, startMock: () => Promise<PreviewMock>): Desks {
  /** The one used longest ago comes first. */
  const open = new Map<string, ReturnType<typeof openDesk>>();
  let mock: Promise<PreviewMock> | undefined;

  async function closeAllBut(count: number): Promise<void> {
    for (const [author, desk] of open) {
      if (open.size <= count) break;
      open.delete(author);
      await desk.then(({ preview }) => preview.close()).catch(() => {});
    }
  }

  return {
    async of(author) {
      const desk =
        open.get(author) ??
        (mock ??= startMock()).then((started) => openDesk(store, author, releases.current(), started));
      open.delete(author);
      open.set(author, desk);
      void closeAllBut(maxDesks);
      return (await desk).update();
    },
    close: () => closeAllBut(0),
  };
}
