import { createInterface } from 'node:readline';
import { Command, Option } from 'commander';
import type { Role } from '../../schemas/messages/editor';
import { addAccount, listAccounts, removeAccount, readRole } from '../releases/accounts';
import { audit } from '../releases/audit';
import { currentNumber } from '../releases/history';
import { localUser } from '../releases/sourceFolder';
import { addStoreFlags } from './options';
import { noRelease, withStore, type StoreFlags } from './withStore';

/** Never a flag, which other users could read in the list of processes. Without an output, nothing is echoed. */
async function readPassword(): Promise<string> {
  if (process.env.LAYAR_PASSWORD) return process.env.LAYAR_PASSWORD;
  const { stdin } = process;
  if (stdin.isTTY) console.error('Password (it is not shown):');
  const lines = createInterface({ input: stdin, terminal: stdin.isTTY });
  const first = await lines[Symbol.asyncIterator]().next();
  lines.close();
  return first.done ? '' : first.value;
}

export const userCommand = new Command('user').description(
  'Add, list and remove the accounts of those who edit screens.',
);

const subcommand = (usage: string, description: string): Command =>
  addStoreFlags(userCommand.command(usage).description(description));

subcommand('add <name>', 'Add an account. Its password comes from standard input, or from LAYAR_PASSWORD.')
  .addOption(
    new Option(
      '--role <role>',
      'a viewer only looks; an author edits and asks for review; a publisher also publishes',
    )
      .choices(['viewer', 'author', 'publisher'])
      .default('publisher'),
  )
  .action(async (name: string, flags: StoreFlags & { role: Role }) => {
    const password = await readPassword();
    await withStore(flags, async (store) => {
      await addAccount(store, name, password, flags.role);
      await audit(store, localUser(), 'add-account', { name, role: flags.role });
      console.log(`Added ${name}.`);
      if ((await currentNumber(store)) === 0) console.error(noRelease(store));
    });
  });

subcommand('list', 'List the accounts. Those without a role are publishers.').action((flags: StoreFlags) =>
  withStore(flags, async (store) => {
    for (const name of await listAccounts(store)) {
      const role = await readRole(store, name);
      console.log(role === 'publisher' ? name : `${name}\t${role}`);
    }
  }),
);

subcommand('remove <name>', 'Remove an account.').action(async (name: string, flags: StoreFlags) => {
  await withStore(flags, async (store) => {
    await removeAccount(store, name);
    await audit(store, localUser(), 'remove-account', { name });
  });
  console.log(`Removed ${name}.`);
});
