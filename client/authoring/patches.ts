// The steps of a market's variant, and keeping them sound while the base changes under them.
import { asObject, type Json, type JsonObject } from '../../schemas/values';
import { moveItem, removeAndTidy, removeValue, setValue, type JsonPath } from './jsonEdits';
import { isWithin, buildOutline, listPatches } from './outline';
import { freeName, parseSource, textIn, valueAt } from './project';
import { applyPatch, flatten, placements, type OutlineItem, type Placement } from './variants';

export interface Spot {
  anchor: OutlineItem;
  where: Placement;
}

export const treeIn = (source: string, market?: string): OutlineItem[] =>
  buildOutline({ source }, 'source', market);
export const patchesIn = (source: string, market: string): JsonObject[] =>
  listPatches({ source }, 'source', market);
export const marketsIn = (source: string): string[] =>
  Object.keys(asObject(valueAt(parseSource(source), ['variants'])));

export const addPatch = (source: string, market: string, patch: JsonObject): string =>
  setValue(source, ['variants', market, patchesIn(source, market).length], patch);
export const dropPatch = (source: string, market: string, index: number): string =>
  removeAndTidy(source, ['variants', market, index]);

/** A variant can point only at a node with an id. */
export function withId(source: string, { path, node }: OutlineItem): [source: string, id: string] {
  const written = textIn(valueAt(parseSource(source), [...path, 'id']));
  if (written) return [source, written];
  // By its place, so that two drafts don't give one name to two nodes.
  const wanted = `${textIn(node.widget)}-${path.filter((step) => typeof step === 'number').join('-')}`;
  const id = freeName(wanted, (name) => new RegExp(`"id"\\s*:\\s*"${name}"`).test(source));
  return [setValue(source, [...path, 'id'], id), id];
}

/** Where something that stood by `anchor` can stand once that is gone. */
function findReplacingSpot(
  tree: OutlineItem[],
  anchor: OutlineItem,
  isGone: (item: OutlineItem) => boolean,
  moved?: Json,
): Spot | undefined {
  let item = anchor;
  while (item.parent && isGone(item.parent)) item = item.parent;
  const siblings = item.parent?.children ?? tree;
  const stays = (sibling: OutlineItem): boolean =>
    !isGone(sibling) && (moved === undefined || sibling.node.id !== moved);
  const before = siblings.slice(0, siblings.indexOf(item)).findLast(stays);
  const after = siblings.slice(siblings.indexOf(item)).find(stays);
  if (before) return { anchor: before, where: 'after' };
  return after ? { anchor: after, where: 'before' } : item.parent && { anchor: item.parent, where: 'into' };
}

/** Before the node at `path` is deleted: drops the steps that are about it, and anchors those beside it elsewhere. */
export function releasePatches(source: string, market: string, path: JsonPath): string {
  const isGone = (item: OutlineItem): boolean => isWithin(item.path, path);
  let text = source;
  for (const [index, patch] of [...patchesIn(source, market).entries()].toReversed()) {
    const tree = buildOutline({ text }, 'text', market, index);
    const goneWith = (id: Json | undefined): OutlineItem | undefined =>
      flatten(tree).find((item) => id !== undefined && item.node.id === id && isGone(item));
    const where = placements.find((key) => goneWith(patch[key]));
    const anchor = where && goneWith(patch[where]);
    const isAboutIt = !!goneWith(patch.change ?? patch.remove ?? patch.move);
    const spot = anchor && !isAboutIt && findReplacingSpot(tree, anchor, isGone, patch.move);
    if (where && spot) {
      const [named, id] = withId(text, spot.anchor);
      const step = ['variants', market, index];
      text = setValue(removeValue(named, [...step, where]), [...step, spot.where], id);
    } else if (where || isAboutIt) text = dropPatch(text, market, index);
  }
  return text;
}

function firstSenseless(source: string, market: string): number {
  const tree = treeIn(source);
  return patchesIn(source, market).findIndex((patch) => applyPatch(tree, patch, [])?.kind === 'unknown-id');
}

/** A move in the base can put a node inside one that a market removes, or inside the one that it moves there. */
export function mendPatches(source: string, market: string): string {
  if (firstSenseless(source, market) < 0) return source;
  const patches = patchesIn(source, market);
  // With the removals last, every other step still finds its nodes.
  let text = patches.reduceRight(
    (done, { remove }, index) =>
      remove ? moveItem(done, ['variants', market, index], ['variants', market, patches.length]) : done,
    source,
  );
  for (let index = firstSenseless(text, market); index >= 0; index = firstSenseless(text, market)) {
    // What a market has added is left for the checker to point at, unless there is nowhere to put it.
    if (patchesIn(text, market)[index]?.insert && treeIn(text).length > 0) break;
    text = dropPatch(text, market, index);
  }
  return text;
}
