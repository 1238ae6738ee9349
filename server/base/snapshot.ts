import { createHash } from 'node:crypto';
import { LayarError } from './errors';
import { readFolder } from './readFolder';

/** The files of a screens folder, by path. */
export type Snapshot = ReadonlyMap<string, Uint8Array>;

export const sha256 = (bytes: Uint8Array): string => createHash('sha256').update(bytes).digest('hex');

export function isSameFile(left: Uint8Array | undefined, right: Uint8Array | undefined): boolean {
  return left && right ? Buffer.compare(left, right) === 0 : left === right;
}

export function changedPaths(before: Snapshot, after: Snapshot): string[] {
  return [...new Set([...before.keys(), ...after.keys()])].filter(
    (path) => !isSameFile(before.get(path), after.get(path)),
  );
}

export async function readSnapshot(folder: string): Promise<Snapshot> {
  const files = await readFolder(folder);
  for (const [path, file] of files)
    if (!(file instanceof Uint8Array))
      throw new LayarError('bad-file', `${folder}/${path}:1:1 ${file.code} ${file.message}`);
  return files as Snapshot;
}
