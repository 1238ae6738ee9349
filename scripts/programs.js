import { existsSync, readdirSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const debianFolder = '/usr/lib/postgresql';
const pathFolders = (process.env.PATH ?? '').split(delimiter);

/** @param {string} name @returns {string | undefined} */
export function findOnPath(name) {
  // Debian leaves /usr/sbin off an ordinary user's PATH.
  return [...pathFolders, '/usr/sbin'].map((folder) => join(folder, name)).find((path) => existsSync(path));
}

/**
 * The folder of PostgreSQL's server programs: LAYAR_POSTGRES_BIN, else one on PATH, else Debian's.
 * @returns {string | undefined}
 */
export function findPostgres() {
  /** @param {string} folder */
  const hasServer = (folder) => ['initdb', 'postgres'].every((name) => existsSync(join(folder, name)));
  const chosen = process.env.LAYAR_POSTGRES_BIN;
  if (chosen && !hasServer(chosen)) throw new Error(`LAYAR_POSTGRES_BIN is ${chosen}, which has no initdb.`);
  const versions = existsSync(debianFolder) ? readdirSync(debianFolder) : [];
  const folders = [...pathFolders, ...versions.map((version) => join(debianFolder, version, 'bin'))];
  return chosen || folders.find(hasServer);
}

export const findWebKit = () => findOnPath('xvfb-run') && findOnPath('WebKitWebDriver');

/** Programs without which some tests are skipped, with their Debian packages. */
export const optionalPrograms = [
  { name: 'PostgreSQL', find: findPostgres, packages: 'postgresql', elsewhere: 'brew install postgresql' },
  {
    name: 'PgBouncer',
    find: () => findOnPath('pgbouncer'),
    packages: 'pgbouncer',
    elsewhere: 'brew install pgbouncer',
  },
  {
    name: 'WebKit',
    find: findWebKit,
    packages: 'webkit2gtk-driver xvfb xauth',
    elsewhere: 'WebKitWebDriver and xvfb-run, on Linux only',
  },
];
