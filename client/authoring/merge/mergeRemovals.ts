// Removals are merged last, and apply only to nodes that the other side has not changed.
import type { Side } from '../../../schemas/messages/editor';
import { nodeAt, removeValue } from '../jsonEdits';
import { removeNode } from '../layoutEdits';
import { isInVariant } from '../outline';
import { marketsIn, treeIn } from '../patches';
import { parseSource, textIn, valueAt } from '../project';
import { flatten, type OutlineItem } from '../variants';
import { asObject, type Json } from '../../../schemas/values';
import { describeNode, type Version } from './matchNodes';
import type { OnClash } from './mergeJson';
import { newSteps, touches, type Versions } from './mergeVariants';
import { joinNodes, rootKey, type NodeEntry, type NodeTable } from './nodeTable';

function toCanonical(entry: NodeEntry | undefined): string {
  const { id: _id, children: _children, ...properties } = asObject(parseSource(entry?.text));
  return JSON.stringify([properties, entry?.parent]);
}

/** The nodes to take out: those that one side has removed, unless the other has changed them and is chosen. */
export function settleRemovals(merged: NodeTable, versions: Versions<Version>, onClash: OnClash): string[] {
  const [base, mine, theirs] = versions;
  const within = (key: string): string[] => [
    key,
    ...[...(merged.get(key)?.children.keys() ?? [])].flatMap(within),
  ];
  function isChanged(key: string, { table, source }: Version): boolean {
    const keys = within(key).filter((inner) => table.has(inner));
    const ids = keys.flatMap((inner) => textIn(valueAt(parseSource(table.get(inner)?.text), ['id'])) || []);
    const steps = marketsIn(source).flatMap((market) => newSteps(base.source, source, market));
    return (
      keys.some((inner) => toCanonical(table.get(inner)) !== toCanonical(base.table.get(inner))) ||
      steps.some((step) => !step.remove && touches(step, ids))
    );
  }
  function visit(key: string, keptBy?: Side): string[] {
    const isGoneFrom = ({ table }: Version): boolean => base.table.has(key) && !table.has(key);
    const inner = (side?: Side): string[] =>
      [...(merged.get(key)?.children.keys() ?? [])].flatMap((child) => visit(child, side));
    if (isGoneFrom(mine) && isGoneFrom(theirs)) return [key];
    if (!isGoneFrom(mine) && !isGoneFrom(theirs)) return inner();
    const [side, keeper] = isGoneFrom(mine) ? (['theirs', theirs] as const) : (['mine', mine] as const);
    if (keptBy === side) return inner(side);
    if (!isChanged(key, keeper)) return [key];
    const kept = joinNodes(keeper.table, key);
    const label = describeNode(key, versions);
    const choice = side === 'mine' ? onClash(label, kept, undefined) : onClash(label, undefined, kept);
    return choice === side ? inner(side) : [key];
  }
  return visit(rootKey);
}

/** The last first, so that the paths of the others stay true. */
export function removeAll(source: string, table: NodeTable, keys: string[]): string {
  const inOrder = (key: string): string[] =>
    [...(table.get(key)?.children.keys() ?? [])].flatMap((child) => [child, ...inOrder(child)]);
  const all = inOrder(rootKey);
  return keys.reduceRight((text, key) => {
    const item = flatten(treeIn(text))[all.indexOf(key)] as OutlineItem;
    const rest = removeNode(text, item);
    // The parent may have become a widget that takes no children, and had its list only to hold these.
    const parent = table.get(table.get(key)?.parent ?? rootKey)?.text ?? '';
    const isListSpare = item.parent?.children.length === 1 && !nodeAt(parent, ['children']);
    return isListSpare ? removeValue(rest, item.path.slice(0, -1)) : rest;
  }, source);
}

/** The same for the nodes that a market had added. */
export function removeInserted(
  merged: string,
  [base, mine, theirs]: Versions<string>,
  onClash: OnClash,
): string {
  let text = merged;
  for (const market of marketsIn(base)) {
    const find = (source: string, id: Json | undefined): OutlineItem | undefined =>
      flatten(treeIn(source, market)).find(({ node }) => node.id === id);
    for (const {
      node: { id },
      path,
    } of flatten(treeIn(base, market)).filter(isInVariant)) {
      const isInserted = (source: string): boolean =>
        JSON.stringify(valueAt(parseSource(source), ['variants', market]) ?? '').includes(
          `"id":${JSON.stringify(id)}`,
        );
      const item = find(text, id);
      if (!id || path.at(-1) !== 'insert' || !item || (isInserted(mine) && isInserted(theirs))) continue;
      const [side, keeper] = isInserted(mine) ? (['mine', mine] as const) : (['theirs', theirs] as const);
      const steps = newSteps(base, keeper, market).filter((step) => touches(step, [textIn(id)]));
      const sides = side === 'mine' ? [JSON.stringify(steps), undefined] : [undefined, JSON.stringify(steps)];
      if (steps.length === 0 || onClash(`variants.${market}.${textIn(id)}`, sides[0], sides[1]) !== side)
        text = removeNode(text, item, market);
    }
  }
  return text;
}
