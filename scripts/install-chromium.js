// Makes sure that the browser tests have a Chromium: Playwright's download, else the system's package.
import { spawnSync } from 'node:child_process';
import { findChromium } from './find-chromium.js';

const asRoot = process.getuid?.() === 0 ? '' : 'sudo ';
const attempts = [
  { command: 'npx playwright install --no-shell chromium', timeout: 120_000 },
  { command: `${asRoot}apt-get update -qq && ${asRoot}apt-get install -y -qq chromium`, timeout: 480_000 },
];

for (const { command, timeout } of attempts) {
  if (findChromium()) break;
  console.log(`No Chromium found. Trying: ${command}`);
  spawnSync(command, { shell: true, stdio: 'inherit', timeout });
}
if (!findChromium()) {
  console.error('Could not install Chromium. Install it, then put it on PATH or name it in LAYAR_CHROMIUM.');
  process.exit(1);
}
