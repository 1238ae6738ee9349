import { Command } from 'commander';
import { ignoreOutputErrors } from '../log';
import { mockConsole } from '../mock/console/mockConsole';
import { startMock } from '../mock/startMock';
import { inPackage } from '../packageFolder';
import { loadProfile } from '../profile/profile';
import { listen } from '../serve';
import { watchFiles } from '../watchFiles';
import { fixturesFlag, flag, hostFlag, portFlag } from './options';
import { stopOnSignal } from './stopOnSignal';

interface Flags {
  port: number;
  host: string;
  profile?: string;
  fixtures?: string;
}

export const mockCommand = new Command('mock')
  .description('Run the mock lender alone, for native apps.')
  .addOption(portFlag(3001))
  .addOption(hostFlag())
  .addOption(flag('--profile <file>', "also answer at this profile's hidden paths, with its names"))
  .addOption(fixturesFlag())
  .action(async ({ port, host, profile, fixtures = inPackage('fixtures') }: Flags) => {
    const { app, lender } = await startMock(
      fixtures,
      await loadProfile(profile ?? `${fixtures}/profile.json`),
    );
    await app.register(mockConsole, { lender });
    const origin = await listen(app, host, port);
    await watchFiles(
      fixtures,
      () => lender.reloadFixtures(),
      ({ message }) => console.error(message),
    );
    ignoreOutputErrors();
    stopOnSignal(() => app.close());
    console.log(`The mock lender is at ${origin}, and its console at ${origin}/_mock`);
  });
