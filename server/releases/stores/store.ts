import type { Compiler } from '../../worker/compiler';
import { connect, type Database } from './database';
import { folderShelf } from './folderShelf';
import { postgresShelf } from './postgresShelf';
import { checkFormat, storeFormat, writeJson, type LockableShelf } from './shelf';
import { sourceFolder, type SourceFolder } from './sourceFolder';

/** Releases, drafts and accounts, in a screens folder or in PostgreSQL. */
export interface Store extends LockableShelf {
  /** A folder store's own files, which mirror its current release. */
  source?: SourceFolder;
  database?: Database;
  /** Checks whatever is to become a release. */
  compiler: Compiler;
  close(): Promise<void>;
}

/** Each change first checks the format again, since a newer Layar may share the store. */
function withFormat(shelf: LockableShelf): LockableShelf {
  const locked: LockableShelf['locked'] = (work) =>
    shelf.locked(async (inner) => {
      await checkFormat(inner);
      if (!(await inner.read('format'))) await writeJson(inner, 'format', storeFormat);
      return work(inner);
    });
  return { ...shelf, locked };
}

/** `location` is a `postgres://` address or a screens folder. */
export async function openStore(location: string, compiler: Compiler): Promise<Store> {
  if (!location.includes('://')) {
    const shelf = folderShelf(location);
    await checkFormat(shelf);
    return {
      ...withFormat(shelf),
      source: await sourceFolder(location, shelf.scratch, compiler),
      compiler,
      close: async () => {},
    };
  }
  if (!/^postgres(ql)?:\/\//.test(location))
    throw new Error('A store is a postgres:// address, or a screens folder.');
  const database = connect(location);
  try {
    const shelf = await postgresShelf(database);
    await checkFormat(shelf);
    return { ...withFormat(shelf), database, compiler, close: () => database.close() };
  } catch (error) {
    await database.close();
    throw error;
  }
}
