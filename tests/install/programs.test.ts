import { spawnSync } from 'node:child_process';
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../support/servers';

/** Runs the installer as if on another machine, where the only programs are ones that note their use. */
function installAs(platform: string, uid: number) {
  const bin = scratchFolder();
  for (const name of ['sudo', 'apt-get', 'npx'])
    writeFileSync(join(bin, name), `#!/bin/sh\n: > "${bin}/ran-${name}"\n`, { mode: 0o755 });
  const script = `await import('playwright');
    Object.defineProperty(process, 'platform', { value: '${platform}' });
    process.getuid = () => ${uid};
    await import('./scripts/install-programs.js');`;
  const { status, stderr } = spawnSync(process.execPath, ['--input-type=module', '-e', script], {
    env: { PATH: bin, HOME: bin },
  });
  return {
    status,
    said: String(stderr),
    ran: ['sudo', 'apt-get'].filter((name) => existsSync(join(bin, `ran-${name}`))),
  };
}

test.each([
  ['darwin', 501, 'brew install --cask chromium', []],
  ['linux', 1000, 'as root, apt-get install', []],
  ['linux', 0, 'Not found: Chromium', ['apt-get']],
])('on %s as user %i, npm test never uses sudo and says what is missing', (platform, uid, advice, ran) => {
  expect(installAs(platform, uid)).toEqual({ status: 1, said: expect.stringContaining(advice), ran });
});
