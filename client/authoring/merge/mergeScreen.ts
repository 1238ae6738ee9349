// A three-way merge of a screen or a fragment: node by node, and each market's steps by what they mean.
import { nodeAt } from '../jsonEdits';
import { marketsIn, mendPatches, patchesIn } from '../patches';
import { parseSource, valueAt } from '../project';
import { describeNode, matchNodes, type Version } from './matchNodes';
import { getStepKey } from './members';
import { mergeJson, mergeTrivia, type OnClash } from './mergeJson';
import { mergeOrder, withMissingKeys } from './mergeOrder';
import { removeAll, removeInserted, settleRemovals } from './mergeRemovals';
import { alignSteps, newSteps, settleMarketRemovals, tidySteps, type Versions } from './mergeVariants';
import { joinNodes, rootKey, type NodeEntry, type NodeTable } from './nodeTable';

type Parents = Map<string, string | undefined>;

/** Every node of any version, with its parent. A removed one stays until the end, to hold the place of others. */
function mergeParents(versions: Versions<Version>, onClash: OnClash): Parents {
  const [base, mine, theirs] = versions.map(({ table }) => table) as Versions<NodeTable>;
  const parents = new Map([...base, ...theirs].map(([key, { parent }]) => [key, parent]));
  const isInside = (key: string | undefined, outer: string): boolean =>
    key !== undefined && (key === outer || isInside(parents.get(key), outer));
  for (const [key, { parent }] of mine) {
    const [was, now] = [base.get(key)?.parent, parents.get(key)];
    if (parent === undefined || parent === was || parent === now) continue;
    const where = (side = ''): string => JSON.stringify(`In ${describeNode(side, versions)}`);
    const isCircular = isInside(parent, key);
    if (
      (now !== was || isCircular) &&
      onClash(`${describeNode(key, versions)}.place`, where(parent), where(now)) === 'theirs'
    )
      continue;
    // Each side has moved one into the other, so their move is taken back.
    for (
      let inner: string | undefined = parent;
      isCircular && inner && inner !== key;
      inner = mine.get(inner)?.parent
    )
      parents.set(inner, mine.get(inner)?.parent);
    parents.set(key, parent);
  }
  return parents;
}

function mergeEntry(
  key: string,
  childKeys: string[],
  versions: Versions<Version>,
  onClash: OnClash,
): Omit<NodeEntry, 'parent'> {
  const [was, my, their] = versions.map(({ table }) => table.get(key));
  const mine = (my ?? was ?? their) as NodeEntry;
  const theirs = their ?? was ?? mine;
  const label = describeNode(key, versions);
  const inNode: OnClash = (place, ...sides) =>
    onClash(key === rootKey ? place : `${label}.${place}`, ...sides);
  const text = mergeJson(was?.text ?? '{}', mine.text, theirs.text, inNode) ?? theirs.text;

  const [old = [], ...sides] = [was, mine, theirs].map((entry) => [...(entry?.children.keys() ?? [])]);
  const [myOrder = [], theirOrder = []] = sides;
  const named = (keys: string[]): string =>
    JSON.stringify(keys.map((child) => describeNode(child, versions)));
  const settle = (): string[] =>
    onClash(`${label}.order`, named(myOrder), named(theirOrder)) === 'mine'
      ? withMissingKeys(myOrder, theirOrder)
      : withMissingKeys(theirOrder, myOrder);
  const order = withMissingKeys(mergeOrder(old, myOrder, theirOrder) ?? settle(), old);
  const children = order
    .filter((child) => childKeys.includes(child))
    .map((child) => {
      const [oldRow, myRow, theirRow] = [was, mine, theirs].map((entry) => entry?.children.get(child));
      const part = (name: 'before' | 'after' | 'comment'): string =>
        myRow && theirRow
          ? mergeTrivia(oldRow?.[name], myRow[name], theirRow[name])
          : ((myRow ?? theirRow ?? oldRow)?.[name] ?? '');
      return [child, { before: part('before'), after: part('after'), comment: part('comment') }] as const;
    });
  const end = mergeTrivia(was?.end, mine.end, theirs.end);
  return { text, children: new Map(children), end, endsInComma: theirs.endsInComma };
}

function mergeNodes(parents: Parents, versions: Versions<Version>, onClash: OnClash): NodeTable {
  const listChildren = (key: string): string[] =>
    [...parents.keys()].filter((child) => parents.get(child) === key);
  return new Map(
    [...parents].map(([key, parent]) => [
      key,
      { ...mergeEntry(key, listChildren(key), versions, onClash), parent },
    ]),
  );
}

/**
 * A market may move one node beside another that the other side has put inside it. If the market's move is chosen,
 * that node goes back to where it was. True if `parents` has changed.
 */
function settleCircles(
  merged: string,
  parents: Parents,
  [base, mine, theirs]: Versions<Version>,
  onClash: OnClash,
): boolean {
  let hasChanged = false;
  for (const market of marketsIn(merged)) {
    const mended = patchesIn(mendPatches(merged, market), market).map(getStepKey);
    for (const [side, { source, table }] of [
      ['mine', mine],
      ['theirs', theirs],
    ] as const) {
      for (const step of newSteps(base.source, source, market).filter(
        (one) => one.move && !mended.includes(getStepKey(one)),
      )) {
        const sides = side === 'mine' ? [JSON.stringify(step), undefined] : [undefined, JSON.stringify(step)];
        if (onClash(`variants.${market}.${getStepKey(step)}`, sides[0], sides[1]) !== side) continue;
        const anchor = step.before ?? step.after ?? step.into;
        let key = [...table].find(([, { text }]) => valueAt(parseSource(text), ['id']) === anchor)?.[0];
        for (; key; key = table.get(key)?.parent) parents.set(key, table.get(key)?.parent);
        hasChanged = true;
      }
    }
  }
  return hasChanged;
}

/** Undefined if one of the three is not JSON. */
export function mergeScreen(
  base: string,
  mine: string,
  theirs: string,
  onClash: OnClash,
): string | undefined {
  const isSound = (source: string): boolean =>
    nodeAt(source, ['sections'])?.type === 'array' &&
    mergeJson(source, source, source, onClash) !== undefined;
  if (![base, mine, theirs].every(isSound)) return mergeJson(base, mine, theirs, onClash);

  const versions = matchNodes([base, mine, theirs], alignSteps);
  const sources = versions.map(({ source }) => source) as Versions<string>;
  const parents = mergeParents(versions, onClash);
  let table = mergeNodes(parents, versions, onClash);
  if (settleCircles(joinNodes(table), parents, versions, onClash))
    table = mergeNodes(parents, versions, onClash);
  const removed = settleRemovals(table, versions, onClash);
  const whole = tidySteps(settleMarketRemovals(joinNodes(table), sources, onClash));
  return removeInserted(removeAll(whole, table, removed), sources, onClash);
}
