// A screen's tree as one market sees it, with where each node is written.
import type { Sources } from '../../../schemas/editor';
import { isObject, type Json, type JsonObject } from '../../../schemas/values';
import { asList, asObject } from '../../engine/functions';
import type { JsonPath } from './jsonEdits';
import { readValue } from './project';

export interface OutlineItem {
  /** Its properties, after the market's changes, without its children. */
  node: JsonObject;
  path: JsonPath;
  parent: OutlineItem | undefined;
  children: OutlineItem[];
}

export const placements = ['before', 'after', 'into'] as const;
export type Placement = (typeof placements)[number];

export const flatten = (items: OutlineItem[]): OutlineItem[] =>
  items.flatMap((item) => [item, ...flatten(item.children)]);
export const isSamePath = (left: JsonPath, right: JsonPath): boolean => left.join() === right.join();
export const isWithin = (inner: JsonPath, outer: JsonPath): boolean =>
  outer.every((part, index) => part === inner[index]);
export const isInVariant = ({ path }: OutlineItem): boolean => path[0] === 'variants';

export const patchesOf = (sources: Sources, file: string, market: string): JsonObject[] =>
  asList(readValue(sources, file, 'variants', market)).map(asObject);

function itemOf({ children, ...node }: JsonObject, path: JsonPath, parent?: OutlineItem): OutlineItem {
  const item: OutlineItem = { node, path, parent, children: [] };
  item.children = itemsOf(children, [...path, 'children'], item);
  return item;
}

const itemsOf = (nodes: Json | undefined, path: JsonPath, parent?: OutlineItem): OutlineItem[] =>
  asList(nodes).flatMap((node, index) => (isObject(node) ? [itemOf(node, [...path, index], parent)] : []));

/** Unlike the compiler's, it passes over a step that makes no sense. */
function applyPatch(roots: OutlineItem[], patch: JsonObject, path: JsonPath): void {
  const find = (id: Json | undefined): OutlineItem | undefined =>
    id === undefined ? undefined : flatten(roots).find(({ node }) => node.id === id);
  const siblingsOf = (item: OutlineItem): OutlineItem[] => item.parent?.children ?? roots;
  const detach = (item: OutlineItem): unknown => siblingsOf(item).splice(siblingsOf(item).indexOf(item), 1);

  const [changed, removed, moved] = [patch.change, patch.remove, patch.move].map(find);
  if (changed) {
    const { children, ...set } = asObject(patch.set);
    changed.node = Object.fromEntries(
      Object.entries({ ...changed.node, ...set }).filter(([, value]) => value !== null),
    );
    if (children !== undefined) changed.children = itemsOf(children, [...path, 'set', 'children'], changed);
  }
  if (removed) detach(removed);

  const where = placements.find((key) => patch[key] !== undefined);
  const anchor = where && find(patch[where]);
  const placed = isObject(patch.insert) ? itemOf(patch.insert, [...path, 'insert']) : moved;
  if (!anchor || !placed || flatten([placed]).includes(anchor)) return;
  if (moved) detach(moved);
  placed.parent = where === 'into' ? anchor : anchor.parent;
  const list = siblingsOf(placed);
  list.splice(where === 'into' ? list.length : list.indexOf(anchor) + Number(where === 'after'), 0, placed);
}

/** Without a market, the tree that all markets start from. `steps` applies only the market's first few patches. */
export function outlineOf(sources: Sources, file: string, market?: string, steps = Infinity): OutlineItem[] {
  const roots = itemsOf(readValue(sources, file, 'sections'), ['sections']);
  if (market)
    for (const [index, patch] of patchesOf(sources, file, market).slice(0, steps).entries())
      applyPatch(roots, patch, ['variants', market, index]);
  return roots;
}
