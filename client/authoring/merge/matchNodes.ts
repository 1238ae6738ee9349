// Gives the same node the same key, and the same id, in all three versions of a screen.
import { setValue } from '../jsonEdits';
import { pairNodes } from '../pairNodes';
import { marketsIn, treeIn } from '../patches';
import { freeName, textIn } from '../project';
import { flatten, type OutlineItem } from '../variants';
import { newSteps, renameInSteps, touches, type Versions } from './mergeVariants';
import { cutIntoNodes, rootKey, type NodeTable } from './nodeTable';

export interface Version {
  source: string;
  table: NodeTable;
  /** As they were before any id was changed. */
  items: Map<string, OutlineItem>;
}

/** A node in a clash's place: its id, or its kind and its words. */
export function describeNode(key: string, versions: Versions<Version>): string {
  const node = versions.map(({ items }) => items.get(key)?.node).find(Boolean);
  if (!node) return 'sections';
  const words = /[\w.]+(?='\s*[,)])|^[^{]+$/.exec(textIn(node.label ?? node.title ?? node.text))?.[0] ?? '';
  return textIn(node.id) || `${textIn(node.widget)} ${words.replaceAll('.', ' ')}`.trim();
}

function keyNodes([base, mine, theirs]: Versions<OutlineItem[]>): Map<OutlineItem, string> {
  const keys = new Map(flatten(base).map((item, index) => [item, `base ${index}`]));
  const parentKey = ({ parent }: OutlineItem): string => (parent ? (keys.get(parent) ?? '') : rootKey);
  for (const side of [theirs, mine]) {
    const pairs = pairNodes(base, side);
    const taken = new Set<string>();
    for (const item of flatten(side)) {
      const old = pairs.get(item);
      // What both sides have added in one place is one node.
      const added = `${parentKey(item)} > ${textIn(item.node.id) || JSON.stringify(item.node)}`;
      const key = old ? (keys.get(old) ?? '') : freeName(added, (name) => taken.has(name));
      taken.add(key);
      keys.set(item, key);
    }
  }
  return keys;
}

/** Two drafts may have named one node differently, or two nodes alike. Theirs keep their names. */
function renameMine(source: string, [base, mine, theirs]: Versions<Map<string, OutlineItem>>): string {
  const getId = (items: Map<string, OutlineItem>, key: string): string => textIn(items.get(key)?.node.id);
  const theirIds = new Set([...theirs.keys()].map((key) => getId(theirs, key)));
  const allIds = new Set([...theirIds, ...[...mine.keys()].map((key) => getId(mine, key))]);
  const renames = [...mine].flatMap(([key, { path }]) => {
    const [old, id, their] = [getId(base, key), getId(mine, key), getId(theirs, key)];
    if (!id || old || id === their || (!their && !theirIds.has(id))) return [];
    const to = their || freeName(id, (name) => allIds.has(name));
    allIds.add(to);
    return [{ path, id, to }];
  });
  // In two passes, since one node may take the name that another gives up.
  const parked = renames.reduce((text, { id }) => renameInSteps(text, id, ` ${id}`), source);
  return renames.reduce(
    (text, { path, id, to }) => setValue(renameInSteps(text, ` ${id}`, to), [...path, 'id'], to),
    parked,
  );
}

/** One side may have dropped an id that the other's new variant steps need, so its node gets the id back. */
function withNeededIds(
  sources: Versions<string>,
  items: Versions<Map<string, OutlineItem>>,
  side: 1 | 2,
): string {
  const [base, other] = [sources[0], sources[side === 1 ? 2 : 1]];
  const steps = marketsIn(other).flatMap((market) => newSteps(base, other, market));
  return [...items[side]].reduce((text, [key, { node, path }]) => {
    const id = textIn(items[0].get(key)?.node.id);
    const isNeeded = id && node.id === undefined && steps.some((step) => touches(step, [id]));
    return isNeeded ? setValue(text, [...path, 'id'], id) : text;
  }, sources[side]);
}

/** `prepare` may change anything but the sections. */
export function matchNodes(
  sources: Versions<string>,
  prepare: (sources: Versions<string>) => Versions<string>,
): Versions<Version> {
  const trees = sources.map((source) => treeIn(source)) as Versions<OutlineItem[]>;
  const keys = keyNodes(trees);
  const getKey = (item: OutlineItem): string => keys.get(item) ?? '';
  const items = trees.map((tree) => new Map(flatten(tree).map((item) => [getKey(item), item]))) as Versions<
    Map<string, OutlineItem>
  >;
  const [mine, theirs] = [withNeededIds(sources, items, 1), withNeededIds(sources, items, 2)];
  const renamed: Versions<string> = [sources[0], renameMine(mine, items), theirs];
  return prepare(renamed).map((source, side) => ({
    source: renamed[side],
    table: cutIntoNodes(source, trees[side] ?? [], getKey),
    items: items[side],
  })) as Versions<Version>;
}
