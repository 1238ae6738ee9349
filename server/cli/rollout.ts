import { Command, Option } from 'commander';
import { describeStep } from '../../schemas/messages/audienceWords';
import { describeDifference } from '../../schemas/messages/funnels';
import { contentId } from '../base/readFolder';
import { describeStaged } from '../releases/audience';
import { loadFunnels, reportFunnels } from '../releases/counts/funnels';
import { readPhases, sideHealth } from '../releases/counts/tallies';
import { currentNumber, currentRecord, readStaged, readStops } from '../releases/history';
import { complete, stagedFiles, stop, widen } from '../releases/rollout';
import { localUser } from '../releases/sourceFolder';
import type { Store } from '../releases/store';
import { percentFlag, addStoreFlags, yesFlag } from './options';
import { announce, withStore, type StoreFlags } from './withStore';

type Flags = StoreFlags & { percent?: number; stop?: boolean; yes?: boolean; json?: boolean };

async function show(store: Store, { screens, json }: Flags): Promise<void> {
  const staged = await readStaged(store);
  const { funnels, trial } = await reportFunnels(store, await loadFunnels(screens), staged);
  const phases = staged ? await readPhases(store, staged.salt) : {};
  const health = { staged: sideHealth(phases, 'staged'), live: sideHealth(phases, 'live') };
  const stopped = (await readStops(store, await currentNumber(store))).at(-1);
  if (json) {
    const { note, author, audience, steps } = staged ?? {};
    const shown = staged ? { note, author, audience, steps, health, ...trial } : null;
    return console.log(JSON.stringify({ staged: shown, stopped: stopped ?? null, live: funnels }, null, 2));
  }
  if (!staged || !trial) {
    const last = stopped?.steps.at(-1);
    return console.log(
      `No release is staged.${last ? `\n"${stopped?.note}" was ${describeStep(last, [])}` : ''}`,
    );
  }
  console.log(await describeStaged(store, store, staged));
  const ids = { staged: contentId(await stagedFiles(store, staged)), live: (await currentRecord(store))?.id };
  for (const side of ['staged', 'live'] as const) {
    const errors = Object.values(health[side].errors).reduce((sum, count) => sum + count, 0);
    console.log(
      `${side}\t${ids[side]}\t${health[side].pages} pages\t${errors} errors\t${trial.borrowers[side]} borrowers`,
    );
  }
  if (trial.warning) console.log(trial.warning);
  for (const { name, steps } of trial.funnels)
    for (const step of steps)
      console.log(
        [
          `${name}: ${step.label}`,
          `staged ${step.staged.join('/')}`,
          `live ${step.live.join('/')}`,
          describeDifference(step),
          step.sentence,
        ].join('\t'),
      );
}

export const rolloutCommand = addStoreFlags(new Command('rollout'))
  .description('Show the staged release, widen it or stop it.')
  .addOption(percentFlag('widen it to this share of borrowers; 100 completes it').conflicts('stop'))
  .addOption(new Option('--stop', 'give everyone the live release again'))
  .addOption(yesFlag('complete it also if that overrides its time or its app version'))
  .addOption(new Option('--json', 'print the figures as JSON'))
  .action((flags: Flags) =>
    withStore(flags, async (store) => {
      const actor = { by: localUser() };
      if (flags.stop)
        return console.log(`Stopped "${(await stop(store, actor)).note}". Everyone sees the live release.`);
      if (flags.percent === 100) return announce(await complete(store, actor, flags.yes));
      if (flags.percent !== undefined) await widen(store, flags.percent, actor);
      return show(store, flags);
    }),
  );
