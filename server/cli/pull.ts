import { Command } from 'commander';
import { pull } from '../releases/deploy/deploy';
import { flag, ownScreensFlag, requiredStoreFlag, stateFlag } from './options';
import { withStore, type StoreFlags } from './withStore';

export const pullCommand = new Command('pull')
  .description("Bring a store's current release into a folder, keeping the folder's own changes.")
  .addOption(requiredStoreFlag())
  .addOption(ownScreensFlag())
  .addOption(stateFlag())
  .addOption(flag('--theirs', "drop the folder's own changes, as after a clash"))
  .action((flags: StoreFlags & { theirs?: boolean }) =>
    withStore(flags, async (store) => {
      const { record, changed } = await pull(store, flags.screens, flags.theirs);
      console.log([`Pulled release ${record.number}.`, ...changed.map((path) => `  ${path}`)].join('\n'));
    }),
  );
