// What a folder can tell about where it came from.
import { execFile } from 'node:child_process';
import { hash } from 'node:crypto';
import { mkdir, readFile, realpath, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { describeCause, ifMissing } from '../../base/storage/durableFiles';
import { hiddenFolder } from '../../base/storage/folderBucket';

/** Names the release that a folder last pulled. It is committed to git with the screens. */
export const pulledFile = '.pulled';
/** One name on each line: the folder's pushes, the releases of the store that it last pulled, and its own place. Git ignores it. */
const notesFile = join(hiddenFolder, 'pushed');
const maxAncestors = 5000;

export interface Checkout {
  /** `<release number>-<release id>`, or `never`. */
  mark: string;
  /** The commit that these files are, if they are exactly one. */
  commit: string | undefined;
  /** The names of what it comes after: pushes, commits and releases. */
  ancestors: Set<string>;
  /** Its notes were written in this very folder, and so list all its pushes. */
  isOriginal: boolean;
}

/** A commit is named with the folder's place in it, since one repository may hold several screens folders. */
async function readGit(folder: string): Promise<{ commit: string | undefined; commits: string[] }> {
  const git = async (...args: string[]): Promise<string> =>
    (await promisify(execFile)('git', args, { cwd: folder })).stdout.trim();
  const place = await git('ls-files', '--full-name', '--error-unmatch', 'app.json');
  const history = (await git('rev-list', `--max-count=${maxAncestors}`, 'HEAD')).split('\n');
  // A clone of depth 1 has no history, but its one commit still names its parents.
  const parents = (await git('cat-file', 'commit', 'HEAD')).match(/(?<=^parent )\w+$/gm) ?? [];
  const commits = [...history, ...parents].map((commit) => `${commit}:${place}`);
  const isClean = !(await git('status', '--porcelain', '--', '.', `:!${pulledFile}`));
  return { commit: isClean ? commits[0] : undefined, commits };
}

const readText = (folder: string, name: string): Promise<string> =>
  readFile(join(folder, name), 'utf8').catch(ifMissing(''));
const readNotes = async (folder: string): Promise<string[]> =>
  (await readText(folder, notesFile)).split('\n').filter(Boolean);
const placeName = async (folder: string): Promise<string> => `at-${hash('sha256', await realpath(folder))}`;

export async function readMark(folder: string): Promise<string> {
  const mark = (await readText(folder, pulledFile)).trim();
  return /^\d+-[\da-f]+$/.test(mark) ? mark : 'never';
}

export async function readCheckout(folder: string): Promise<Checkout> {
  const [mark, notes] = [await readMark(folder), await readNotes(folder)];
  // Without git, or outside a repository, the folder's own notes are all there is.
  const { commit, commits } = await readGit(folder).catch(() => ({ commit: undefined, commits: [] }));
  const ancestors = new Set([...commits, ...notes, mark.replace(/^\d+-/, '')]);
  return { mark, commit, ancestors, isOriginal: ancestors.has(await placeName(folder)) };
}

/** Notes a push, or the releases of a pull in place of the last pull's. A read-only folder is not known again. */
export async function addNotes(
  folder: string,
  { push, releases }: { push?: string; releases?: string[] },
): Promise<void> {
  try {
    const kept = (await readNotes(folder)).filter((name) => !releases || name.includes('-'));
    const notes = new Set([...kept, await placeName(folder), ...(push ? [push] : []), ...(releases ?? [])]);
    await mkdir(join(folder, hiddenFolder), { recursive: true, mode: 0o700 });
    await writeFile(join(folder, hiddenFolder, '.gitignore'), '*\n');
    await writeFile(join(folder, notesFile), `${[...notes].join('\n')}\n`);
  } catch (error) {
    if (!describeCause(error as Error)) throw error;
  }
}
