// Where the ledger and the borrowers' records are. A server that can't reach the ones that it had sends no write.
import { hash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { cp, mkdir, readFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, join, relative, resolve } from 'node:path';
import { LayarError } from '../../base/errors';
import type { RecordBucket } from '../../base/storage/bucket';
import type { Database } from '../../base/storage/database';
import { explainWriteError, ifMissing, writeDurably } from '../../base/storage/durableFiles';
import { folderRecords, hiddenFolder } from '../../base/storage/folderBucket';
import { memoryRecords } from '../../base/storage/memoryBucket';
import { postgresRecords } from '../../base/storage/postgresBucket';
import { defaultStateFolder, findState, stateHome, type LiveState } from '../../base/storage/stateFolder';
import { defaultLimits, type Limits } from '../../lender/gateway/limits';
import { retentions } from './ledger';
import { migrateFolder, migrateTable } from './migrate';

export interface StorageOptions {
  store: { database?: Database; source?: { path: string }; state?: LiveState };
  /** The flags `--screens`, `--state` and `--ledger`. */
  flags: { screens: string; state?: string | undefined; ledger?: string | undefined };
  /** The real lender's address. Undefined on the mock. */
  lender: string | undefined;
  limits: Limits;
  notify: (message: string) => void;
}

/** A borrower is waiting, so a database that has frozen must be noticed soon. */
const queryMs = 2000;
/** In the state folder. It names the ledger's folder, or says `PostgreSQL`. */
const noteName = 'ledger-is';
const inDatabase = 'PostgreSQL';
const shortHash = (text: string): string => hash('sha256', text).slice(0, 12);

const readNote = (state: string): Promise<string> =>
  readFile(join(state, noteName), 'utf8').catch(ifMissing(''));
const writeNote = (state: string, place: string): Promise<void> =>
  writeDurably(join(state, noteName), Buffer.from(place), join(state, 'scratch'));

/** By default it belongs to the lender, so that a deploy to a new path finds it too. */
async function prepareFolder({ store, flags, lender = '' }: StorageOptions): Promise<string> {
  const screens = store.source?.path ?? flags.screens;
  const state = store.state?.folder ?? defaultStateFolder(screens);
  if (store.state?.fault && !flags.ledger) throw store.state.fault;
  const noted = await readNote(state);
  const had = noted && noted !== inDatabase ? resolve(state, noted) : undefined;
  const usual = flags.state
    ? join(state, 'ledger')
    : join(stateHome(), 'layar', `ledger-${shortHash(lender)}`);
  const folder = resolve(flags.ledger ?? had ?? usual);
  const isGone = had ? had === folder && !existsSync(join(had, 'locks')) : noted && !flags.ledger;
  if (isGone)
    throw new LayarError(
      'unavailable',
      `This server's ledger was in ${had ?? inDatabase}, which is ${had ? 'gone or out of reach' : 'not named by --store now'}. To start an empty one, delete ${join(state, noteName)}.`,
    );

  await mkdir(join(folder, 'locks'), { recursive: true, mode: 0o700 }).catch(
    explainWriteError(`the ledger in ${folder}`),
  );
  if (had && had !== folder && existsSync(had))
    await cp(had, folder, {
      recursive: true,
      force: false,
      preserveTimestamps: true,
      filter: (path) => basename(path) !== 'locks',
    });
  // Inside the state folder it is named from there, so that the two can be moved together.
  const inside = relative(state, folder);
  if (had !== folder && lender && !store.state?.fault)
    await writeNote(state, inside.startsWith('..') ? folder : inside || '.');
  return folder;
}

async function openFolder(options: StorageOptions): Promise<RecordBucket> {
  const { store, flags, limits } = options;
  const folder = await prepareFolder(options);
  const records = folderRecords(folder, retentions(limits));
  const screens = store.source?.path ?? flags.screens;
  const spare = `layar-ledger-${shortHash(resolve(screens))}`;
  const earlier = [
    folder,
    join(screens, hiddenFolder, 'ledger'),
    ...(store.state ? [join(store.state.folder, 'ledger')] : []),
    ...[stateHome(), tmpdir()].map((parent) => join(parent, spare)),
  ];
  try {
    for (const old of earlier) await migrateFolder(records, old);
  } catch (error) {
    await records.close();
    throw error;
  }
  return records;
}

/** Refuses everything until `open` works, which it tries again at each use. */
async function onceOpen(
  open: () => Promise<RecordBucket>,
  notify: (message: string) => void,
): Promise<RecordBucket> {
  let opening: Promise<RecordBucket> | undefined;
  const opened = (): Promise<RecordBucket> =>
    (opening ??= open().catch((error: unknown) => {
      opening = undefined;
      throw error;
    }));
  return opened().catch(({ message }: Error): RecordBucket => {
    notify(`${message}\nPages are served, but every payment and other write is refused.`);
    return {
      locate: (key) => key,
      read: async (key) => (await opened()).read(key),
      write: async (key, bytes) => (await opened()).write(key, bytes),
      remove: async (key) => (await opened()).remove(key),
      list: async (group) => (await opened()).list(group),
      locked: async (work, locks) => (await opened()).locked(work, locks),
      close: async () => (await opening?.catch(() => undefined))?.close(),
    };
  });
}

export async function openStorage(options: StorageOptions): Promise<RecordBucket> {
  const { store, flags, lender, limits, notify } = options;
  if (!store.database)
    return lender || flags.ledger ? onceOpen(() => openFolder(options), notify) : memoryRecords();
  if (flags.ledger)
    throw new LayarError('bad-option', 'With PostgreSQL the ledger is in the database. Leave --ledger out.');
  const connections = store.database.another(queryMs);
  try {
    const records = await postgresRecords(connections, retentions(limits));
    await migrateTable(records, store.database);
    // A start that forgets --store must not begin an empty ledger. A read-only machine goes without the note.
    if (lender) await writeNote(flags.state ?? defaultStateFolder(flags.screens), inDatabase).catch(() => {});
    return records;
  } catch (error) {
    await connections.close();
    throw error;
  }
}

/** For a command: the records that a live server has made, if any has. */
export async function findStorage({
  store,
  flags,
}: Pick<StorageOptions, 'store' | 'flags'>): Promise<RecordBucket | undefined> {
  if (store.database) return postgresRecords(store.database.another(60_000), retentions(defaultLimits));
  const state = await findState(store.source?.path ?? flags.screens, flags.state);
  const noted = flags.ledger ? resolve(flags.ledger) : await readNote(state);
  if (!noted) return undefined;
  if (noted === inDatabase)
    throw new LayarError('bad-option', "This server's records are in PostgreSQL. Give its --store.");
  const folder = resolve(state, noted);
  if (!existsSync(join(folder, 'locks')))
    throw new LayarError('unavailable', `The records in ${folder} are gone or out of reach.`);
  return folderRecords(folder, retentions(defaultLimits));
}
