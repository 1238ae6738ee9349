// A folder store's own files. They mirror its current release, and people edit them by hand or deploy over them.
import { statSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { userInfo } from 'node:os';
import { join } from 'node:path';
import { LayarError } from '../base/errors';
import { contentId, findFolder, readFolder } from '../base/readFolder';
import { changedPaths, isSameFile, readSnapshot, type Snapshot } from '../base/snapshot';
import { readJson, writeJson, type Bucket } from '../base/storage/bucket';
import { describeCause, writeDurably } from '../base/storage/durableFiles';
import { alignFormats } from '../compiler/migrate/migrate';
import { readMark } from './deploy/checkout';
import { baseBeforePublishes } from './deploy/mergeBase';
import { currentNumber, currentRecord, findRecord, getFiles, listHistory } from './history';
import { ClashError, mergePreferring, tryMerge } from './merge/mergeSnapshots';
import type { Compiler } from './worker/compiler';

export interface Edits {
  /** The live release with the folder's changes. */
  files: Snapshot;
  /** The files in which the folder lacked something that was published. */
  kept: string[];
  /** Once `files` are live: writes them to the folder, and notes it as read. */
  accept(): Promise<void>;
}

/** What changes anything here needs the store's lock. */
export interface SourceFolder {
  path: string;
  /** Whether there is nothing to read from the files, and nothing to write to them. */
  isInStep(bucket: Bucket): Promise<boolean>;
  /** Whether a publish has yet to be written to them. */
  isBehind(bucket: Bucket): Promise<boolean>;
  /** Brings the files up to the current release, finishing what a crash left half done. */
  catchUp(bucket: Bucket): Promise<void>;
  /** With `trustsEdits`, an edit by hand may undo a publish. A copy over the whole folder never does. */
  readEdits(bucket: Bucket, live: Snapshot, trustsEdits: boolean): Promise<Edits | undefined>;
}

/** The folder as it was last read: its content, and when its newest file had been written. */
interface Reading {
  id: string;
  changedAt: number;
}

/** The notes of the releases that a folder makes itself. */
export const folderNotes = { first: 'The first release', edit: 'Edited by hand' };

export function localUser(): string {
  try {
    return userInfo().username;
  } catch {
    return 'unknown';
  }
}

export async function writeFiles(
  folder: string,
  paths: string[],
  files: Snapshot,
  scratch: string,
): Promise<void> {
  for (const path of paths) {
    const bytes = files.get(path);
    await (bytes
      ? writeDurably(join(folder, path), bytes, scratch)
      : rm(join(folder, path), { force: true }));
  }
}

/** A read-only or full folder goes without the write, since the store has the release. */
function skipUnwritable(error: Error): false {
  if (!describeCause(error)) throw error;
  return false;
}

export async function sourceFolder(path: string, scratch: string, compiler: Compiler): Promise<SourceFolder> {
  // Opening a store must not create its folder.
  await findFolder(path);
  /** The release that the files were last known to be. */
  const writtenNumber = async (bucket: Bucket): Promise<number> =>
    (await readJson<number>(bucket, 'written')) ?? 0;
  const isBehind = async (bucket: Bucket): Promise<boolean> =>
    (await writtenNumber(bucket)) !== (await currentNumber(bucket));
  const changeTimes = (files: Snapshot): number[] =>
    [...files.keys()].map((file) => statSync(join(path, file), { throwIfNoEntry: false })?.ctimeMs ?? 0);
  const toReading = (files: Snapshot): Reading => ({
    id: contentId(files),
    changedAt: Math.max(0, ...changeTimes(files)),
  });
  const isRead = async (bucket: Bucket, files: Snapshot): Promise<boolean> =>
    String(await bucket.read('folder')) === JSON.stringify(toReading(files));

  /** A file that is neither old nor new was edited by hand since, and stays. */
  async function update(before: Snapshot, after: Snapshot): Promise<void> {
    const onDisk = await readSnapshot(path);
    const paths = changedPaths(before, after).filter((file) =>
      isSameFile(onDisk.get(file), before.get(file)),
    );
    await writeFiles(path, paths, after, scratch);
  }

  async function catchUp(bucket: Bucket): Promise<void> {
    const [written, current] = [await writtenNumber(bucket), await currentRecord(bucket)];
    if (!current || written === current.number) return;
    await update(
      await getFiles(bucket, (await findRecord(bucket, written))?.files),
      await getFiles(bucket, current.files),
    );
    await writeJson(bucket, 'written', current.number);
  }

  /** A deploy writes most files anew, and an edit by hand a few. */
  async function wasCopiedOver(bucket: Bucket, files: Snapshot): Promise<boolean> {
    const reading = await readJson<Reading>(bucket, 'folder');
    const since = reading?.changedAt ?? Date.parse((await currentRecord(bucket))?.time ?? '');
    return changeTimes(files).filter((time) => time > since).length > files.size / 2;
  }

  /** A publish that the files lack is kept. Where both changed a value, an edit by hand wins and a copied folder is refused. */
  async function merge(bucket: Bucket, live: Snapshot, files: Snapshot, isCopy: boolean): Promise<Snapshot> {
    const [history, mark] = [await listHistory(bucket), await readMark(path)];
    const pulled = history.find(({ number, id }) => mark === `${number}-${id}`)?.number ?? 0;
    const publishes = history.flatMap((release, index) => {
      const before = history[index + 1];
      const isPublish = release.number > pulled && release.note !== folderNotes.edit;
      return before && isPublish ? [{ base: before.files, files: release.files }] : [];
    });
    const base = await baseBeforePublishes(bucket, live, publishes, files);
    const sides = alignFormats(compiler.vocabulary(), base, files, live);
    const { merged, clashes } = tryMerge(...sides);
    if (clashes.length === 0) return merged;
    if (!isCopy) return mergePreferring('mine', ...sides);
    const remedy = `Give your checkout the published value, run \`layar pull --store ${path}\` in it, and deploy again.`;
    throw new LayarError('conflict', `${new ClashError(clashes).message}\n${remedy}`);
  }

  return {
    path,
    isBehind,
    catchUp,
    isInStep: async (bucket) =>
      !(await isBehind(bucket)) &&
      !!(await currentRecord(bucket)) &&
      isRead(bucket, (await readFolder(path)) as Snapshot),
    async readEdits(bucket, live, trustsEdits) {
      const isCaughtUp = await catchUp(bucket).then(() => true, skipUnwritable);
      const onDisk = await readSnapshot(path);
      if (live.size > 0 && (await isRead(bucket, onDisk))) return undefined;
      const [reading, isCopy] = [toReading(onDisk), await wasCopiedOver(bucket, onDisk)];
      const isPlain = changedPaths(live, onDisk).length === 0 || (trustsEdits && isCaughtUp && !isCopy);
      const files = isPlain ? onDisk : await merge(bucket, live, onDisk, isCopy);
      return {
        files,
        kept: changedPaths(onDisk, files),
        async accept() {
          if (!isPlain) await update(onDisk, files).catch(skipUnwritable);
          await writeJson(bucket, 'folder', reading);
        },
      };
    },
  };
}
