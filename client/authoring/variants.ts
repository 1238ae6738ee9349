// What a step of a market's variant does to a screen's tree. The compiler and the editor both go by this.
import { asList, isObject, type Json, type JsonObject } from '../../schemas/values';
import type { JsonPath } from './jsonEdits';

export interface OutlineItem {
  /** Its properties, after the market's changes, without its children. */
  node: JsonObject;
  /** The node as it is written, then each `set` that changed it. */
  layers: JsonObject[];
  path: JsonPath;
  parent: OutlineItem | undefined;
  children: OutlineItem[];
}

const verbs = ['change', 'remove', 'move', 'insert'] as const;
export const placements = ['before', 'after', 'into'] as const;
export type Placement = (typeof placements)[number];

/** Why a step can't be taken: its shape, or the key whose id is not among `known`. */
export type PatchFault = { kind: 'shape' } | { kind: 'unknown-id'; key: string; known: string[] };

export const flatten = (items: OutlineItem[]): OutlineItem[] =>
  items.flatMap((item) => [item, ...flatten(item.children)]);

function toItem(written: JsonObject, path: JsonPath, parent?: OutlineItem): OutlineItem {
  const { children, ...node } = written;
  const item: OutlineItem = { node, layers: [written], path, parent, children: [] };
  item.children = toItems(children, [...path, 'children'], item);
  return item;
}

export const toItems = (nodes: Json | undefined, path: JsonPath, parent?: OutlineItem): OutlineItem[] =>
  asList(nodes).flatMap((node, index) => (isObject(node) ? [toItem(node, [...path, index], parent)] : []));

function change(item: OutlineItem, set: JsonObject, path: JsonPath): void {
  const { children, ...properties } = set;
  const entries = Object.entries({ ...item.node, ...properties }).filter(([, value]) => value !== null);
  item.node = Object.fromEntries(entries);
  item.layers.push(set);
  if (children !== undefined) item.children = toItems(children, [...path, 'children'], item);
}

/** Changes the tree in place, or leaves it as it is and says why. `path` is where the step is written. */
export function applyPatch(roots: OutlineItem[], patch: JsonObject, path: JsonPath): PatchFault | undefined {
  const [verb, secondVerb] = verbs.filter((key) => patch[key] !== undefined);
  const [where, secondPlace] = placements.filter((key) => patch[key] !== undefined);
  const needsPlace = verb === 'move' || verb === 'insert';
  if (!verb || secondVerb || secondPlace || needsPlace !== !!where || (verb === 'change') !== !!patch.set)
    return { kind: 'shape' };

  const listSiblings = (item: OutlineItem): OutlineItem[] => item.parent?.children ?? roots;
  const find = (key: string, among: OutlineItem[]): OutlineItem | undefined =>
    among.find(({ node }) => node.id === patch[key]);
  const unknownId = (key: string, among: OutlineItem[]): PatchFault => ({
    kind: 'unknown-id',
    key,
    known: among.flatMap(({ node }) => (typeof node.id === 'string' ? [node.id] : [])),
  });

  const all = flatten(roots);
  const target = isObject(patch.insert) ? toItem(patch.insert, [...path, 'insert']) : find(verb, all);
  if (!target) return unknownId(verb, all);
  if (isObject(patch.set)) {
    change(target, patch.set, [...path, 'set']);
    return undefined;
  }

  // Nothing can be moved into itself.
  const inside = flatten([target]);
  const others = all.filter((item) => !inside.includes(item));
  const anchor = where && find(where, others);
  if (where && !anchor) return unknownId(where, others);
  if (verb !== 'insert') listSiblings(target).splice(listSiblings(target).indexOf(target), 1);
  if (!anchor) return undefined;

  target.parent = where === 'into' ? anchor : anchor.parent;
  const siblings = listSiblings(target);
  const position = where === 'into' ? siblings.length : siblings.indexOf(anchor) + Number(where === 'after');
  siblings.splice(position, 0, target);
  return undefined;
}
