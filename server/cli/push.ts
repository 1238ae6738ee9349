import { Command } from 'commander';
import { push } from '../releases/deploy/deploy';
import { localUser } from '../releases/stores/sourceFolder';
import { flag, screensFlag, requiredStoreFlag } from './options';
import { announce, withStore, type StoreFlags } from './withStore';

export const pushCommand = new Command('push')
  .description("Publish a folder's changes to a store, keeping what others have published there.")
  .addOption(requiredStoreFlag())
  .addOption(screensFlag())
  .addOption(flag('--note <text>', 'what changed').default('Pushed'))
  .addOption(flag('--author <name>', 'who did it').default(localUser(), 'your user name'))
  .action((flags: StoreFlags & { note: string; author: string }) =>
    withStore(flags, async (store) => {
      const { behindIn, ...published } = await push(store, flags.screens, flags);
      announce(published);
      if (behindIn.length > 0)
        console.error(
          `This folder lacks what another one pushed to ${behindIn.join(', ')}. That was kept. To undo it, \`layar pull\` first.`,
        );
    }),
  );
