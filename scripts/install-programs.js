// Makes sure that the tests have the programs they start: Chromium and PostgreSQL.
import { spawnSync } from 'node:child_process';
import { findChromium } from './chromium.js';
import { findPostgres } from './find-postgres.js';

const asRoot = process.getuid?.() === 0 ? '' : 'sudo ';
/** @param {string} name */
const fromSystem = (name) => ({
  command: `${asRoot}apt-get update -qq && ${asRoot}apt-get install -y -qq ${name}`,
  timeout: 480_000,
});

/** @param {string} name @param {() => unknown} find @param {{ command: string, timeout: number }[]} attempts */
function install(name, find, attempts) {
  for (const { command, timeout } of attempts) {
    if (find()) break;
    console.log(`No ${name} found. Trying: ${command}`);
    spawnSync(command, { shell: true, stdio: 'inherit', timeout });
  }
  return !!find();
}

const download = { command: 'npx playwright install --no-shell chromium', timeout: 120_000 };
if (!install('Chromium', findChromium, [download, fromSystem('chromium')])) {
  console.error('Could not install Chromium. Install it, then put it on PATH or name it in LAYAR_CHROMIUM.');
  process.exit(1);
}
// Without it the run goes on, and tests/support/announceSkips.ts says what is left out.
install('PostgreSQL', findPostgres, [fromSystem('postgresql')]);
