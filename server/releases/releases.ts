import { resolve } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import pLimit from 'p-limit';
import { hasCode, LayarError } from '../base/errors';
import { ProblemsError } from '../base/json/problems';
import { inPackage } from '../base/packageFolder';
import { readSnapshot } from '../base/snapshot';
import { watchFiles } from '../base/watchFiles';
import type { Release, Releases } from '../compiler/release';
import { seed } from './deploy/deploy';
import { followJourneys, type FollowedJourneys } from './followJourneys';
import { followStaged } from './followStaged';
import {
  currentFiles,
  currentNumber,
  currentRecord,
  getFiles,
  listHistory,
  type ReleaseRecord,
  type Staged,
} from './history';
import { adoptEdits, checkChange, isRefusal } from './publish';
import { folderNotes, localUser, type SourceFolder } from './sourceFolder';
import type { Store } from './store';
import { noteEdit } from './worker/compiler';

/** How many releases are served: the current one, and earlier ones for pages that are still open. */
const servedReleases = 8;
const pollMs = 500;
/** A request waits this long for a release that this server is still compiling. */
const patienceMs = 2000;

export interface FollowedReleases extends Releases {
  /** Looks at the store now, without waiting for the next poll or the watcher. */
  refresh(): Promise<void>;
  /** Compiles the current release again, after the vocabulary has changed. */
  recompile(): Promise<void>;
  journeys: FollowedJourneys;
  /** The record of the staged release that is being served. */
  stagedRecord(): Staged | undefined;
  close(): Promise<void>;
}

/** Follows a store's current release. An empty database is seeded from `screens`. */
export async function followStore(
  store: Store,
  screens: string,
  notify: (message: string) => void,
  { isMock = false } = {},
): Promise<FollowedReleases> {
  const { source, compiler } = store;
  /** By id. One that no longer compiles is held as its error, so that it is not tried again and again. */
  const held = new LRUCache<string, Release | ProblemsError>({ max: servedReleases + 1 });
  const listeners = new Set<() => void>();

  async function hold({ id, files }: ReleaseRecord): Promise<Release | ProblemsError> {
    const known = held.get(id);
    if (known) return known;
    const compiled = await compiler
      .compileRelease(await getFiles(store, files), source?.path)
      .catch((error: unknown) => {
        if (error instanceof ProblemsError) return error;
        throw error;
      });
    held.set(id, compiled);
    return compiled;
  }

  async function fromStore(): Promise<Release> {
    const record = await currentRecord(store);
    if (!record) throw new LayarError('not-found', 'The store has no release.');
    const release = await hold(record);
    if (release instanceof ProblemsError) throw release;
    return release;
  }

  // A live server moves the store out of the folder, and from then on a mock server's edits pass the gate too.
  const isDevelopers = isMock && resolve(store.locate('current')).startsWith(resolve(source?.path ?? ''));

  // The lock keeps this waiting while a publish writes the files, so half of one is never taken for an edit.
  async function fromFolder(folder: SourceFolder, isStarting: boolean): Promise<Release> {
    if (await folder.isInStep(store)) return fromStore();
    try {
      const kept = await store.locked((bucket) => adoptEdits(store, bucket, { isDevelopers, isStarting }));
      if (kept.length > 0)
        notify(
          `${folder.path} lacked what was published in ${kept.join(', ')}. That was kept: take it back in the editor, or with \`layar restore\`.`,
        );
      return await fromStore();
    } catch (error) {
      if (!hasCode(error, 'unwritable')) throw error;
      notify(`${error.message} No history is kept.`);
      if (await folder.isBehind(store)) return fromStore();
      const files = await readSnapshot(folder.path);
      const release = await compiler.compileRelease(files, folder.path);
      if (!isDevelopers && release.id !== (await currentRecord(store))?.id)
        await checkChange(compiler, await currentFiles(store), files);
      return release;
    }
  }
  const latest = (isStarting = false): Promise<Release> =>
    source ? fromFolder(source, isStarting) : fromStore();

  if (!source && (await currentNumber(store)) === 0) {
    if (screens === inPackage('screens'))
      throw new LayarError(
        'not-found',
        'The store is empty, and there is no screens folder here to fill it from. Name one with --screens.',
      );
    await seed(store, screens, { author: localUser(), note: folderNotes.first });
  }
  let refusal: string | undefined;
  /** A folder's edit may be refused, and a database's release may need a widget or an endpoint that this deployment lacks. */
  async function lastGood(error: Error): Promise<Release> {
    if (source) refusal = error.message;
    const candidates =
      isRefusal(error) && !(source && isDevelopers)
        ? await listHistory(store, source ? 1 : servedReleases)
        : [];
    for (const record of candidates) {
      const release = await hold(record);
      if (release instanceof ProblemsError) continue;
      notify(`${error.message}\nRelease ${record.number} is serving instead.`);
      return release;
    }
    throw error;
  }
  let current = await latest(true).catch(lastGood);
  const staged = followStaged(store, notify);
  const journeys = followJourneys(store, () => current, notify);
  held.set(current.id, current);
  const tellOfLints = ({ lints }: Release): void => {
    if (lints.length > 0) notify(`${new ProblemsError(lints).message}\nThe screens are served all the same.`);
  };
  tellOfLints(current);
  let lastFailure = '';
  let isClosed = false;

  /** A page may have come from another server, or from before a restart, with a release that this one never served. */
  async function holdRecent(): Promise<void> {
    for (const record of await listHistory(store, servedReleases))
      if (!isClosed && !held.has(record.id)) await hold(record);
  }
  const inBackground = pLimit(1);
  let holding = inBackground(holdRecent).catch(() => {});

  function serve(release: Release): void {
    if (release === current) return;
    current = release;
    held.set(release.id, release);
    holding = inBackground(holdRecent).catch(() => {});
    notify(`Reloaded the screens: release ${release.id}.`);
    tellOfLints(release);
    journeys.failuresIfAsked();
    for (const listener of listeners) listener();
  }

  function setRefusal(message: string | undefined): void {
    if (message === refusal) return;
    refusal = message;
    for (const listener of listeners) listener();
  }

  async function lookAtStaged(): Promise<void> {
    if (!(await staged.look(current))) return;
    serve(await latest());
    await staged.look(current);
  }

  let lookedAt = await currentNumber(store);
  async function look(): Promise<void> {
    try {
      if (source) lookedAt = await currentNumber(store);
      const release = await latest();
      if (release !== current) refusal = undefined;
      serve(release);
      setRefusal(undefined);
      await lookAtStaged();
      lastFailure = '';
    } catch (error) {
      const { message } = error as Error;
      if (source || message !== lastFailure) notify(`${message}\nThe last good release is still serving.`);
      lastFailure = message;
      // A broken edit by hand must not hide what has been published meanwhile.
      if (source) await fromStore().then(serve, () => {});
      if (source) setRefusal(message);
      await staged.look(current).catch(() => {});
    }
  }

  // One at a time, or a slow look could finish last and bring an older release back.
  const enqueue = pLimit(1);
  let looks = 0;
  function run(task: () => Promise<void>): Promise<void> {
    looks++;
    return enqueue(task).finally(() => looks--);
  }
  const refresh = (): Promise<void> => run(look);
  /** A folder's watcher tells of its files, but not of what another process did to the store alone. */
  async function lookAtFolderStore(): Promise<void> {
    // Taking the lock finishes what a killed process began.
    if (await store.read('pending')) await store.locked(async () => {}).catch(() => {});
    await ((await currentNumber(store)) === lookedAt ? lookAtStaged() : look());
  }
  const poll = (): Promise<void> => run(source ? () => lookAtFolderStore().catch(() => {}) : look);
  await run(() =>
    (source ? lookAtFolderStore() : lookAtStaged()).catch(({ message }: Error) => notify(message)),
  );
  const timer = setInterval(() => looks > 0 || void poll(), pollMs);
  function onSave(): Promise<void> {
    noteEdit();
    return refresh();
  }
  const stopWatching = source && (await watchFiles(source.path, onSave, ({ message }) => notify(message)));

  const recent = (): Release[] =>
    [current, ...held.values()].filter((release): release is Release => !(release instanceof ProblemsError));
  const search = (matches: (release: Release) => boolean): Release | undefined => recent().find(matches);

  async function caughtUp(): Promise<void> {
    const deadline = Date.now() + patienceMs;
    await holding;
    const id = (await currentRecord(store))?.id ?? current.id;
    while (!held.has(id) && Date.now() < deadline) await pause(50);
  }

  /** Requests for what no release has share one question to the store, at most as often as it is polled. */
  const catchingUp = new LRUCache<'once', Promise<unknown>>({
    max: 1,
    ttl: pollMs,
    memoMethod: () =>
      Promise.race([caughtUp().catch(() => {}), pause(patienceMs, undefined, { ref: false })]),
  });

  return {
    current: () => current,
    refusal: () => refusal,
    journeys,
    stagedRecord: staged.record,
    failingJourneys: () => journeys.failures()?.map(({ name, market }) => `${name}, ${market}`),
    staged: () => staged.release(),
    releaseFor: (launch) => staged.releaseFor(launch) ?? current,
    served: () => [...recent(), staged.release() ?? current],
    refresh,
    async recompile() {
      await enqueue(() => holding.then(() => held.clear()));
      await refresh();
    },
    async find(matches) {
      if (!search(matches) && !lastFailure) await catchingUp.memo('once');
      return search(matches);
    },
    onChange(listener) {
      listeners.add(listener);
      return () => {
        listeners.delete(listener);
      };
    },
    async close() {
      isClosed = true;
      clearInterval(timer);
      await stopWatching?.();
      await enqueue(() => holding);
    },
  };
}
