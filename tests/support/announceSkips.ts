import { optionalPrograms } from '../../scripts/programs.js';

/** Runs before all tests; what it returns runs after them, where it can't scroll out of sight. */
export default function announceSkips() {
  const missing = optionalPrograms
    .filter(({ find }) => !find())
    .map(({ name }) => name)
    .join(', ');
  if (!missing) return undefined;
  const remedy = '`node scripts/install-programs.js` says what to install.';
  if (process.env.LAYAR_SKIP_NOTHING) throw new Error(`Not found: ${missing}. ${remedy}`);
  const line = '!'.repeat(100);
  return () => console.error(`${line}\nSKIPPED: every test that needs ${missing}.\n${remedy}\n${line}`);
}
