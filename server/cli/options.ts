import { existsSync } from 'node:fs';
import { InvalidArgumentError, Option } from 'commander';
import { inPackage } from '../packageFolder';

/** A flag that also reads its LAYAR_ variable. */
export function flag(flags: string, description: string): Option {
  const option = new Option(flags, description);
  return option.env(`LAYAR_${option.name().toUpperCase().replaceAll('-', '_')}`);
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

export const hostFlag = (): Option =>
  flag('--host <address>', 'the address to listen on').default('127.0.0.1');
export const fixturesFlag = (): Option =>
  flag('--fixtures <folder>', "the mock lender's data, in place of the packaged set");

export function screensFlag(): Option {
  const folder = existsSync('screens/app.json') ? 'screens' : inPackage('screens');
  return flag('--screens <folder>', 'the screens folder').default(
    folder,
    './screens, else the packaged screens',
  );
}

export const storeFlag = (): Option =>
  flag(
    '--store <url>',
    'a postgres:// address, or another screens folder; the screens folder itself by default',
  );
