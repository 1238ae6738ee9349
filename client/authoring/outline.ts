// A screen's tree as one market sees it, with where each node is written.
import type { Sources } from '../../schemas/messages/editor';
import { asList, asObject, type JsonObject } from '../../schemas/values';
import type { JsonPath } from './jsonEdits';
import { readValue } from './project';
import { applyPatch, toItems, type OutlineItem } from './variants';

export const isSamePath = (left: JsonPath, right: JsonPath): boolean => left.join() === right.join();
export const isWithin = (inner: JsonPath, outer: JsonPath): boolean =>
  outer.every((part, index) => part === inner[index]);
export const isInVariant = ({ path }: OutlineItem): boolean => path[0] === 'variants';

export const listPatches = (sources: Sources, file: string, market: string): JsonObject[] =>
  asList(readValue(sources, file, 'variants', market)).map(asObject);

/**
 * Without a market, the tree that all markets start from. `steps` applies only the market's first few patches.
 * A step that makes no sense is passed over.
 */
export function buildOutline(
  sources: Sources,
  file: string,
  market?: string,
  steps = Infinity,
): OutlineItem[] {
  const roots = toItems(readValue(sources, file, 'sections'), ['sections']);
  if (market)
    for (const [index, patch] of listPatches(sources, file, market).slice(0, steps).entries())
      applyPatch(roots, patch, ['variants', market, index]);
  return roots;
}
