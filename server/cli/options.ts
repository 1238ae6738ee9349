import { existsSync } from 'node:fs';
import { InvalidArgumentError, Option, type Command } from 'commander';
import { inPackage } from '../base/packageFolder';

/** A flag that also reads its LAYAR_ variable. */
export function flag(flags: string, description: string): Option {
  const option = new Option(flags, description);
  const variable = `LAYAR_${option.name().toUpperCase().replaceAll('-', '_')}`;
  // Commander turns a switch on whatever its variable holds.
  const isOff = option.isBoolean() && /^(|0|false|no)$/i.test(process.env[variable] ?? 'unset');
  return isOff ? option : option.env(variable);
}

export function readPort(value: string): number {
  if (!/^\d+$/.test(value) || Number(value) > 65535)
    throw new InvalidArgumentError('A port is a number from 0 to 65535.');
  return Number(value);
}

export function portFlag(otherwise: number): Option {
  const { PORT } = process.env;
  return flag('--port <number>', 'the port to listen on; PORT is read too')
    .argParser(readPort)
    .default(PORT ? Number(PORT) : otherwise);
}

/** No variable is read for it: one left in a shell would stage every push. */
export function percentFlag(description: string): Option {
  return new Option('--percent <number>', description).argParser((value) => {
    const percent = Number(/^(\d+)%?$/.exec(value)?.[1]);
    if (percent >= 1 && percent <= 100) return percent;
    throw new InvalidArgumentError('A percentage is a whole number from 1 to 100.');
  });
}

export const hostFlag = (): Option =>
  flag('--host <address>', 'the address to listen on').default('127.0.0.1');
export const fixturesFlag = (): Option =>
  flag('--fixtures <folder>', "the mock lender's data, in place of the packaged set and the project's");

export function screensFlag(): Option {
  const folder = existsSync('screens/app.json') ? 'screens' : inPackage('screens');
  return flag('--screens <folder>', 'the screens folder').default(
    folder,
    './screens, else the packaged screens',
  );
}

/** For a command that writes or publishes the folder: never the packaged screens. */
export const ownScreensFlag = (): Option =>
  flag('--screens <folder>', 'the screens folder').default('screens');

/** No variable is read for it: it answers one question. */
export const yesFlag = (description: string): Option => new Option('--yes', description);

const stores = 'a postgres:// address, or another screens folder';
export const storeFlag = (): Option =>
  flag('--store <url>', `${stores}; the screens folder itself by default`);
export const requiredStoreFlag = (): Option =>
  flag('--store <url>', `${stores}; required`).makeOptionMandatory();

export const stateFlag = (): Option => flag('--state <folder>', 'as given to `layar serve`');

/** A command that works on the store of a server that runs with the same flags. */
export const addStoreFlags = (command: Command): Command =>
  command.addOption(screensFlag()).addOption(storeFlag()).addOption(stateFlag());
