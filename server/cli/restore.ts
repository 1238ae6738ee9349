import { Command } from 'commander';
import { LayarError } from '../base/errors';
import { restore } from '../releases/restore';
import { localUser } from '../releases/sourceFolder';
import { addStoreFlags, yesFlag } from './options';
import { announce, withStore, type StoreFlags } from './withStore';

export const restoreCommand = addStoreFlags(new Command('restore'))
  .description('Publish an earlier release again.')
  .argument('<number>', 'from `layar history`')
  .addOption(yesFlag('also if that cancels a scheduled release'))
  .action((number: string, flags: StoreFlags & { yes?: boolean }) => {
    if (!/^\d+$/.test(number)) throw new LayarError('bad-option', `"${number}" is not a release's number.`);
    return withStore(flags, (store) =>
      restore(store, Number(number), localUser(), { stops: flags.yes }).then(announce),
    );
  });
