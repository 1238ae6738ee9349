import type { SourceChanges, Sources } from '../../../schemas/editor';
import { nameOfAsset, nameOfFile } from '../../../schemas/files/folder';
import { asFileName } from '../../../schemas/sources/names';
import { filesOfKind, freeName } from '../../../schemas/sources/project';

const extensionOf = (name: string): string => /\.[^./]*$/.exec(name)?.[0].toLowerCase() ?? '';

function freePath(sources: Sources, stem: string, extension: string): string {
  const taken = new Set(Object.keys(sources).map((path) => path.toLowerCase()));
  return freeName(stem, (name) => taken.has((name + extension).toLowerCase())) + extension;
}

export function addImage(
  sources: Sources,
  fileName: string,
  digest: string,
): { name: string; changes: SourceChanges } {
  const path = freePath(
    sources,
    `assets/${asFileName(nameOfFile(fileName)) || 'image'}`,
    extensionOf(fileName),
  );
  return { name: nameOfAsset(path), changes: { [path]: digest } };
}

/** A picture in another format needs another file name, in every screen that shows it too. */
export function replaceImage(
  sources: Sources,
  path: string,
  fileName: string,
  digest: string,
): SourceChanges {
  if (extensionOf(path) === extensionOf(fileName)) return { [path]: digest };
  const renamed = freePath(sources, path.slice(0, -extensionOf(path).length), extensionOf(fileName));
  const repointed = filesOfKind(sources, 'screen', 'fragment', 'app').map((file) => [
    file,
    ['"', "'"].reduce(
      (text, quote) =>
        text.replaceAll(quote + nameOfAsset(path) + quote, () => quote + nameOfAsset(renamed) + quote),
      sources[file] ?? '',
    ),
  ]);
  return { ...(Object.fromEntries(repointed) as SourceChanges), [path]: null, [renamed]: digest };
}
