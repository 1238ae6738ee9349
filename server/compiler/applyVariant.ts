import type { Patch } from '../../schemas/files/screen';
import type { Written } from '../../schemas/files/shapes';
import { isObject } from '../../schemas/values';
import { lineAndColumn, mergeKeepingPlaces, placeOf } from '../json/places';
import { suggest, type Report } from '../json/problems';

const childrenOf = (node: Written): Written[] =>
  Array.isArray(node.children) ? node.children.filter(isObject) : [];
const flatten = (nodes: Written[]): Written[] =>
  nodes.flatMap((node) => [node, ...flatten(childrenOf(node))]);

/** A copy of the tree in which `replacement` stands for the node with this id. */
function replaceNode(nodes: Written[], id: string, replacement: (node: Written) => Written[]): Written[] {
  return nodes.flatMap((node) => {
    if (node.id === id) return replacement(node);
    if (!flatten(childrenOf(node)).some((inner) => inner.id === id)) return [node];
    return [mergeKeepingPlaces(node, { children: replaceNode(childrenOf(node), id, replacement) })];
  });
}

function changeNode(node: Written, changes: Written): Written {
  const changed = mergeKeepingPlaces(node, changes);
  for (const [key, value] of Object.entries(changes)) if (value === null) delete changed[key];
  return changed;
}

function applyPatch(nodes: Written[], patch: Patch, report: Report): Written[] {
  const verbs = (['change', 'remove', 'move', 'insert'] as const).filter((key) => patch[key] !== undefined);
  const places = (['before', 'after', 'into'] as const).filter((key) => patch[key] !== undefined);
  const [verb, where] = [verbs[0], places[0]];
  const needsPlace = verb === 'move' || verb === 'insert';
  if (
    !verb ||
    verbs.length > 1 ||
    places.length !== (needsPlace ? 1 : 0) ||
    (verb === 'change') !== !!patch.set
  ) {
    const forms =
      '"change" with "set"; "remove"; or "move" or "insert" with one of "before", "after" and "into"';
    report(placeOf(patch), 'bad-value', `A variant's step is one of: ${forms}.`);
    return nodes;
  }

  function find(
    tree: Written[],
    key: Exclude<keyof Patch, 'set' | 'insert'>,
  ): (Written & { id: string }) | undefined {
    const id = patch[key] ?? '';
    const named = flatten(tree).filter(
      (node): node is Written & { id: string } => typeof node.id === 'string',
    );
    const found = named.find((node) => node.id === id);
    if (!found)
      report(
        placeOf(patch, key),
        'unknown-reference',
        `No node here has the id "${id}".${suggest(
          id,
          named.map((node) => node.id),
        )}`,
      );
    return found;
  }

  const target = verb === 'insert' ? undefined : find(nodes, verb);
  if (target && verb === 'change')
    return replaceNode(nodes, target.id, (node) => [changeNode(node, patch.set ?? {})]);
  const rest = target ? replaceNode(nodes, target.id, () => []) : nodes;
  const placed = target ?? patch.insert;
  if (!where || !placed) return rest;
  const anchor = find(rest, where);
  if (!anchor) return nodes;
  return replaceNode(rest, anchor.id, (node) => {
    if (where === 'into') return [mergeKeepingPlaces(node, { children: [...childrenOf(node), placed] })];
    return where === 'before' ? [placed, node] : [node, placed];
  });
}

function checkIds(nodes: Written[], report: Report): void {
  const seen = new Map<string, Written>();
  for (const node of flatten(nodes)) {
    if (typeof node.id !== 'string') continue;
    const first = seen.get(node.id);
    if (!first) seen.set(node.id, node);
    else
      report(
        placeOf(node, 'id'),
        'duplicate-name',
        `The id "${node.id}" is also used on line ${lineAndColumn(placeOf(first, 'id')).line}.`,
      );
  }
}

/** One market's sections. The base is left as it is. */
export function applyVariant(sections: Written[], patches: Patch[], report: Report): Written[] {
  checkIds(sections, report);
  const patched = patches.reduce((nodes, patch) => applyPatch(nodes, patch, report), sections);
  checkIds(patched, report);
  return patched;
}
