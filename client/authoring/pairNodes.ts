// Which node of a changed screen is which node of the original. Most nodes have no id, so it goes by likeness.
import { memoize } from '../../schemas/values/memoize';
import { asObject, own, type JsonObject } from '../../schemas/values';
import type { WidgetDefinition } from '../../schemas/language/widgets/definition';
import * as words from '../../schemas/language/widgets/words';
import { listLeaves, textIn } from './project';
import { flatten, type OutlineItem } from './variants';

/** How the id of a node that was added in the editor starts. Such a node is never taken for an older one. */
export const addedPrefix = 'added-';

/** One spelling for each node: `page` is a `box` with that look, and a fragment goes by its name. */
const plainForm = memoize(({ node: { id: _id, hidden: _hidden, ...node } }: OutlineItem): JsonObject => {
  const { name, with: given, ...others } = node;
  if (node.widget === 'fragment') return { ...others, ...asObject(given), widget: textIn(name) };
  const word = own<WidgetDefinition>(words, textIn(node.widget))?.standsFor;
  const preset = Object.entries(word ?? {}).filter(
    ([, value]) => typeof value === 'string' && !value.startsWith('$'),
  );
  return { ...node, ...Object.fromEntries(preset) };
});

const ownValues = memoize((item: OutlineItem): string[] =>
  listLeaves(plainForm(item)).map(([path, value]) => `${path.at(-1)}=${JSON.stringify(value)}`),
);
const allValues = memoize((item: OutlineItem): string[] => flatten([item]).flatMap(ownValues));

/** From 0, nothing in common, to 1. */
function likeness(left: string[], right: string[]): number {
  const known = new Set(right);
  return new Set(left.filter((value) => known.has(value))).size / new Set([...left, ...right]).size;
}

function mayBeSame(now: OutlineItem, old: OutlineItem): boolean {
  const [newId, oldId] = [textIn(now.node.id), textIn(old.node.id)];
  return !(newId && oldId) && !newId.startsWith(addedPrefix);
}

/** New item → the old one that it is. */
export function pairNodes(before: OutlineItem[], after: OutlineItem[]): Map<OutlineItem, OutlineItem> {
  const pairs = new Map<OutlineItem, OutlineItem>();
  const free = new Set(flatten(before));
  const position = ({ path }: OutlineItem): number => Number(path.at(-1)) || 0;

  /** Zero where the evidence is too thin. */
  function scoreMatch(now: OutlineItem, old: OutlineItem): number {
    if (!mayBeSame(now, old)) return 0;
    const isInPlace = now.parent ? !!old.parent && pairs.get(now.parent) === old.parent : !old.parent;
    const isSameKind = plainForm(now).widget === plainForm(old).widget;
    const [alone, whole] = [
      likeness(ownValues(now), ownValues(old)),
      likeness(allValues(now), allValues(old)),
    ];
    const isLikely = isInPlace
      ? isSameKind || whole >= 0.2
      : isSameKind && Math.max(alone * 0.6, whole) >= 0.5;
    const distance = Math.min(Math.abs(position(now) - position(old)), 50) / 1000;
    return isLikely ? 1 + alone + 2 * whole + (isInPlace ? 0.6 : 0) - distance : 0;
  }

  for (const now of flatten(after)) {
    const old = [...free].find(({ node }) => node.id !== undefined && node.id === now.node.id);
    if (old && free.delete(old)) pairs.set(now, old);
  }
  // Parents are paired before their children. An identical node elsewhere is preferred to a similar one here.
  const unchanged = (old: OutlineItem): boolean =>
    flatten(after).some(
      (now) => !pairs.has(now) && mayBeSame(now, old) && allValues(now).join() === allValues(old).join(),
    );
  for (let level = after; level.length > 0; level = level.flatMap(({ children }) => children)) {
    const candidates = level
      .filter((now) => !pairs.has(now))
      .flatMap((now) => [...free].map((old) => ({ now, old, score: scoreMatch(now, old) })))
      .filter(({ score }) => score > 0)
      .toSorted((left, right) => right.score - left.score);
    for (const { now, old } of candidates) {
      if (pairs.has(now) || !free.has(old)) continue;
      if (allValues(now).join() !== allValues(old).join() && unchanged(old)) continue;
      free.delete(old);
      pairs.set(now, old);
    }
  }
  return pairs;
}
