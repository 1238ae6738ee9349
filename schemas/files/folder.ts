// What a file in a screens folder is, by its path there.

export type FileKind = 'app' | 'routes' | 'market' | 'text' | 'fragment' | 'document' | 'asset' | 'screen';

export const imageTypes = {
  '.svg': 'image/svg+xml',
  '.png': 'image/png',
  '.jpg': 'image/jpeg',
  '.jpeg': 'image/jpeg',
  '.webp': 'image/webp',
  '.gif': 'image/gif',
};

const fontTypes = { '.woff2': 'font/woff2', '.woff': 'font/woff', '.ttf': 'font/ttf', '.otf': 'font/otf' };
export const assetTypes = { ...imageTypes, ...fontTypes };
export const isFont = (name: string): boolean =>
  Object.keys(fontTypes).some((end) => name.toLowerCase().endsWith(end));

/** Undefined for a file that the compiler does not read. */
export function kindOfFile(path: string): FileKind | undefined {
  if (path.startsWith('assets/')) return 'asset';
  if (path.startsWith('documents/') && path.endsWith('.md')) return 'document';
  if (!path.endsWith('.json')) return undefined;
  if (path === 'app.json') return 'app';
  if (path === 'routes.json') return 'routes';
  if (path.startsWith('markets/')) return 'market';
  if (path.startsWith('fragments/')) return 'fragment';
  return path.startsWith('text/') ? 'text' : 'screen';
}

/** What other files call it: its name without folder or extension. */
export const nameOfFile = (path: string): string => path.replace(/^.*\/|\.[^.]*$/g, '');

/** What screens call an image: its path under assets/. */
export const nameOfAsset = (path: string): string => path.slice('assets/'.length);

export const getSizeLimit = (path: string): number => (kindOfFile(path) === 'asset' ? 5 : 1) * 1024 * 1024;

export const listScreenNames = (paths: Iterable<string>): Set<string> =>
  new Set([...paths].filter((path) => kindOfFile(path) === 'screen').map(nameOfFile));
