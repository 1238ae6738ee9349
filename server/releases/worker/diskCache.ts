// Compiled releases on disk, so that a restart or a new thread need not compile them again. It is only a cache:
// whatever can't be read or written is compiled.
import { hash } from 'node:crypto';
import { readFileSync, type Stats } from 'node:fs';
import { mkdir, readdir, readFile, rm, stat, utimes } from 'node:fs/promises';
import { homedir } from 'node:os';
import { extname, join } from 'node:path';
import { deserialize } from 'node:v8';
import writeFileAtomic from 'write-file-atomic';
import { inPackage } from '../../base/packageFolder';

const [maxFiles, maxBytes] = [64, 256 * 1024 * 1024];
const folder = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'layar');

/** The built file names its chunks by their content. Node's version decides the plural rules and the months. */
const build = hash('sha256', readFileSync(inPackage('dist/tasks.js'))) + process.version;

/** The files of one `group` share their start. */
export const cachePath = (group: string, ...inputs: string[]): string =>
  join(folder, `${hash('sha256', build + group)}-${inputs.join('-')}`);

export async function readCached<Value>(path: string): Promise<Value | undefined> {
  try {
    await utimes(path, new Date(), new Date());
    return deserialize(await readFile(path)) as Value;
  } catch {
    // A damaged file makes way for a good one.
    await rm(path, { force: true }).catch(() => {});
    return undefined;
  }
}

/** The most recently used first. */
async function listCached(): Promise<{ path: string; stats: Stats }[]> {
  const paths = (await readdir(folder)).map((name) => join(folder, name));
  const files = await Promise.all(paths.map(async (path) => ({ path, stats: await stat(path) })));
  return files.toSorted((a, b) => b.stats.mtimeMs - a.stats.mtimeMs);
}

export async function readLatest<Value>(group: string): Promise<Value | undefined> {
  const files = await listCached().catch(() => []);
  // A file that is still being written has an extension.
  const latest = files.find(({ path }) => path.startsWith(cachePath(group)) && !extname(path));
  return latest && readCached(latest.path);
}

async function prune(): Promise<void> {
  let bytes = 0;
  for (const [index, { path, stats }] of (await listCached()).entries()) {
    bytes += stats.size;
    if (index >= maxFiles || bytes > maxBytes) await rm(path, { force: true });
  }
}

/** `bytes` are a serialized value. */
export function writeCached(path: string, bytes: Uint8Array): Promise<void> {
  return mkdir(folder, { recursive: true, mode: 0o700 })
    .then(() => writeFileAtomic(path, Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length)))
    .then(prune)
    .catch(() => {});
}
