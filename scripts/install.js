// Installs the dependencies unless the lock file is the one that was last installed. Uses none itself.
import { execSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';

// In the folder that it is given, or else here.
process.chdir(process.argv[2] ?? '.');
const stamp = 'node_modules/.layar-installed';
const wanted = createHash('sha256').update(readFileSync('package-lock.json')).digest('hex');

if (!existsSync(stamp) || readFileSync(stamp, 'utf8') !== wanted) {
  // Without scripts: no dependency needs one, and whoever called this builds next.
  execSync('npm ci --include=dev --ignore-scripts --no-audit --no-fund', { stdio: 'inherit' });
  writeFileSync(stamp, wanted);
}
