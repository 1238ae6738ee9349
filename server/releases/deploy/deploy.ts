// Moves releases between a folder in git and a store, by three-way merges.
import { randomUUID } from 'node:crypto';
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Audience } from '../../../schemas/messages/editor';
import { LayarError } from '../../base/errors';
import { contentId } from '../../base/readFolder';
import { changedPaths, readSnapshot } from '../../base/snapshot';
import { writeJson } from '../../base/storage/bucket';
import { explainWriteError } from '../../base/storage/durableFiles';
import { hiddenFolder } from '../../base/storage/folderBucket';
import { alignFormats } from '../../compiler/migrate/migrate';
import {
  currentNumber,
  getFiles,
  listHistory,
  putFiles,
  type ReleaseRecord,
  type Signature,
} from '../history';
import { mergeSnapshots } from '../merge/mergeSnapshots';
import { publish, type Change, type Published } from '../publish';
import { writeFiles } from '../sourceFolder';
import type { Store } from '../store';
import { addNotes, pulledFile, readCheckout } from './checkout';
import { findMergeBase, recordPush, type Push } from './mergeBase';

export interface Pushed {
  published: Published;
  /** The files in which another push's edit was kept, though this folder lacks it. */
  behindIn: string[];
  /** The folder may have meant to take that edit back. */
  isInDoubt: boolean;
}

/** Makes a folder a new store's first release. Leaves any other store alone. */
export async function seed(store: Store, folder: string, signature: Signature): Promise<void> {
  const files = await readSnapshot(folder);
  await store.compiler.compileRelease(files, folder);
  await publish(store, async (live, bucket) =>
    live.size > 0
      ? { ...signature, files: live }
      : { ...signature, files, writes: { 'deployments/never': { files: await putFiles(bucket, files) } } },
  );
}

/** Publishes or stages the folder's changes, and keeps everyone else's. */
export async function push(
  store: Store,
  folder: string,
  { author, note, source }: Signature & { source?: string | undefined },
  audience: Audience = {},
): Promise<Pushed> {
  const [files, checkout] = [await readSnapshot(folder), await readCheckout(folder)];
  await store.compiler.compileRelease(files, folder);
  const id = randomUUID();
  let outcome = { behindIn: [] as string[], isInDoubt: false };
  const change: Change = async (live, bucket, vocabulary) => {
    const { base, origin, isCertain, behindIn } = await findMergeBase(
      bucket,
      { ...checkout, source },
      files,
      live,
    );
    outcome = { behindIn, isInDoubt: behindIn.length > 0 && !isCertain };
    const merged = live.size === 0 ? files : mergeSnapshots(...alignFormats(vocabulary, base, files, live));
    const pushed = await putFiles(bucket, files);
    const record: Omit<Push, 'release'> = {
      id,
      // One in doubt is not known again, or running it twice would hide the doubt.
      ...(!outcome.isInDoubt && { source, commit: checkout.commit, content: contentId(files) }),
      origin,
      // A folder's first push is recorded as no change, so other folders are not behind it.
      base: base.size === 0 ? pushed : await putFiles(bucket, base),
      files: pushed,
    };
    const number = (await currentNumber(bucket)) + (changedPaths(live, merged).length > 0 ? 1 : 0);
    const first = live.size === 0 && { 'deployments/never': { files: pushed } };
    return {
      author,
      note,
      files: merged,
      push: record,
      writes: { ...first, ...(await recordPush(bucket, record, number)) },
    };
  };
  const published = await publish(store, change, audience);
  if (!outcome.isInDoubt) await addNotes(folder, { push: id });
  return { published, ...outcome };
}

/** Brings the store's changes into the folder, keeping the folder's own unless `takeTheirs`. */
export async function pull(
  store: Store,
  folder: string,
  takeTheirs = false,
): Promise<{ record: ReleaseRecord; changed: string[] }> {
  await mkdir(folder, { recursive: true }).catch(explainWriteError(folder));
  const [local, checkout] = [await readSnapshot(folder), await readCheckout(folder)];
  const { history, record, merged, mark } = await store.locked(async (bucket) => {
    const history = await listHistory(bucket);
    const [record] = history;
    if (!record) throw new LayarError('not-found', 'The store has no release yet.');
    const theirs = await getFiles(bucket, record.files);
    const merged =
      takeTheirs || local.size === 0
        ? theirs
        : mergeSnapshots(
            ...alignFormats(
              store.compiler.vocabulary(),
              (await findMergeBase(bucket, checkout, local, theirs)).base,
              local,
              theirs,
            ),
          );
    const mark = `${record.number}-${record.id}`;
    // The note keeps the release's files for as long as a folder may come back with its mark.
    if (!(await bucket.read(`deployments/${mark}`)))
      await writeJson(bucket, `deployments/${mark}`, { files: record.files });
    return { history, record, merged, mark };
  });
  const changed = changedPaths(local, merged);
  await writeFiles(folder, changed, merged, join(folder, hiddenFolder, 'scratch')).catch(
    explainWriteError(folder),
  );
  await writeFile(join(folder, pulledFile), `${mark}\n`).catch(explainWriteError(folder));
  await addNotes(folder, { releases: history.map(({ id }) => id) });
  return { record, changed };
}
