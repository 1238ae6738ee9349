import type { ChangeNote, Sources } from '../../../schemas/messages/editor';
import { nameOfFile } from '../../../schemas/files/folder';
import { conditionInWords } from '../conditions';
import { nameOfItem, spellOut, valueInWords } from '../labels';
import { inWords, propertyName } from '../names';
import { patchesIn } from '../patches';
import { listMarkets } from '../project';
import { flatten, type OutlineItem } from '../variants';
import type { Describer } from './change';
import { describeDeclarations, inFull, tellApart } from './describeDeclarations';
import {
  compareTrees,
  moveBack,
  removeAdded,
  restoreProperty,
  restoreRemoved,
  type Comparison,
} from './takeBack';

/** A change as one market sees it. `undo` gives the file without it. */
type Note = Omit<ChangeNote, 'subject'> & { undo: () => string };

interface Versions {
  file: string;
  before: Sources;
  after: Sources;
}

function changedProperties(
  now: OutlineItem,
  old: OutlineItem,
  trees: Comparison,
  { file, before, after }: Versions,
): Note[] {
  const owner = nameOfItem(old, before);
  return Object.keys({ ...old.node, ...now.node }).flatMap((name) => {
    const [was, is] = [old.node[name], now.node[name]];
    if (name === 'id' || JSON.stringify(was) === JSON.stringify(is)) return [];
    const undo = (): string => restoreProperty(trees, now, old, name);
    if (name === 'hidden') return { what: `${is ? 'Hid' : 'Showed'} ${owner}`, undo };
    const sides = tellApart(
      name === 'when'
        ? [conditionInWords(was, before, file), conditionInWords(is, after, file)]
        : [valueInWords(was, before), valueInWords(is, after)],
      [spellOut(inFull(was)), spellOut(inFull(is))],
      [inFull(was), inFull(is)],
    );
    return { what: `Changed “${propertyName(name)}” of ${owner}`, ...sides, undo };
  });
}

/** To whom and when a new part shows. */
function describeLimits({ node }: OutlineItem, { file, after }: Versions): Pick<ChangeNote, 'after'> {
  const limits = ['when', 'showFrom', 'showUntil']
    .filter((name) => node[name] !== undefined)
    .map(
      (name) =>
        `${propertyName(name)}: ${name === 'when' ? conditionInWords(node.when, after, file) : inFull(node[name])}`,
    );
  return limits.length > 0 ? { after: limits.join('\n') } : {};
}

/**
 * The most siblings that are still in their old order. Where two have changed places either could be said to have
 * moved, so the one with less `evidence` of it stays.
 */
function stayers(
  siblings: OutlineItem[],
  oldPlace: (item: OutlineItem | undefined) => number,
  evidence: (item: OutlineItem) => number,
): OutlineItem[] {
  const weight = (run: OutlineItem[]): number => run.reduce((sum, item) => sum + 1 - evidence(item) / 4, 0);
  const heaviest = (runs: OutlineItem[][]): OutlineItem[] =>
    runs.toSorted((a, b) => weight(b) - weight(a))[0] ?? [];
  const runs: OutlineItem[][] = [];
  for (const item of siblings.filter((one) => oldPlace(one) >= 0))
    runs.push([...heaviest(runs.filter((run) => oldPlace(run.at(-1)) < oldPlace(item))), item]);
  return heaviest(runs);
}

function describeTrees(versions: Versions, market: string): Note[] {
  const { file, before, after } = versions;
  const trees = compareTrees(before[file] ?? '', after[file] ?? '', market);
  const { oldTree, newTree, pairs } = trees;
  const kept = new Set(pairs.values());
  const oldSteps = patchesIn(trees.before, market).map((patch) => JSON.stringify(patch));
  const movedIds = patchesIn(trees.after, market).flatMap((patch) =>
    oldSteps.includes(JSON.stringify(patch)) ? [] : (patch.move ?? []),
  );
  // The editor names a node when it moves it, and a market's step names it outright.
  const wasMoved = (item: OutlineItem): number => {
    const { id } = item.node;
    if (id === undefined) return 0;
    return movedIds.includes(id) ? 3 : pairs.get(item)?.node.id === undefined ? 2 : 1;
  };
  const describePlace = (item: OutlineItem): string => {
    const siblings = item.parent?.children ?? newTree;
    const [above, below] = [-1, 1].map((step) => siblings[siblings.indexOf(item) + step]);
    if (above) return ` below ${nameOfItem(above, after)}`;
    if (below) return ` above ${nameOfItem(below, after)}`;
    return item.parent ? ` into ${nameOfItem(item.parent, after)}` : '';
  };
  const hasMoved = (now: OutlineItem, old: OutlineItem): boolean =>
    (now.parent && pairs.get(now.parent)) !== old.parent ||
    !stayers(
      now.parent?.children ?? newTree,
      (item) => (old.parent?.children ?? oldTree).indexOf(pairs.get(item as OutlineItem) as OutlineItem),
      wasMoved,
    ).includes(now);

  /** When two neighbours change places, the files may not tell which of them was moved. */
  function describeMove(now: OutlineItem, old: OutlineItem): string {
    const [siblings, oldSiblings] = [now.parent?.children ?? newTree, old.parent?.children ?? oldTree];
    const [above, wasBelow] = [
      siblings[siblings.indexOf(now) - 1],
      oldSiblings[oldSiblings.indexOf(old) + 1],
    ];
    const isSwap =
      above &&
      wasBelow &&
      pairs.get(above) === wasBelow &&
      wasMoved(above) === wasMoved(now) &&
      siblings.indexOf(above) === oldSiblings.indexOf(old);
    return isSwap
      ? `Swapped two parts: ${nameOfItem(above, after)} now comes before ${nameOfItem(now, after)}`
      : `Moved ${nameOfItem(now, after)}${describePlace(now)}`;
  }

  const removals = flatten(oldTree)
    .filter((old) => !kept.has(old) && (!old.parent || kept.has(old.parent)))
    .map((old) => ({ what: `Removed ${nameOfItem(old, before)}`, undo: () => restoreRemoved(trees, old) }));
  const others = flatten(newTree).flatMap((now): Note[] => {
    const old = pairs.get(now);
    if (!old)
      return now.parent && !pairs.has(now.parent)
        ? []
        : [
            {
              what: `Added ${nameOfItem(now, after)}${describePlace(now)}`,
              ...describeLimits(now, versions),
              undo: () => removeAdded(trees, now),
            },
          ];
    return [
      ...(hasMoved(now, old) ? [{ what: describeMove(now, old), undo: () => moveBack(trees, now) }] : []),
      ...changedProperties(now, old, trees, versions),
    ];
  });
  return [...removals, ...others];
}

/** Compares what each market sees, so that a change is named the same however it was written. */
export const describeScreen: Describer = (file, before, after) => {
  const markets = listMarkets(after);
  const seen = markets.map((market) => ({
    ...market,
    notes: describeTrees({ file, before, after }, market.id),
  }));
  const findAlike = (notes: Note[], note: Note): Note[] =>
    notes.filter(
      (other) => other.what === note.what && other.before === note.before && other.after === note.after,
    );

  const layout = seen.flatMap((first) =>
    first.notes.flatMap((note) => {
      // Two changes may read the same, as when two dividers are removed.
      const nth = findAlike(first.notes, note).indexOf(note);
      const seenIn = seen.filter(({ notes }) => findAlike(notes, note)[nth]);
      if (seenIn[0] !== first) return [];
      // Undoing it in the shared tree undoes it in the later markets too.
      const takeBack = (): Sources =>
        seenIn.reduce((sources, { id, notes }) => {
          const left = findAlike(describeTrees({ file, before, after: sources }, id), note);
          const twin = left.length === findAlike(notes, note).length ? left[nth] : undefined;
          return twin ? { ...sources, [file]: twin.undo() } : sources;
        }, after);
      const { undo: _undo, ...words } = note;
      const only = seenIn.length < markets.length && { only: seenIn.map(({ name }) => name).join(', ') };
      return { ...words, ...only, takeBack };
    }),
  );
  const subject = inWords(nameOfFile(file));
  return [...layout, ...describeDeclarations(file, before, after)].map((note) => ({ subject, ...note }));
};
