import { Command, Option } from 'commander';
import { describeDetails } from '../../schemas/messages/audit';
import { LayarError } from '../base/errors';
import type { Verdict } from '../base/storage/chain';
import { findStorage } from '../borrowers/ledger/openStorage';
import { verifyAcceptances } from '../borrowers/record/acceptances';
import { defaultLimits } from '../lender/gateway/limits';
import { readAudit, verifyAudit } from '../releases/audit';
import { currentNumber } from '../releases/history';
import { addRecordFlags, type RecordFlags } from './withRecords';
import { noRelease, withStore } from './withStore';

function report(name: string, { count, hash, broken }: Verdict): void {
  if (broken) {
    console.error(`${name}: entry ${broken.number} ${broken.reason}.`);
    process.exitCode = 1;
  } else console.log(`${name}: ${count} entries, all whole.${hash && ` The last one's hash is ${hash}.`}`);
}

export const auditCommand = addRecordFlags(new Command('audit'))
  .description('List what staff and commands did, oldest first: number, time, who, act, details and hash.')
  .addOption(new Option('--verify', 'name the first entry that was altered or removed, and exit with 1'))
  .action((flags: RecordFlags & { verify?: boolean }) =>
    withStore(flags, async (store) => {
      if (flags.verify) {
        // A nightly check of the wrong store would pass for ever.
        if ((await currentNumber(store)) === 0) throw new LayarError('not-found', noRelease(store));
        report('The audit log', await verifyAudit(store));
        const records = await findStorage({ store, flags });
        if (!records) return console.log('Acceptances: no live server has used this store.');
        const verdict = verifyAcceptances(records, defaultLimits.recordLifeMs);
        return report('Acceptances', await verdict.finally(() => records.close()));
      }
      for await (const entry of readAudit(store))
        console.log(
          [
            entry.number,
            entry.time,
            JSON.stringify(entry.who).slice(1, -1),
            entry.act,
            describeDetails(entry),
            entry.hash,
          ].join('\t'),
        );
    }),
  );
