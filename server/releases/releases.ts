import { setTimeout as pause } from 'node:timers/promises';
import { newCache } from '../compiler/cache';
import { watchFiles } from '../watchFiles';
import { seed } from './deploy/deploy';
import { currentNumber, currentRecord, getFiles, listHistory } from './history';
import type { Release } from './release';
import { compileOrThrow, readSnapshot } from './snapshot';
import { UnwritableError } from './stores/durableFiles';
import { localUser, type SourceFolder } from './stores/sourceFolder';
import type { Store } from './stores/store';

/** How many releases are served: the current one, and earlier ones for pages that are still open. */
const servedReleases = 8;
const pollMs = 500;
/** A page waits this long for an earlier release, and then takes the current one. */
const recallMs = 2000;

/** The releases that a server holds in memory. They serve on whatever happens to the store. */
export interface Releases {
  current(): Release;
  /** A recent release, fetched from the store if this server has not seen it. */
  find(matches: (release: Release) => boolean): Promise<Release | undefined>;
  /** Returns its own remover. */
  onChange(listener: () => void): () => void;
}

export interface FollowedReleases extends Releases {
  /** Looks at the store now, without waiting for the next poll or the watcher. */
  refresh(): Promise<void>;
  close(): Promise<void>;
}

/** Follows a store's current release. An empty database is seeded from `screens`. */
export async function followStore(
  store: Store,
  screens: string,
  notify: (message: string) => void,
): Promise<FollowedReleases> {
  const compiling = { label: store.source?.path ?? '', cache: newCache() };
  const held = new Map<string, Release>();
  const listeners = new Set<() => void>();
  const hold = (release: Release): Release => (
    held.delete(release.id),
    held.set(release.id, release),
    release
  );

  async function fromStore(): Promise<Release> {
    const record = await currentRecord(store);
    if (!record) throw new Error('The store has no release.');
    return held.get(record.id) ?? compileOrThrow(await getFiles(store, record.files), compiling);
  }

  // The lock keeps this waiting while a publish writes the files, so half of one is never taken for an edit.
  async function fromFolder(source: SourceFolder): Promise<Release> {
    if (await source.isInStep(store)) return fromStore();
    try {
      return (
        (await store.locked((shelf) =>
          source.catchUp(shelf).then(() => source.adoptEdits(shelf, compiling.cache)),
        )) ?? (await fromStore())
      );
    } catch (error) {
      if (!(error instanceof UnwritableError)) throw error;
      notify(`${error.message} No history is kept.`);
      return (await source.isBehind(store))
        ? fromStore()
        : compileOrThrow(await readSnapshot(source.path), compiling);
    }
  }

  const { source } = store;
  if (!source && (await currentNumber(store)) === 0)
    await seed(store, screens, { author: localUser(), note: 'The first release' });
  let current = hold(await (source ? fromFolder(source) : fromStore()));
  let lastFailure = '';

  function serve(release: Release): void {
    if (release.id === current.id) return;
    current = hold(release);
    for (const id of [...held.keys()].slice(0, -servedReleases)) held.delete(id);
    notify(`Reloaded the screens: release ${release.id}.`);
    for (const listener of listeners) listener();
  }

  async function refresh(): Promise<void> {
    try {
      serve(await (source ? fromFolder(source) : fromStore()));
      lastFailure = '';
    } catch (error) {
      const { message } = error as Error;
      if (source || message !== lastFailure) notify(`${message}\nThe last good release is still serving.`);
      lastFailure = message;
      // A broken edit by hand must not hide what has been published meanwhile.
      if (source) await fromStore().then(serve, () => {});
    }
  }

  // One at a time, or a slow look could finish last and bring an older release back.
  let refreshing = Promise.resolve();
  let waiting = 0;
  function refreshInTurn(): Promise<void> {
    waiting++;
    return (refreshing = refreshing.then(refresh).finally(() => waiting--));
  }
  const timer = source ? undefined : setInterval(() => waiting || void refreshInTurn(), pollMs);
  const stopWatching =
    source && (await watchFiles(source.path, refreshInTurn, ({ message }) => notify(message)));

  let recalling: Promise<void> | undefined;
  const unusable = new Set<string>();
  /** Another server may have served a release that this one, being slower or newer, has not seen. */
  async function recall(): Promise<void> {
    for (const { id, files } of await listHistory(store, servedReleases)) {
      if (held.has(id) || unusable.has(id)) continue;
      const snapshot = await getFiles(store, files);
      try {
        held.set(id, compileOrThrow(snapshot));
      } catch {
        unusable.add(id);
      }
    }
  }

  const search = (matches: (release: Release) => boolean): Release | undefined =>
    [current, ...held.values()].find(matches);
  return {
    current: () => current,
    refresh: refreshInTurn,
    async find(matches) {
      if (search(matches) || lastFailure) return search(matches);
      recalling ??= recall()
        .catch(() => {})
        .finally(() => (recalling = undefined));
      await Promise.race([recalling, pause(recallMs, undefined, { ref: false })]);
      return search(matches);
    },
    onChange(listener) {
      listeners.add(listener);
      return () => void listeners.delete(listener);
    },
    async close() {
      clearInterval(timer);
      await Promise.all([stopWatching?.(), refreshing, recalling]);
    },
  };
}
