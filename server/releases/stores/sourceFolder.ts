import { rm } from 'node:fs/promises';
import { userInfo } from 'node:os';
import { join } from 'node:path';
import { contentId, findFolder, readFolder } from '../../compiler/read/readFolder';
import type { Release } from '../../compiler/release';
import type { Compiler } from '../../worker/compiler';
import { commit, currentNumber, currentRecord, findRecord, getFiles, prune } from '../history';
import { changedPaths, isSameFile, readSnapshot, type Snapshot } from '../snapshot';
import { writeDurably } from './durableFiles';
import { readJson, writeJson, type Shelf } from './shelf';

/** The files that people edit by hand. What changes anything here needs the store's lock. */
export interface SourceFolder {
  path: string;
  /** Whether the files are exactly the current release. */
  isInStep(shelf: Shelf): Promise<boolean>;
  /** Whether a publish has yet to be written to them. */
  isBehind(shelf: Shelf): Promise<boolean>;
  /** Brings the files up to the current release, finishing what a crash left half done. */
  catchUp(shelf: Shelf): Promise<void>;
  /** Makes edits by hand a release, and gives it. Throws if they have an error. */
  adoptEdits(shelf: Shelf): Promise<Release | undefined>;
}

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

export async function sourceFolder(path: string, scratch: string, compiler: Compiler): Promise<SourceFolder> {
  // Opening a store must not create its folder.
  await findFolder(path);
  /** The release that the files were last known to be. */
  const writtenNumber = async (shelf: Shelf): Promise<number> =>
    (await readJson<number>(shelf, 'written')) ?? 0;
  const isBehind = async (shelf: Shelf): Promise<boolean> =>
    (await writtenNumber(shelf)) !== (await currentNumber(shelf));
  const hasEdits = async (shelf: Shelf, files: Snapshot): Promise<boolean> =>
    contentId(files) !== (await currentRecord(shelf))?.id;

  return {
    path,
    isBehind,
    isInStep: async (shelf) =>
      !(await isBehind(shelf)) && !(await hasEdits(shelf, (await readFolder(path)) as Snapshot)),
    async catchUp(shelf) {
      const [written, current] = [await writtenNumber(shelf), await currentRecord(shelf)];
      if (!current || written === current.number) return;
      const before = await getFiles(shelf, (await findRecord(shelf, written))?.files);
      const [after, onDisk] = [await getFiles(shelf, current.files), await readSnapshot(path)];
      // A file that is neither old nor new was edited by hand since, and stays.
      await writeFiles(
        path,
        changedPaths(before, after).filter((file) => isSameFile(onDisk.get(file), before.get(file))),
        after,
        scratch,
      );
      await writeJson(shelf, 'written', current.number);
    },
    async adoptEdits(shelf) {
      const files = await readSnapshot(path);
      if (!(await hasEdits(shelf, files))) return undefined;
      const release = await compiler.compileRelease(files, path);
      const note = (await currentNumber(shelf)) === 0 ? 'The first release' : 'Edited by hand';
      await writeJson(shelf, 'written', (await commit(shelf, files, { author: localUser(), note })).number);
      await prune(shelf);
      return release;
    },
  };
}
