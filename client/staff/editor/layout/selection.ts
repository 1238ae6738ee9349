// The open outline, its selected item, and what can be done to that.
import { atom, getDefaultStore } from 'jotai';
import { dropLeftovers } from '../../../authoring/changes/leftovers';
import { withValue, type JsonPath } from '../../../authoring/jsonEdits';
import { addNode, moveNode, removeNode, setInMarket, type Edited } from '../../../authoring/layoutEdits';
import { isSamePath, buildOutline } from '../../../authoring/outline';
import { addedPrefix } from '../../../authoring/pairNodes';
import type { Spot } from '../../../authoring/patches';
import { changesBetween, parseSource } from '../../../authoring/project';
import { flatten, type OutlineItem } from '../../../authoring/variants';
import { asObject, type Json, type JsonObject } from '../../../../schemas/values';
import { randomId } from '../../../format/text';
import { baseAtom, edit, editFile, sourcesAtom } from '../state/draft';
import { layoutFileAtom, layoutMarketAtom, look, viewAtom } from '../state/view';
import { findWidget } from '../state/vocabulary';

const store = getDefaultStore();

export const outlineAtom = atom((get) =>
  buildOutline(get(sourcesAtom), get(layoutFileAtom), get(layoutMarketAtom)?.id),
);
export const selectedAtom = atom((get) => {
  const { selection = [] } = get(viewAtom);
  return flatten(get(outlineAtom)).find(({ path }) => isSamePath(path, selection));
});

export const holdsChildren = ({ node, children }: OutlineItem): boolean =>
  children.length > 0 || !!findWidget(node.widget)?.container;
export const getSiblings = (item: OutlineItem): OutlineItem[] =>
  item.parent?.children ?? store.get(outlineAtom);

function change(work: (source: string, market: string | undefined) => Edited): void {
  const file = store.get(layoutFileAtom);
  const { source, path } = work(store.get(sourcesAtom)[file] ?? '', store.get(layoutMarketAtom)?.id);
  edit({ [file]: source });
  look({ selection: path });
}

export const move = (item: OutlineItem, spot: Spot): void =>
  change((source, market) => moveNode(source, item, spot, market));

export function remove(item: OutlineItem): void {
  const [file, sources] = [store.get(layoutFileAtom), store.get(sourcesAtom)];
  const without = {
    ...sources,
    [file]: removeNode(sources[file] ?? '', item, store.get(layoutMarketAtom)?.id),
  };
  edit(changesBetween(sources, dropLeftovers(store.get(baseAtom), sources, without, file)));
  look({ selection: undefined });
}

const groups = [
  'box',
  'wide',
  'modal',
  'fold',
  'feed',
  'step',
  'page',
  'bar',
  'hero',
  'card',
  'row',
  'grid',
  'list',
  'listCard',
];

/** Inside the selected group, below any other selected item, and else at the end of the page's body. */
export function spotForNew(): Spot | undefined {
  const [outline, selected] = [store.get(outlineAtom), store.get(selectedAtom)];
  const anchor =
    selected ?? outline.find(({ node }) => node.look === 'page' || node.widget === 'page') ?? outline.at(-1);
  const isGroup = groups.some((widget) => widget === anchor?.node.widget);
  return anchor && { anchor, where: isGroup ? 'into' : 'after' };
}

export function add(make: (source: string) => { node: JsonObject; source: string }): void {
  change((before, market) => {
    const { node, source } = make(before);
    return addNode(source, { id: addedPrefix + randomId().slice(0, 6), ...node }, spotForNew(), market);
  });
}

/** `path` starts with the property's name. */
export function setInside(item: OutlineItem, path: JsonPath, value: Json | undefined): void {
  const market = store.get(layoutMarketAtom)?.id;
  const name = String(path[0]);
  // A variant replaces a whole property, so the change is made to a copy of it.
  const whole = (): Json | undefined =>
    asObject(parseSource(withValue(JSON.stringify(item.node), path, value)))[name];
  editFile(
    store.get(layoutFileAtom),
    (source) =>
      market
        ? setInMarket(source, item, name, whole(), market)
        : withValue(source, [...item.path, ...path], value),
    name === 'hidden' ? '' : [...item.path, ...path].join(),
  );
}
