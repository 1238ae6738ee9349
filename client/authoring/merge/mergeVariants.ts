// Prepares the markets' steps for a merge by what they mean, and tidies them afterwards.
import { insertItem, removeAndTidy, setValue } from '../jsonEdits';
import { buildOutline } from '../outline';
import { dropPatch, marketsIn, mendPatches, patchesIn, treeIn } from '../patches';
import { parseSource, textIn, valueAt } from '../project';
import { flatten, placements } from '../variants';
import { asObject, type JsonObject } from '../../../schemas/values';
import { getStepKey } from './members';
import type { OnClash } from './mergeJson';

export type Versions<Value> = [base: Value, mine: Value, theirs: Value];

export const getTargetId = ({ change, remove, move, insert }: JsonObject): string =>
  textIn(change ?? remove ?? move ?? asObject(insert).id);

/** Gives a node another id, in the steps that name it too. */
export function renameInSteps(source: string, from: string, to: string): string {
  let text = source;
  for (const market of marketsIn(source))
    patchesIn(source, market).forEach((patch, index) => {
      for (const key of ['change', 'remove', 'move', ...placements])
        if (patch[key] === from) text = setValue(text, ['variants', market, index, key], to);
    });
  return text;
}

/** The ids of all the nodes that a market's steps can name. */
function idsIn(source: string, market: string): Set<string> {
  const steps = patchesIn(source, market).map((_, index) => index + 1);
  const items = [0, ...steps].flatMap((count) => flatten(buildOutline({ source }, 'source', market, count)));
  return new Set(items.map(({ node }) => textIn(node.id)));
}

/**
 * Gives each version every market, and an empty `change` for each node that another version changes, so that they
 * merge property by property. A step that went with its node is put back: it goes again if the node does.
 */
export function alignSteps(versions: Versions<string>): Versions<string> {
  const markets = [...new Set(versions.flatMap(marketsIn))];
  return versions.map((source) => {
    let text = source;
    for (const market of markets) {
      if (!marketsIn(text).includes(market)) text = setValue(text, ['variants', market], []);
      const ids = idsIn(text, market);
      versions.forEach((other, side) =>
        patchesIn(other, market).forEach((patch, index) => {
          const own = patchesIn(text, market);
          if (!getStepKey(patch) || own.some((one) => getStepKey(one) === getStepKey(patch))) return;
          const wentWithNode = side === 0 && !ids.has(getTargetId(patch));
          const filler = wentWithNode ? patch : patch.change && { change: patch.change, set: {} };
          if (filler)
            text = insertItem(
              text,
              ['variants', market, side === 0 ? Math.min(index, own.length) : own.length],
              filler,
            );
        }),
      );
    }
    return text;
  }) as Versions<string>;
}

/** The steps that one side has added or changed. */
export function newSteps(base: string, side: string, market: string): JsonObject[] {
  const old = new Set(patchesIn(base, market).map((patch) => JSON.stringify(patch)));
  return patchesIn(side, market).filter((patch) => !old.has(JSON.stringify(patch)));
}

/** Whether a step is about one of these nodes, or puts something into one. */
export const touches = (patch: JsonObject, ids: string[]): boolean =>
  ids.includes(getTargetId(patch)) || ids.includes(textIn(patch.into));

/** Where one side takes a node out of a market, and the other has changed it there, one of them must give way. */
export function settleMarketRemovals(merged: string, versions: Versions<string>, onClash: OnClash): string {
  const [base, mine, theirs] = versions;
  let text = merged;
  for (const market of marketsIn(merged)) {
    for (const [remover, other] of [
      [mine, theirs],
      [theirs, mine],
    ] as const) {
      for (const { remove } of newSteps(base, remover, market)) {
        const item = flatten(treeIn(other, market)).find(({ node }) => remove && node.id === remove);
        const ids = flatten(item ? [item] : []).flatMap(({ node }) => textIn(node.id) || []);
        const lost = newSteps(base, other, market).filter((patch) => !patch.remove && touches(patch, ids));
        if (lost.length === 0) continue;
        const kept = JSON.stringify(lost);
        const place = `variants.${market}.${textIn(remove)}`;
        const isKept =
          remover === mine
            ? onClash(place, undefined, kept) === 'theirs'
            : onClash(place, kept, undefined) === 'mine';
        const index = patchesIn(text, market).findIndex((patch) => patch.remove === remove);
        if (isKept && index >= 0) text = dropPatch(text, market, index);
      }
    }
  }
  return text;
}

/** Takes out what `alignSteps` put in, and puts the steps in an order in which each finds its nodes. */
export function tidySteps(merged: string): string {
  let text = merged;
  for (const market of marketsIn(merged)) {
    for (const [index, { set }] of [...patchesIn(text, market).entries()].toReversed())
      if (set && Object.keys(set).length === 0) text = dropPatch(text, market, index);
    text = mendPatches(text, market);
    const steps = valueAt(parseSource(text), ['variants', market]);
    if (Array.isArray(steps) && steps.length === 0) text = removeAndTidy(text, ['variants', market]);
  }
  return text;
}
