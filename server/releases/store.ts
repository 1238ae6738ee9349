import { existsSync } from 'node:fs';
import { mkdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { LayarError } from '../base/errors';
import { explainWriteError } from '../base/storage/durableFiles';
import { claimState, findState, makeHiddenFolder, type LiveState } from '../base/storage/stateFolder';
import type { Compiler } from './worker/compiler';
import {
  checkFormat,
  storeFormat,
  writeJson,
  type Bucket,
  type LockableBucket,
} from '../base/storage/bucket';
import { connect, type Database } from '../base/storage/database';
import { folderBucket, hiddenFolder, isPackaged, packagedRefusal } from '../base/storage/folderBucket';
import { postgresBucket } from '../base/storage/postgresBucket';
import { finishWrites } from './history';
import { sourceFolder, type SourceFolder } from './sourceFolder';

/** Releases, drafts and accounts, in a screens folder or in PostgreSQL. */
export interface Store extends LockableBucket {
  /** A folder store's own files, which mirror its current release. */
  source?: SourceFolder;
  /** Where a live server keeps a folder store. */
  state?: LiveState;
  database?: Database;
  /** Checks whatever is to become a release. */
  compiler: Compiler;
  close(): Promise<void>;
}

/** A publish merges several releases, which share most of their files. A file never changes under its digest. */
function readingFilesOnce(bucket: Bucket): Bucket {
  const files = new Map<string, Buffer>();
  async function read(key: string): ReturnType<Bucket['read']> {
    const bytes = files.get(key) ?? (await bucket.read(key));
    if (bytes && key.startsWith('files/')) files.set(key, bytes);
    return bytes;
  }
  return { ...bucket, read };
}

/** Each change first checks the format again, since a newer Layar may share the store. */
function withFormat(bucket: LockableBucket): LockableBucket {
  const locked: LockableBucket['locked'] = (work) =>
    bucket.locked(async (inner) => {
      await checkFormat(inner);
      if (!(await inner.read('format'))) await writeJson(inner, 'format', storeFormat);
      await finishWrites(inner);
      return work(readingFilesOnce(inner));
    });
  return { ...bucket, locked };
}

export interface StateOptions {
  /** `--state`. */
  state?: string | undefined;
  /** Given by a live server, which moves the state out of the screens folder and says so here. */
  notify?: ((message: string) => void) | undefined;
}

async function openFolder(screens: string, compiler: Compiler, options: StateOptions): Promise<Store> {
  const { state: chosen = process.env.LAYAR_STATE, notify } = options;
  const source = await sourceFolder(screens, join(screens, hiddenFolder, 'scratch'), compiler);
  const state = notify && (await claimState(screens, chosen, notify));
  const root = state?.folder ?? (await findState(screens, chosen));
  const files = folderBucket(root);
  await checkFormat(files);
  const locked: LockableBucket['locked'] = async (work) => {
    if (isPackaged(screens)) throw new LayarError('unwritable', packagedRefusal);
    if (state?.fault && !existsSync(root)) throw state.fault;
    const run = async (): ReturnType<typeof work> => {
      if (root === join(screens, hiddenFolder)) await makeHiddenFolder(screens);
      else if (!state) await mkdir(root, { recursive: true, mode: 0o700 });
      return files.locked(async (bucket) => {
        await rm(join(root, 'scratch'), { recursive: true, force: true });
        return work(bucket);
      });
    };
    return run().catch(explainWriteError(screens));
  };
  return {
    ...withFormat({ ...files, locked }),
    source,
    ...(state && { state }),
    compiler,
    close: async () => {},
  };
}

/** `location` is a `postgres://` address or a screens folder. */
export async function openStore(
  location: string,
  compiler: Compiler,
  options: StateOptions = {},
): Promise<Store> {
  if (!location.includes('://')) return openFolder(location, compiler, options);
  if (!/^postgres(ql)?:\/\//.test(location))
    throw new LayarError('bad-option', 'A store is a postgres:// address, or a screens folder.');
  const database = connect(location);
  try {
    const bucket = await postgresBucket(database);
    await checkFormat(bucket);
    return { ...withFormat(bucket), database, compiler, close: () => database.close() };
  } catch (error) {
    await database.close();
    throw error;
  }
}
