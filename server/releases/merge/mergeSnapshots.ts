import { imageInUse, type Choices, type Clash } from '../../../schemas/messages/editor';
import { kindOfFile, nameOfAsset } from '../../../schemas/files/folder';
import type { OnClash } from '../../../client/authoring/merge/mergeJson';
import { mergeSource } from '../../../client/authoring/merge/mergeSource';
import { own } from '../../../schemas/values';
import { LayarError } from '../../base/errors';
import { decodeText, encodeLike } from '../../base/json/decode';
import { changedPaths, sha256, isSameFile, type Snapshot } from '../../base/snapshot';

const brief = (text: string | undefined): string => text?.replace(/\s+/g, ' ').slice(0, 100) ?? '(removed)';

export const describeClash = ({ file, place, mine, theirs }: Clash): string =>
  `${file} ${place}\n    yours:  ${brief(mine)}\n    theirs: ${brief(theirs)}`;

export class ClashError extends LayarError {
  constructor(readonly clashes: Clash[]) {
    const lines = clashes.map(describeClash);
    super(
      'conflict',
      ['Someone else has changed the same thing. Nothing was overwritten.', ...lines].join('\n'),
    );
  }
}

type Version = Uint8Array | undefined;

function mergeFile(file: string, base: Version, mine: Version, theirs: Version, onClash: OnClash): Version {
  if (isSameFile(mine, theirs) || isSameFile(base, theirs)) return mine;
  const [old, my, their] = [base, mine, theirs].map((version) =>
    version && /\.(json|md)$/.test(file) ? decodeText(file, version, () => {})?.text : undefined,
  );
  const text =
    old !== undefined && my !== undefined && their !== undefined
      ? mergeSource(file, old, my, their, onClash)
      : undefined;
  if (text !== undefined) return encodeLike(theirs, text);
  const whole = (bytes: Version, decoded?: string): string | undefined => bytes && (decoded ?? sha256(bytes));
  return onClash('', whole(mine, my), whole(theirs, their)) === 'mine' ? mine : theirs;
}

function showsImage(files: Snapshot, image: string): boolean {
  const isNamedIn = (text = ''): boolean =>
    ['"', "'"].some((quote) => text.includes(quote + nameOfAsset(image) + quote));
  return [...files].some(
    ([file, bytes]) => file.endsWith('.json') && isNamedIn(decodeText(file, bytes, () => {})?.text),
  );
}

function mergeFiles(
  base: Snapshot,
  mine: Snapshot,
  theirs: Snapshot,
  onClashIn: (file: string) => OnClash,
): Snapshot {
  const merged = new Map(theirs);
  for (const file of changedPaths(base, mine)) {
    const bytes = mergeFile(file, base.get(file), mine.get(file), theirs.get(file), onClashIn(file));
    if (bytes) merged.set(file, bytes);
    else merged.delete(file);
  }
  for (const [file, image] of base) {
    if (kindOfFile(file) !== 'asset' || merged.has(file) || mine.has(file) === theirs.has(file)) continue;
    // One side has removed an image that the other has put on a page.
    const [remover, keeper] = mine.has(file) ? ([theirs, 'mine'] as const) : ([mine, 'theirs'] as const);
    if (!showsImage(merged, file) || showsImage(remover, file)) continue;
    const [my, their] = [mine, theirs].map((side) => (side.has(file) ? sha256(image) : undefined));
    if (onClashIn(file)(imageInUse, my, their) === keeper) merged.set(file, image);
  }
  return merged;
}

/** Lays my changes over theirs, and settles every clash for one side. */
export function mergePreferring(
  side: ReturnType<OnClash>,
  base: Snapshot,
  mine: Snapshot,
  theirs: Snapshot,
): Snapshot {
  return mergeFiles(base, mine, theirs, () => () => side);
}

/** Lays my changes over theirs. Where a clash has no choice yet, theirs stands. */
export function tryMerge(
  base: Snapshot,
  mine: Snapshot,
  theirs: Snapshot,
  choices: Choices = {},
): { merged: Snapshot; clashes: Clash[] } {
  const clashes: Clash[] = [];
  const merged = mergeFiles(base, mine, theirs, (file) => (place, my, their) => {
    // A choice holds only for the two versions that were seen when it was made.
    const id = sha256(Buffer.from(JSON.stringify([file, place, my, their]))).slice(0, 16);
    if (!clashes.some((clash) => clash.id === id)) clashes.push({ id, file, place, mine: my, theirs: their });
    return own(choices, id) ?? 'theirs';
  });
  return { merged, clashes };
}

/** Throws, all at once, every clash that `choices` does not settle. */
export function mergeSnapshots(
  base: Snapshot,
  mine: Snapshot,
  theirs: Snapshot,
  choices: Choices = {},
): Snapshot {
  const { merged, clashes } = tryMerge(base, mine, theirs, choices);
  const open = clashes.filter(({ id }) => !own(choices, id));
  if (open.length > 0) throw new ClashError(open);
  return merged;
}
