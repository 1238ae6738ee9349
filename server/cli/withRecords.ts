import type { Command } from 'commander';
import { LayarError } from '../base/errors';
import type { RecordBucket } from '../base/storage/bucket';
import { findStorage } from '../borrowers/ledger/openStorage';
import type { Store } from '../releases/store';
import { addStoreFlags, flag } from './options';
import { withStore, type StoreFlags } from './withStore';

export interface RecordFlags extends StoreFlags {
  ledger?: string;
}

export const addRecordFlags = (command: Command): Command =>
  addStoreFlags(command).addOption(flag('--ledger <folder>', 'as given to `layar serve`'));

/** The borrowers' records of the server that runs with these flags. */
export const withRecords = (
  flags: RecordFlags,
  work: (records: RecordBucket, store: Store) => Promise<unknown>,
): Promise<void> =>
  withStore(flags, async (store) => {
    const records = await findStorage({ store, flags });
    if (!records)
      throw new LayarError(
        'not-found',
        'No live server has used this store. Give the --screens, --store and --state that yours has.',
      );
    await work(records, store).finally(() => records.close());
  });
