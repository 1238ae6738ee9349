import { randomUUID } from 'node:crypto';
import { mkdir, open, rename, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';

const causes: Record<string, string> = {
  ENOSPC: 'the disk is full',
  EDQUOT: 'the disk is full',
  EROFS: 'it is read-only',
  EACCES: 'it is read-only',
  EPERM: 'it is read-only',
};

export class UnwritableError extends Error {}

/** The errors of a full disk and of a read-only folder, in words. */
export const causeOf = (error: NodeJS.ErrnoException): string | undefined => causes[error.code ?? ''];

export function explainWriteError(folder: string): (error: NodeJS.ErrnoException) => never {
  return (error) => {
    const cause = causeOf(error);
    throw cause ? new UnwritableError(`Cannot write to ${folder}: ${cause}.`) : error;
  };
}

/** A crash leaves the old file or the new one, and at worst a stray file in `scratch`. */
export async function writeDurably(path: string, bytes: Uint8Array, scratch: string): Promise<void> {
  const draft = join(scratch, randomUUID());
  for (const folder of [scratch, dirname(path)]) await mkdir(folder, { recursive: true });
  const file = await open(draft, 'w');
  try {
    await file.writeFile(bytes);
    await file.sync();
    await rename(draft, path);
  } finally {
    await file.close();
    await rm(draft, { force: true });
  }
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
