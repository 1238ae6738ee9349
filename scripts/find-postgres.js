import { existsSync, readdirSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const debianFolder = '/usr/lib/postgresql';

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
  const folders = [
    ...(process.env.PATH ?? '').split(delimiter),
    ...versions.map((version) => join(debianFolder, version, 'bin')),
  ];
  return chosen || folders.find(hasServer);
}
