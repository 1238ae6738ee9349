import { Command } from 'commander';
import { describeStep } from '../../schemas/messages/audienceWords';
import type { RolloutStep } from '../../schemas/messages/editor';
import { listHistory, readStops } from '../releases/history';
import { addStoreFlags } from './options';
import { withStore, type StoreFlags } from './withStore';

const tell = (steps: RolloutStep[] = []): string => steps.map((step) => describeStep(step, [])).join(', ');

export const historyCommand = addStoreFlags(new Command('history'))
  .description('List the releases, newest first: number, time, author and note.')
  .action((flags: StoreFlags) =>
    withStore(flags, async (store) => {
      const lines: string[] = [];
      for (const { number, time, author, note, approvedBy, steps } of await listHistory(store)) {
        const stops = (await readStops(store, number)).map(
          (stop) => `meanwhile "${stop.note}" was ${tell(stop.steps)}`,
        );
        const more = [approvedBy && `approved by ${approvedBy}`, tell(steps), ...stops].filter(Boolean);
        lines.push([number, time, author, note, ...more].join('\t'));
      }
      console.log(lines.join('\n') || 'There is no release yet. The first `layar serve` makes one.');
    }),
  );
