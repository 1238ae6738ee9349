import { diffComm } from 'node-diff3';
import type { ChangeNote, Sources } from '../../../schemas/editor';
import { kindOfFile, nameOfFile } from '../../../schemas/files/folder';
import { nameOfItem, valueInWords } from '../../../schemas/sources/labels';
import { inWords, propertyName, shorten } from '../../../schemas/sources/names';
import { outlineOf } from '../../../schemas/sources/outline';
import { marketsOf, readValue } from '../../../schemas/sources/project';
import { flatten, type OutlineItem } from '../../../schemas/sources/variants';
import { asObject, type Json, type JsonObject } from '../../../schemas/values';

type Note = Omit<ChangeNote, 'subject'>;

const ownContent = ({ node: { id: _id, hidden: _hidden, ...rest } }: OutlineItem): string =>
  JSON.stringify(rest);
const wholeContent = (item: OutlineItem): string => flatten([item]).map(ownContent).join();

/** New item → the old one that it is. Most nodes have no id, so the surest evidence is tried first. */
function pairUp(before: OutlineItem[], after: OutlineItem[]): Map<OutlineItem, OutlineItem> {
  const pairs = new Map<OutlineItem, OutlineItem>();
  const free = new Set(flatten(before));
  const hasSameParent = (now: OutlineItem, old: OutlineItem): boolean =>
    now.parent ? pairs.get(now.parent) === old.parent && !!old.parent : !old.parent;
  const isUnnamed = (now: OutlineItem, old: OutlineItem): boolean =>
    (now.node.id === undefined || old.node.id === undefined) && now.node.widget === old.node.widget;
  const isSame = (now: OutlineItem, old: OutlineItem): boolean =>
    isUnnamed(now, old) && wholeContent(now) === wholeContent(old);
  const pair = (items: OutlineItem[], matches: (now: OutlineItem, old: OutlineItem) => boolean): void => {
    for (const now of items) {
      const old = pairs.has(now) ? undefined : [...free].find((candidate) => matches(now, candidate));
      if (old && free.delete(old)) pairs.set(now, old);
    }
  };

  pair(flatten(after), (now, old) => now.node.id !== undefined && now.node.id === old.node.id);
  for (let level = after; level.length > 0; level = level.flatMap(({ children }) => children)) {
    pair(level, (now, old) => hasSameParent(now, old) && isSame(now, old));
    pair(
      level,
      (now, old) => isSame(now, old) && !flatten(after).some((other) => other !== now && isSame(other, old)),
    );
    pair(level, (now, old) => hasSameParent(now, old) && isUnnamed(now, old));
  }
  return pairs;
}

function changedProperties(
  old: JsonObject,
  now: JsonObject,
  owner: string,
  [before, after]: [Sources, Sources],
): Note[] {
  const differs = (name: string): boolean => JSON.stringify(old[name]) !== JSON.stringify(now[name]);
  return Object.keys({ ...old, ...now })
    .filter((name) => name !== 'id' && differs(name))
    .map((name) => {
      if (name === 'hidden') return { what: `${now.hidden ? 'Hid' : 'Showed'} ${owner}` };
      const inFull = (value: Json | undefined): string =>
        typeof value === 'string' ? value : (JSON.stringify(value) ?? '');
      let [was, is] = [valueInWords(old[name], before), valueInWords(now[name], after)];
      // Plain words drop an expression's details, which may be all that changed.
      if (was === is || name === 'when') [was, is] = [inFull(old[name]), inFull(now[name])];
      const sides = { before: shorten(was, 300) || '(none)', after: shorten(is, 300) || '(none)' };
      return { what: `Changed “${propertyName(name)}” of ${owner}`, ...sides };
    });
}

function describeTrees(oldTree: OutlineItem[], newTree: OutlineItem[], sources: [Sources, Sources]): Note[] {
  const pairs = pairUp(oldTree, newTree);
  const kept = new Set(pairs.values());
  const [before, after] = sources;
  const placeOf = (item: OutlineItem): string => {
    const siblings = item.parent?.children ?? newTree;
    const [above, below] = [-1, 1].map((step) => siblings[siblings.indexOf(item) + step]);
    if (above) return ` below ${nameOfItem(above, after)}`;
    if (below) return ` above ${nameOfItem(below, after)}`;
    return item.parent ? ` into ${nameOfItem(item.parent, after)}` : '';
  };
  const hasMoved = (now: OutlineItem, old: OutlineItem): boolean => {
    if ((now.parent && pairs.get(now.parent)) !== old.parent) return true;
    const was = old.parent?.children ?? oldTree;
    const order = (now.parent?.children ?? newTree)
      .map((sibling) => was.indexOf(pairs.get(sibling) as OutlineItem))
      .filter((index) => index >= 0);
    const sorted = order.toSorted((a, b) => a - b);
    const inOrder = diffComm(sorted.map(String), order.map(String)).flatMap(({ common = [] }) => common);
    return !inOrder.includes(String(was.indexOf(old)));
  };

  const removals = flatten(oldTree)
    .filter((old) => !kept.has(old) && (!old.parent || kept.has(old.parent)))
    .map((old) => ({ what: `Removed ${nameOfItem(old, before)}` }));
  const others = flatten(newTree).flatMap((now) => {
    const old = pairs.get(now);
    if (!old)
      return now.parent && !pairs.has(now.parent)
        ? []
        : [{ what: `Added ${nameOfItem(now, after)}${placeOf(now)}` }];
    return [
      ...(hasMoved(now, old) ? [{ what: `Moved ${nameOfItem(now, after)}${placeOf(now)}` }] : []),
      ...changedProperties(old.node, now.node, nameOfItem(old, before), sources),
    ];
  });
  return [...removals, ...others];
}

/** Compares what each market sees, so that a change is named the same however it was written. */
export function describeScreen(file: string, before: Sources, after: Sources): ChangeNote[] {
  const noun = kindOfFile(file) === 'screen' ? 'screen' : 'shared part';
  const subject = inWords(nameOfFile(file));
  if (!before[file] || !after[file])
    return [{ subject, what: `${after[file] ? 'Added' : 'Removed'} this ${noun}` }];

  const markets = marketsOf(after);
  const seenIn = new Map<string, Set<string>>();
  for (const { id, name } of markets)
    for (const note of describeTrees(outlineOf(before, file, id), outlineOf(after, file, id), [
      before,
      after,
    ])) {
      const key = JSON.stringify(note);
      seenIn.set(key, (seenIn.get(key) ?? new Set<string>()).add(name));
    }
  const layout = [...seenIn].map(([key, names]) => ({
    ...(JSON.parse(key) as Note),
    ...(names.size < markets.length && { only: [...names].join(', ') }),
  }));
  const settingsIn = (sources: Sources): JsonObject => ({
    ...asObject(readValue(sources, file)),
    sections: null,
    variants: null,
  });
  const settings = changedProperties(settingsIn(before), settingsIn(after), `this ${noun}`, [before, after]);
  return [...layout, ...settings].map((note) => ({ subject, ...note }));
}
