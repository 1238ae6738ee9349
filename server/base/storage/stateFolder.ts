// Where a screens folder's history, drafts and accounts are. They start in its hidden folder. A live server moves them
// out, since a deploy replaces the screens folder, and leaves a note there of where they went.
import { hash } from 'node:crypto';
import { existsSync, realpathSync } from 'node:fs';
import { mkdir, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import { LayarError } from '../errors';
import { storeFormat } from './bucket';
import { describeCause, writeDurably } from './durableFiles';
import { folderBucket, hiddenFolder, isPackaged } from './folderBucket';

interface Note {
  state: string;
  /** The real path of the folder that it was written in. In a copy of that folder it differs. */
  screens: string;
}

const noteName = 'moved.json';
/** What a move copies. Locks and scratch files belong to the processes that made them. */
const isCarried = (name: string): boolean =>
  !['lock', 'scratch', '.gitignore', 'pushed', noteName].includes(name);

export const stateHome = (): string => process.env.XDG_STATE_HOME || join(homedir(), '.local/state');

/** By the path as its user names it, so that a link such as `current/screens` keeps its state when it is switched. */
export function defaultStateFolder(screens: string): string {
  const { PWD = '.' } = process.env;
  const path = resolve(existsSync(PWD) && realpathSync(PWD) === process.cwd() ? PWD : '.', screens);
  return join(stateHome(), 'layar', `${basename(dirname(path))}-${hash('sha256', path).slice(0, 12)}`);
}

const holdsState = (folder: string): boolean => existsSync(join(folder, 'format'));

const readNote = (screens: string): Promise<Note | undefined> =>
  readFile(join(screens, hiddenFolder, noteName), 'utf8')
    .then((text) => JSON.parse(text) as Note)
    .catch(() => undefined);

async function outerFolder(
  screens: string,
  chosen: string | undefined,
): Promise<{ outer: string; note?: Note }> {
  const note = await readNote(screens);
  const noted = note?.screens === realpathSync(screens) ? note.state : undefined;
  return { outer: resolve(chosen || noted || defaultStateFolder(screens)), ...(note && { note }) };
}

const lostState = (screens: string, state: string): LayarError =>
  new LayarError(
    'unwritable',
    `The history, accounts and payments of ${screens} were in ${state}, which is gone or out of reach. Put it back. To start without them, delete ${join(screens, hiddenFolder, noteName)}.`,
  );

export async function makeHiddenFolder(screens: string): Promise<string> {
  const inner = join(screens, hiddenFolder);
  await mkdir(inner, { recursive: true, mode: 0o700 });
  await writeFile(join(inner, '.gitignore'), '*\n');
  return inner;
}

/** For a command, or a server on the mock. It moves nothing. */
export async function findState(screens: string, chosen: string | undefined): Promise<string> {
  const { outer, note } = await outerFolder(screens, chosen);
  if (holdsState(outer)) return outer;
  if (note?.state === outer) throw lostState(screens, outer);
  const inner = join(screens, hiddenFolder);
  return chosen && !holdsState(inner) ? outer : inner;
}

/** `format` goes last, so a move that is cut short starts again. */
async function copyState(from: string, to: string): Promise<void> {
  const names = existsSync(from) ? (await readdir(from)).filter(isCarried) : [];
  const files = await Promise.all(
    names.map(async (name) => {
      const inside = await readdir(join(from, name), { recursive: true, withFileTypes: true }).catch(
        () => undefined,
      );
      const paths = inside?.filter((one) => one.isFile()).map((one) => join(one.parentPath, one.name));
      return paths ?? [join(from, name)];
    }),
  );
  for (const path of files.flat().filter((one) => one !== join(from, 'format')))
    await writeDurably(join(to, path.slice(from.length)), await readFile(path), join(to, 'scratch'));
  const format = holdsState(from) ? await readFile(join(from, 'format')) : Buffer.from(String(storeFormat));
  await writeDurably(join(to, 'format'), format, join(to, 'scratch'));
}

export interface LiveState {
  folder: string;
  /** Why nothing can be recorded there. */
  fault?: LayarError;
}

/** For a live server: moves the state out of the screens folder, if it is still there. */
export async function claimState(
  screens: string,
  chosen: string | undefined,
  notify: (message: string) => void,
): Promise<LiveState> {
  const { outer, note } = await outerFolder(screens, chosen);
  const inner = resolve(screens, hiddenFolder);
  // A folder that was copied with its note gets a copy of the state, so that a staging copy never publishes for both.
  const from = note && !holdsState(inner) ? note.state : inner;
  if (!holdsState(outer) && note && !holdsState(from))
    return { folder: outer, fault: lostState(screens, from) };

  async function moveOut(): Promise<void> {
    if (holdsState(outer)) return;
    if (holdsState(from)) notify(`The history and accounts in ${from} are now in ${outer}.`);
    await copyState(from, outer);
    if (from !== inner || outer === inner) return;
    for (const name of await readdir(inner).catch(() => []))
      if (isCarried(name)) await rm(join(inner, name), { recursive: true, force: true }).catch(() => {});
  }
  try {
    if (!holdsState(outer)) {
      await mkdir(outer, { recursive: true, mode: 0o700 });
      await folderBucket(outer).locked(moveOut);
    }
  } catch (error) {
    const cause = describeCause(error as Error) ?? (error as Error).message;
    const message = `Cannot keep this server's state in ${outer}: ${cause}. Name a lasting folder with --state.`;
    return { folder: from, fault: new LayarError('unwritable', message) };
  }
  // Read-only screens go without the note. The same command finds the same folder again.
  const written: Note = { state: outer, screens: realpathSync(screens) };
  if (outer !== inner && !isPackaged(screens))
    await makeHiddenFolder(screens)
      .then(() => writeFile(join(inner, noteName), JSON.stringify(written)))
      .catch(() => {});
  return { folder: outer };
}
