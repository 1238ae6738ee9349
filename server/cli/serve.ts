import { Command } from 'commander';
import { ignoreOutputErrors, logToStandardOutput } from '../base/log';
import { serve, type ServeOptions } from './startServer';
import { fixturesFlag, flag, hostFlag, portFlag, readPort, screensFlag, storeFlag } from './options';
import { stopOnSignal } from './stopOnSignal';

function mockLinks(origin: string): string {
  const loan = `${origin}/loanConfirm?token=demo&productId=1`;
  return `\n  India      ${loan}&type=1\n  Indonesia  ${loan}&type=2\n  Console    ${origin}/_mock\n  Editor     ${origin}/_editor\n`;
}

export const serveCommand = new Command('serve')
  .description('Serve the screens: against the mock lender, or against a real one with --profile.')
  .addOption(portFlag(3000))
  .addOption(hostFlag())
  .addOption(screensFlag())
  .addOption(flag('--profile <file>', "a real lender's profile"))
  .addOption(
    flag(
      '--mock <endpoints>',
      'with --profile, on loopback: take these from the mock, comma-separated',
    ).argParser((names) =>
      names
        .split(',')
        .map((name) => name.trim())
        .filter(Boolean),
    ),
  )
  .addOption(flag('--demo', 'let other machines reach the mock or the samples, and mark every page'))
  .addOption(storeFlag())
  .addOption(flag('--second-person', 'in the editor, nobody publishes or approves their own change'))
  .addOption(
    flag(
      '--state <folder>',
      "a live server's history, accounts and payments; under ~/.local/state by default",
    ),
  )
  .addOption(flag('--ledger <folder>', 'another folder for the payments alone'))
  .addOption(fixturesFlag())
  .addOption(
    flag('--metrics-port <number>', 'serve Prometheus metrics on this other port').argParser(readPort),
  )
  .addOption(flag('--metrics-host <address>', 'the address for metrics').default('127.0.0.1'))
  .addOption(
    flag('--trust-proxy <addresses>', 'proxies whose X-Forwarded-For is believed, comma-separated').default(
      'loopback',
    ),
  )
  // The client's secret is never a flag, which other users could read in the list of processes.
  .addOption(
    flag(
      '--oidc-issuer <url>',
      'staff sign in through this OpenID Connect provider; the secret is LAYAR_OIDC_SECRET',
    ),
  )
  .addOption(flag('--oidc-client <id>', "the editor's client id there"))
  .addOption(flag('--oidc-scope <scopes>', 'what to ask it for; "openid email profile" by default'))
  .addOption(flag('--oidc-claim <name>', "the claim with a person's roles or groups; roles by default"))
  .addOption(
    flag(
      '--oidc-roles <pairs>',
      'such as publisher=Leads,author=Product; by default layar-publisher, layar-author and layar-viewer',
    ),
  )
  .action(async (flags: Omit<ServeOptions, 'notify'>) => {
    ignoreOutputErrors();
    const log = flags.profile ? logToStandardOutput() : undefined;
    const running = await serve({ ...flags, log, notify: (message) => console.error(message) });
    stopOnSignal(
      () => running.close(),
      () => running.paymentsAnswered(),
    );
    console.log(
      flags.profile
        ? `Layar is live at ${running.origin}/`
        : `Layar is running with the mock lender.\n${mockLinks(running.origin)}`,
    );
  });
