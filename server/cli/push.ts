import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { Command, Option } from 'commander';
import type { Audience } from '../../schemas/messages/editor';
import { LayarError } from '../base/errors';
import { push } from '../releases/deploy/deploy';
import { localUser } from '../releases/sourceFolder';
import { flag, ownScreensFlag, percentFlag, requiredStoreFlag, stateFlag } from './options';
import { announce, withStore, type StoreFlags } from './withStore';

type Flags = StoreFlags & Audience & { note: string; author?: string; source?: string };

export const pushCommand = new Command('push')
  .description("Publish a folder's changes to a store, keeping what others have published there.")
  .addOption(requiredStoreFlag())
  .addOption(ownScreensFlag())
  .addOption(stateFlag())
  .addOption(flag('--note <text>', 'what changed').default('Pushed'))
  .addOption(flag('--author <name>', 'who did it; by default the source, or else your user name'))
  .addOption(
    flag('--source <name>', 'replace what this source pushed last, as a deploy job or an image needs'),
  )
  .addOption(percentFlag('stage it for this share of borrowers'))
  .addOption(new Option('--min-version <version>', 'stage it for this version of the app, and later ones'))
  .addOption(new Option('--at <time>', 'from this time on, such as 2027-03-01T09:00+05:30'))
  .addOption(new Option('--gradual', 'stage it for 5%, and let it widen by itself to 25%, 50% and everyone'))
  .action(
    ({ note, source, author = source || localUser(), percent, minVersion, at, gradual, ...flags }: Flags) => {
      if (!existsSync(join(flags.screens, 'app.json')))
        throw new LayarError(
          'not-found',
          `There are no screens in ${flags.screens}, so nothing was pushed. Run this in your project's folder, or name them with --screens.`,
        );
      return withStore(flags, async (store) => {
        const audience = { percent, minVersion, at, gradual };
        const { published, behindIn, isInDoubt } = await push(
          store,
          flags.screens,
          { author, note, source },
          audience,
        );
        announce(published);
        if (behindIn.length === 0) return;
        const lacking = `This folder lacks what another one pushed to ${behindIn.join(', ')}. That was kept.`;
        if (isInDoubt)
          throw new LayarError(
            'conflict',
            `${lacking} So the push was not applied whole. A deploy job replaces its last push with --source <name>; anyone else runs \`layar pull\` first.`,
          );
        console.error(`${lacking} To undo it, \`layar pull\` first.`);
      });
    },
  );
