import { ProblemsError } from '../json/problems';
import {
  commit,
  currentNumber,
  currentRecord,
  findRecord,
  getFiles,
  prune,
  type ReleaseRecord,
  type Signature,
} from './history';
import { changedPaths, readSnapshot, type Snapshot } from './snapshot';
import { causeOf } from './stores/durableFiles';
import type { Shelf } from './stores/shelf';
import type { Store } from './stores/store';

export interface Published {
  record: ReleaseRecord;
  /** False if the current release already had exactly these files. */
  isNew: boolean;
  /** The release stands, but something after the commit failed, and will be tried again. */
  warning?: string;
}

export interface Change {
  /** The next release's files, given the current one's. */
  filesFrom(current: Snapshot, shelf: Shelf): Promise<Snapshot>;
  /** Runs under the same lock once the release stands. */
  afterwards?(shelf: Shelf): Promise<void>;
}

/** The one way in which a release is made: checked, committed, and then written to a folder store's files. */
export function publish(store: Store, signature: Signature, change: Change): Promise<Published> {
  const { source } = store;
  return store.locked(async (shelf) => {
    await source?.catchUp(shelf);
    // A broken edit by hand holds up only a publish that would overwrite it.
    await source?.adoptEdits(shelf).catch((error: unknown) => {
      if (!(error instanceof ProblemsError)) throw error;
    });
    const before = await currentRecord(shelf);
    const current = await getFiles(shelf, before?.files);
    const files = await change.filesFrom(current, shelf);
    const changed = changedPaths(current, files);
    const unfinished = source
      ? changedPaths(current, await readSnapshot(source.path)).find((path) => changed.includes(path))
      : undefined;
    if (unfinished)
      throw new Error(
        `${unfinished} has an edit by hand that is not yet valid. Finish or undo that edit first.`,
      );

    const isNew = !before || changed.length > 0;
    if (isNew) await store.compiler.compileRelease(files);
    const record = isNew ? await commit(shelf, files, signature) : before;
    try {
      await change.afterwards?.(shelf);
      await source?.catchUp(shelf);
      await prune(shelf);
    } catch (error) {
      // In a database nothing stands until the transaction ends.
      if (!source) throw error;
      return {
        record,
        isNew,
        warning: `The release stands, but its files are not all written: ${causeOf(error as Error) ?? (error as Error).message}.`,
      };
    }
    return { record, isNew };
  });
}

/**
 * Makes a new release with an earlier one's files, so that restoring can itself be undone.
 * With `from`, only while that release is the current one.
 */
export function restore(store: Store, number: number, author: string, from?: number): Promise<Published> {
  return publish(
    store,
    { author, note: `Restored release ${number}` },
    {
      async filesFrom(_, shelf) {
        if (from && from !== (await currentNumber(shelf)))
          throw new Error('Someone has published since, so nothing was taken back. See History.');
        const record = await findRecord(shelf, number);
        if (!record) throw new Error(`There is no release ${number}.`);
        return getFiles(shelf, record.files);
      },
    },
  );
}
