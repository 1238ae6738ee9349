// Moves releases between a folder in git and a store, by three-way merges.
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import {
  currentRecord,
  getFiles,
  putFiles,
  type Manifest,
  type ReleaseRecord,
  type Signature,
} from './history';
import { mergeSnapshots } from './merge/mergeSnapshots';
import { publish, type Published } from './publish';
import { changedPaths, compileOrThrow, readSnapshot, type Snapshot } from './snapshot';
import { explainWriteError, ifMissing } from './stores/durableFiles';
import { readJson, writeJson, type Shelf } from './stores/shelf';
import { writeFiles } from './stores/sourceFolder';
import type { Store } from './stores/store';

/** Names the release that a folder last pulled. It is committed to git with the screens. */
const pulledFile = '.pulled';

async function markOf(folder: string): Promise<string> {
  const mark = (await readFile(join(folder, pulledFile), 'utf8').catch(ifMissing(''))).trim();
  return /^\d+-[\da-f]+$/.test(mark) ? mark : 'never';
}

/** What a folder with this mark held when the store last saw it. Staff's edits are whatever differs from that. */
async function lastSeen(shelf: Shelf, mark: string): Promise<Snapshot> {
  const deployment =
    (await readJson<{ files: Manifest }>(shelf, `deployments/${mark}`)) ??
    (await readJson<{ files: Manifest }>(shelf, 'deployments/never'));
  return getFiles(shelf, deployment?.files);
}

/** Publishes the folder's changes. With `onlyIfEmpty` it seeds a new store, and leaves any other alone. */
export async function push(
  store: Store,
  folder: string,
  signature: Signature,
  onlyIfEmpty = false,
): Promise<Published> {
  const [files, mark] = [await readSnapshot(folder), await markOf(folder)];
  compileOrThrow(files, { label: folder });
  let isPushed = false;
  return publish(store, signature, {
    async filesFrom(current, shelf) {
      isPushed = current.size === 0 || !onlyIfEmpty;
      if (current.size === 0) return files;
      return isPushed ? mergeSnapshots(await lastSeen(shelf, mark), files, current) : current;
    },
    async afterwards(shelf) {
      if (isPushed) await writeJson(shelf, `deployments/${mark}`, { files: await putFiles(shelf, files) });
    },
  });
}

/** Brings the store's changes into the folder, keeping the folder's own unless `takeTheirs`. */
export async function pull(
  store: Store,
  folder: string,
  takeTheirs = false,
): Promise<{ record: ReleaseRecord; changed: string[] }> {
  await mkdir(folder, { recursive: true }).catch(explainWriteError(folder));
  const [local, mark] = [await readSnapshot(folder), await markOf(folder)];
  const { record, merged, newMark } = await store.locked(async (shelf) => {
    const current = await currentRecord(shelf);
    if (!current) throw new Error('The store has no release yet.');
    const theirs = await getFiles(shelf, current.files);
    const files =
      takeTheirs || local.size === 0 ? theirs : mergeSnapshots(await lastSeen(shelf, mark), local, theirs);
    const pulled = `${current.number}-${current.id}`;
    if (!(await shelf.read(`deployments/${pulled}`)))
      await writeJson(shelf, `deployments/${pulled}`, { files: current.files });
    return { record: current, merged: files, newMark: pulled };
  });
  const changed = changedPaths(local, merged);
  await writeFiles(folder, changed, merged, folder).catch(explainWriteError(folder));
  await writeFile(join(folder, pulledFile), `${newMark}\n`).catch(explainWriteError(folder));
  return { record, changed };
}
