import { diff3Merge } from 'node-diff3';
import type { Choices, Clash } from '../../../schemas/editor';
import { own } from '../../../schemas/values';
import { decodeText, encodeLike } from '../../json/decode';
import { changedPaths, digestOf, isSameFile, type Snapshot } from '../snapshot';
import { mergeJson, type OnClash } from './mergeJson';

const brief = (text: string | undefined): string => text?.replace(/\s+/g, ' ').slice(0, 100) ?? '(removed)';

export class ClashError extends Error {
  constructor(readonly clashes: Clash[]) {
    const lines = clashes.map(
      ({ file, place, mine, theirs }) =>
        `${file} ${place}\n    yours:  ${brief(mine)}\n    theirs: ${brief(theirs)}`,
    );
    super(['Someone else has changed the same thing. Nothing was overwritten.', ...lines].join('\n'));
  }
}

function mergeLines(base: string, mine: string, theirs: string, onClash: OnClash): string {
  const lines = (text: string): string[] => text.split(/(?<=\n)/);
  const regions = diff3Merge(lines(mine), lines(base), lines(theirs), { excludeFalseConflicts: true });
  const pieces = regions.flatMap(({ ok = [], conflict }) => {
    if (!conflict) return ok;
    const sides = { mine: conflict.a.join(''), theirs: conflict.b.join('') };
    return sides[onClash(`line ${conflict.oIndex + 1}`, sides.mine, sides.theirs)];
  });
  return pieces.join('');
}

type Version = Uint8Array | undefined;

function mergeFile(file: string, base: Version, mine: Version, theirs: Version, onClash: OnClash): Version {
  if (isSameFile(mine, theirs) || isSameFile(base, theirs)) return mine;
  const [old, my, their] = [base, mine, theirs].map((version) =>
    version && /\.(json|md)$/.test(file) ? decodeText(file, version, () => {})?.text : undefined,
  );
  const merge = file.endsWith('.json') ? mergeJson : mergeLines;
  const text =
    old !== undefined && my !== undefined && their !== undefined ? merge(old, my, their, onClash) : undefined;
  if (text !== undefined) return encodeLike(theirs, text);
  const whole = (bytes: Version, decoded?: string): string | undefined =>
    bytes && (decoded ?? digestOf(bytes));
  return onClash('', whole(mine, my), whole(theirs, their)) === 'mine' ? mine : theirs;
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
    const id = digestOf(Buffer.from(JSON.stringify([file, place, my, their]))).slice(0, 16);
    clashes.push({ id, file, place, mine: my, theirs: their });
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
