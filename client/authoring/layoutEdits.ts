// Changes to a screen's tree: to the base for all markets, or as steps of one market's variant.
import { asObject, type Json, type JsonObject } from '../../schemas/values';
import {
  insertItem,
  moveItem,
  pathAfterRemoving,
  removeValue,
  setValue,
  withValue,
  type JsonPath,
} from './jsonEdits';
import { isInVariant, buildOutline } from './outline';
import {
  addPatch,
  dropPatch,
  marketsIn,
  mendPatches,
  patchesIn,
  releasePatches,
  treeIn,
  withId,
  type Spot,
} from './patches';
import { flatten, type OutlineItem } from './variants';

/** The file's new text, and where the node concerned is then written. */
export interface Edited {
  source: string;
  path: JsonPath;
}

function withAnchor(source: string, { anchor, where }: Spot): [source: string, place: JsonObject] {
  const [named, id] = withId(source, anchor);
  return [named, { [where]: id }];
}

/** Gives a node another value in one market. Undefined removes the property. */
export function setInMarket(
  source: string,
  item: OutlineItem,
  name: string,
  value: Json | undefined,
  market: string,
): string {
  const lastChange = (text: string, id: Json | undefined): number =>
    patchesIn(text, market).findLastIndex(({ change }) => change !== undefined && change === id);
  if (isInVariant(item) && lastChange(source, item.node.id) < 0)
    return withValue(source, [...item.path, name], value);

  const [named, id] = withId(source, item);
  const index = lastChange(named, id);
  const without = buildOutline({ named }, 'named', market, index < 0 ? Infinity : index);
  const inherited = flatten(without).find(({ node }) => node.id === id)?.node[name];
  const isInherited = JSON.stringify(inherited) === JSON.stringify(value);
  if (index < 0)
    return isInherited ? source : addPatch(named, market, { change: id, set: { [name]: value ?? null } });

  const path = ['variants', market, index, 'set', name];
  if (!isInherited) return setValue(named, path, value ?? null);
  const hasOthers = Object.keys(asObject(patchesIn(named, market)[index]?.set)).some((key) => key !== name);
  return hasOthers ? removeValue(named, path) : dropPatch(named, market, index);
}

function pathOfSpot({ anchor, where }: Spot): JsonPath {
  const { path, children } = anchor;
  return where === 'into'
    ? [...path, 'children', children.length]
    : path.with(-1, Number(path.at(-1)) + Number(where === 'after'));
}

/** Without a spot, as on an empty screen, it goes into the base. */
export function addNode(source: string, node: JsonObject, spot: Spot | undefined, market?: string): Edited {
  if (!spot || !market) {
    const path = spot ? pathOfSpot(spot) : ['sections', treeIn(source).length];
    return { source: insertItem(source, path, node), path };
  }
  const [named, place] = withAnchor(source, spot);
  const path = ['variants', market, patchesIn(named, market).length, 'insert'];
  return { source: addPatch(named, market, { insert: node, ...place }), path };
}

export function moveNode(source: string, item: OutlineItem, spot: Spot, market?: string): Edited {
  if (!market) {
    const to = pathOfSpot(spot);
    return {
      source: marketsIn(source).reduce(
        (text, one) => mendPatches(text, one),
        // With an id it is known again by a merge, and by the list of changes.
        moveItem(withId(source, item)[0], item.path, to),
      ),
      path: pathAfterRemoving(to, item.path),
    };
  }
  const [named, id] = withId(source, item);
  const [anchored, place] = withAnchor(named, spot);
  // Several moves of a node make one step, which is dropped if the node ends where it began.
  const patches = patchesIn(anchored, market);
  const earlier = patches.at(-1)?.move === id ? dropPatch(anchored, market, patches.length - 1) : anchored;
  const moved = addPatch(earlier, market, { move: id, ...place });
  const toShape = (text: string): string =>
    JSON.stringify(flatten(treeIn(text, market)).map(({ path, parent }) => [path, parent?.path]));
  return { source: toShape(moved) === toShape(earlier) ? earlier : moved, path: item.path };
}

export function removeNode(source: string, item: OutlineItem, market?: string): string {
  if (market && !isInVariant(item)) {
    const [named, id] = withId(source, item);
    return addPatch(named, market, { remove: id });
  }
  const { path } = item;
  const markets = market ? [market] : marketsIn(source);
  const released = markets.reduce((text, one) => releasePatches(text, one, path), source);
  const removed =
    market && path.at(-1) === 'insert'
      ? dropPatch(released, market, Number(path[2]))
      : removeValue(released, path);
  return markets.reduce((text, one) => mendPatches(text, one), removed);
}
