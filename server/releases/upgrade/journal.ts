// An upgrade changes many files, and may be killed between two. So it first writes down all that it will
// do, beside the screens folder, and the next upgrade finishes what a killed one left.
import { existsSync } from 'node:fs';
import { mkdir, readFile, realpath, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { changedPaths, sha256, type Snapshot } from '../../base/snapshot';

/** `before` is the digest of what the file held, and `after` is Base64. Null stands for no file. */
type Change = { path: string; before: string | null; after: string | null };

interface Journal {
  changes: Change[];
  origin: string;
}

/** Beside the real folder, so that a file can be renamed from here into it. */
const workFolder = async (screens: string): Promise<string> =>
  join(dirname(await realpath(screens)), '.layar-upgrade');

async function writeWhole(path: string, content: Uint8Array | string, work: string): Promise<void> {
  const draft = join(work, 'draft');
  await writeFile(draft, content, { flush: true });
  await mkdir(dirname(path), { recursive: true });
  await rename(draft, path);
}

export async function startUpgrade(
  screens: string,
  before: Snapshot,
  after: Snapshot,
  origin: Buffer,
): Promise<void> {
  const changes = changedPaths(before, after).map((path): Change => {
    const [old, bytes] = [before.get(path), after.get(path)];
    return {
      path,
      before: old ? sha256(old) : null,
      after: bytes ? Buffer.from(bytes).toString('base64') : null,
    };
  });
  const work = await workFolder(screens);
  await mkdir(work, { recursive: true });
  const journal: Journal = { changes, origin: origin.toString('base64') };
  await writeWhole(join(work, 'journal.json'), JSON.stringify(journal), work);
}

export const isUpgradePending = async (screens: string): Promise<boolean> =>
  existsSync(join(await workFolder(screens), 'journal.json'));

/** Gives the files that it left alone, because they were edited after the upgrade began. */
export async function finishUpgrade(screens: string, originPath: string): Promise<string[]> {
  const work = await workFolder(screens);
  const { changes, origin } = JSON.parse(await readFile(join(work, 'journal.json'), 'utf8')) as Journal;
  const edited: string[] = [];
  for (const { path, before, after } of changes) {
    const target = join(screens, path);
    const present = existsSync(target) ? await readFile(target) : null;
    if ((present && sha256(present)) === before)
      await (after === null ? rm(target) : writeWhole(target, Buffer.from(after, 'base64'), work));
    else if ((present?.toString('base64') ?? null) !== after) edited.push(path);
  }
  await writeFile(originPath, Buffer.from(origin, 'base64'), { flush: true });
  await rm(work, { recursive: true });
  return edited;
}
