// Builds the benchmark and runs it. Its arguments pick parts; without any, it runs them all.
import { spawnSync } from 'node:child_process';
import { build } from 'esbuild';

// One level deep, where the server's code expects to be.
const outfile = 'bench/built.js';
await build({
  entryPoints: ['bench/main.ts'],
  outfile,
  bundle: true,
  platform: 'node',
  format: 'esm',
  packages: 'external',
  loader: { '.css': 'empty' },
});
const env = { ...process.env, NODE_ENV: 'production' };
process.exitCode =
  spawnSync(process.execPath, [outfile, ...process.argv.slice(2)], { stdio: 'inherit', env }).status ?? 1;
