import type { Written } from '../../schemas/files/shapes';
import {
  applyPatch,
  flatten,
  toItems,
  type OutlineItem,
  type PatchFault,
} from '../../client/authoring/variants';
import { asList, asText, isObject } from '../../schemas/values';
import { lineAndColumn, mergeKeepingPlaces, locate } from '../base/json/places';
import { suggest, type Report } from '../base/json/problems';

/** An item as a node again, each property still pointing at where it was written. */
function toWritten({ layers: [written = {}, ...sets], children: items }: OutlineItem): Written {
  let node = written;
  for (const set of sets) {
    node = mergeKeepingPlaces(node, set);
    for (const [key, value] of Object.entries(set)) if (value === null) delete node[key];
  }
  const [before, children] = [asList(node.children).filter(isObject), items.map(toWritten)];
  const isSame =
    before.length === children.length && before.every((child, index) => child === children[index]);
  return isSame ? node : mergeKeepingPlaces(node, { children });
}

function reportFault(fault: PatchFault, patch: Written, report: Report): void {
  if (fault.kind === 'shape') {
    const forms =
      '"change" with "set"; "remove"; or "move" or "insert" with one of "before", "after" and "into"';
    return report(locate(patch), 'bad-value', `A variant's step is one of: ${forms}.`);
  }
  const id = asText(patch[fault.key]);
  report(
    locate(patch, fault.key),
    'unknown-reference',
    `No node here has the id "${id}".${suggest(id, fault.known)}`,
  );
}

function checkIds(roots: OutlineItem[], report: Report): void {
  const seen = new Map<string, Written>();
  for (const { node, layers } of flatten(roots)) {
    const written = layers.findLast((layer) => 'id' in layer);
    if (typeof node.id !== 'string' || !written) continue;
    const first = seen.get(node.id);
    const line = first && lineAndColumn(locate(first, 'id')).line;
    if (line)
      report(locate(written, 'id'), 'duplicate-name', `The id "${node.id}" is also used on line ${line}.`);
    else seen.set(node.id, written);
  }
}

/** One market's sections. The base is left as it is. */
export function applyVariant(sections: Written[], patches: Written[], report: Report): Written[] {
  const roots = toItems(sections, []);
  checkIds(roots, report);
  if (patches.length === 0) return sections;
  for (const patch of patches) {
    const fault = applyPatch(roots, patch, []);
    if (fault) reportFault(fault, patch, report);
  }
  checkIds(roots, report);
  return roots.map(toWritten);
}
