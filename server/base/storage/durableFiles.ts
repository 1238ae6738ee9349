import { randomUUID } from 'node:crypto';
import { mkdir, open, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { LayarError } from '../errors';

const causes: Record<string, string> = {
  ENOSPC: 'the disk is full',
  EDQUOT: 'the disk is full',
  EROFS: 'it is read-only',
  EACCES: 'it is read-only',
  EPERM: 'it is read-only',
};

/** The errors of a full disk and of a read-only folder, in words. */
export const describeCause = (error: NodeJS.ErrnoException): string | undefined => causes[error.code ?? ''];

export function explainWriteError(folder: string): (error: NodeJS.ErrnoException) => never {
  return (error) => {
    const cause = describeCause(error);
    throw cause ? new LayarError('unwritable', `Cannot write to ${folder}: ${cause}.`) : error;
  };
}

/**
 * A killed process leaves the old file or the new one, and at worst a stray file in `scratch`. write-file-atomic
 * would leave it beside the target, among the screens, and does not sync the folder.
 */
export async function writeAtomically(
  path: string,
  bytes: Uint8Array,
  scratch: string,
  flush = false,
): Promise<void> {
  const draft = join(scratch, randomUUID());
  for (const folder of [scratch, dirname(path)]) await mkdir(folder, { recursive: true });
  try {
    await writeFile(draft, bytes, { flush });
    await rename(draft, path);
  } catch (error) {
    await rm(draft, { force: true });
    throw error;
  }
}

/** The same, and it outlasts a power cut. */
export async function writeDurably(path: string, bytes: Uint8Array, scratch: string): Promise<void> {
  await writeAtomically(path, bytes, scratch, true);
  // Windows can't sync a folder.
  if (process.platform === 'win32') return;
  const folder = await open(dirname(path), 'r');
  await folder.sync().finally(() => folder.close());
}

export function ifMissing<Value>(otherwise: Value): (error: NodeJS.ErrnoException) => Value {
  return (error) => {
    if (error.code !== 'ENOENT') throw error;
    return otherwise;
  };
}
