import type { Published } from '../releases/publish';
import { openStore, type Store } from '../releases/stores/store';

export interface StoreFlags {
  screens: string;
  store?: string;
}

/** The store that the flags name: a database, or else the screens folder itself. */
export async function withStore(flags: StoreFlags, work: (store: Store) => Promise<unknown>): Promise<void> {
  const store = await openStore(flags.store ?? flags.screens);
  await work(store).finally(() => store.close());
}

export function announce({ record, isNew, warning }: Published): void {
  console.log(
    isNew ? `Published release ${record.number}.` : `Release ${record.number} has all of this already.`,
  );
  if (warning) console.error(warning);
}
