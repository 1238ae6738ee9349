import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { realpath } from 'node:fs/promises';
import { join, sep } from 'node:path';
import { getSizeLimit } from '../../schemas/files/folder';
import { LayarError } from './errors';

/** A screens folder's files by their path inside it, or why one of them can't be read. */
export type Files = ReadonlyMap<string, Uint8Array | UnreadFile>;
export interface UnreadFile {
  code: 'too-large' | 'bad-file';
  message: string;
}

/** Hidden files, what editors and Windows leave lying around, and a volume's `lost+found`, which only root can read. */
export function isIgnored(name: string): boolean {
  return /^[.#~]|~$|\.(swp|tmp|bak|orig)$|^(Thumbs\.db|desktop\.ini|lost\+found)$/i.test(name);
}

function readOne(root: string, path: string, mayBeLink: boolean): Uint8Array | UnreadFile {
  try {
    const target = mayBeLink ? realpathSync(join(root, path)) : join(root, path);
    const info = statSync(target);
    if (!target.startsWith(root + sep) || !info.isFile())
      return { code: 'bad-file', message: 'Only plain files inside the folder are read.' };
    const limit = getSizeLimit(path);
    if (info.size > limit)
      return { code: 'too-large', message: `The file is larger than ${limit / 1024 / 1024} MiB.` };
    return readFileSync(target);
  } catch (error) {
    return { code: 'bad-file', message: `It cannot be read: ${(error as Error).message}` };
  }
}

/** The real path of a folder, or of a link to one, inside the root. In a Kubernetes ConfigMap every folder is a link. */
function folderInside(root: string, path: string): string | undefined {
  if (!existsSync(join(root, path))) return undefined;
  const target = realpathSync(join(root, path));
  return target.startsWith(root + sep) && statSync(target).isDirectory() ? target : undefined;
}

/** Its real path. */
export function findFolder(folder: string): Promise<string> {
  return realpath(folder).catch(() => {
    throw new LayarError('not-found', `There is no folder at ${folder}.`);
  });
}

/** The files are read in one go: hundreds of small ones take many times longer through the thread pool. */
export async function readFolder(folder: string): Promise<Files> {
  const root = await findFolder(folder);
  const files = new Map<string, Uint8Array | UnreadFile>();
  /** `within` holds the real paths of the folders being read, so that a link to one of them is not followed. */
  function walk(prefix: string, within: string[]): void {
    const entries = readdirSync(join(root, prefix), { withFileTypes: true });
    for (const entry of entries.toSorted((a, b) => (a.name < b.name ? -1 : 1))) {
      if (isIgnored(entry.name)) continue;
      const path = prefix + entry.name;
      const inner = entry.isFile() ? undefined : folderInside(root, path);
      if (inner && !within.includes(inner)) walk(`${path}/`, [...within, inner]);
      else files.set(path, readOne(root, path, !entry.isFile()));
    }
  }
  walk('', []);
  return files;
}

/** Names a set of files by their content. It is a release's id. */
export function contentId(files: Files): string {
  const hash = createHash('sha256');
  for (const [path, bytes] of [...files].toSorted(([a], [b]) => (a < b ? -1 : 1)))
    if (bytes instanceof Uint8Array) hash.update(`${path}\0${bytes.length}\0`).update(bytes);
  return hash.digest('hex').slice(0, 12);
}
