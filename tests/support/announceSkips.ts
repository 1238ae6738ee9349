import { findPostgres } from '../../scripts/find-postgres.js';

/** Runs before all tests; what it returns runs after them, where it can't scroll out of sight. */
export default function announceSkips() {
  if (findPostgres()) return undefined;
  const remedy = 'Install PostgreSQL, or name the folder of its initdb in LAYAR_POSTGRES_BIN.';
  if (process.env.LAYAR_SKIP_NOTHING) throw new Error(`There is no PostgreSQL. ${remedy}`);
  const line = '!'.repeat(100);
  return () => console.error(`${line}\nSKIPPED: every test of the PostgreSQL store.\n${remedy}\n${line}`);
}
