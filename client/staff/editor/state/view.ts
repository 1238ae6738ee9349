// What the editor is looking at.
import { atom, getDefaultStore } from 'jotai';
import { nameOfFile } from '../../../../schemas/files/folder';
import type { JsonPath } from '../../../authoring/jsonEdits';
import { fileNamed, filesOfKind, listMarkets, type MarketSummary } from '../../../authoring/project';
import { keepWordsAsTexts, sourcesAtom } from './draft';

const store = getDefaultStore();
const storageKey = 'layar-editor-view';

export type PanelName = 'Wording' | 'Layout' | 'Images' | 'Theme' | 'Company' | 'Documents' | 'JSON';

export interface View {
  panel: PanelName;
  screen: string;
  market: string;
  /** Empty for the market's own. */
  language: string;
  scenario: string;
  /** Whether layout and colour changes are for the previewed market alone. */
  isForOneMarket: boolean;
  /** The shared part whose outline is open in place of the screen's. */
  fragment: string;
  selection: JsonPath | undefined;
  /** What the Documents or JSON panel has open, and the line to show there. */
  file: string;
  line: number;
  query: string;
  /** Words for the preview to scroll to. */
  spotlight: string;
}

const first: View = {
  panel: 'Wording',
  screen: '',
  market: '',
  language: '',
  scenario: '',
  isForOneMarket: false,
  fragment: '',
  selection: undefined,
  file: '',
  line: 0,
  query: '',
  spotlight: '',
};

const chosenAtom = atom<View>({
  ...first,
  ...(JSON.parse(sessionStorage.getItem(storageKey) ?? '{}') as object),
});
export const marketsAtom = atom((get) => listMarkets(get(sourcesAtom)));

/** The chosen view. A screen or market that an undo or a restore has removed is replaced by a default. */
export const viewAtom = atom((get): View => {
  const [view, sources, markets] = [get(chosenAtom), get(sourcesAtom), get(marketsAtom)];
  const screens = filesOfKind(sources, 'screen');
  const someScreen = screens.find((file) => file.startsWith('loans/loan-')) ?? screens[0] ?? '';
  return {
    ...view,
    screen: fileNamed(sources, 'screen', view.screen) ? view.screen : nameOfFile(someScreen),
    fragment: fileNamed(sources, 'fragment', view.fragment) ? view.fragment : '',
    market: (markets.find(({ id }) => id === view.market) ?? markets[0])?.id ?? '',
  };
});

export const marketAtom = atom((get) => get(marketsAtom).find(({ id }) => id === get(viewAtom).market));
export const languageAtom = atom((get) => get(viewAtom).language || (get(marketAtom)?.language ?? ''));

/** The file whose outline is open. */
export const layoutFileAtom = atom((get) => {
  const [{ screen, fragment }, sources] = [get(viewAtom), get(sourcesAtom)];
  return fileNamed(sources, 'fragment', fragment) ?? fileNamed(sources, 'screen', screen) ?? '';
});

/** The market that layout changes are limited to. A shared part has no variants. */
export const layoutMarketAtom = atom((get): MarketSummary | undefined => {
  const { isForOneMarket, fragment } = get(viewAtom);
  return isForOneMarket && !fragment ? get(marketAtom) : undefined;
});

export function look(changes: Partial<View>): void {
  const before = store.get(viewAtom);
  if (changes.panel === 'Wording' && before.panel !== 'Wording') keepWordsAsTexts();
  const isElsewhere = (changes.screen ?? before.screen) !== before.screen;
  const view = {
    ...before,
    ...(isElsewhere && { fragment: '', selection: undefined, scenario: '', file: '' }),
    ...changes,
  };
  store.set(chosenAtom, view);
  sessionStorage.setItem(storageKey, JSON.stringify(view));
}

/** Previews one of these screens, staying on the present one if it is among them. */
export function lookAtAny(screens: string[] = [], changes: Partial<View> = {}): void {
  const { screen } = store.get(viewAtom);
  look({ screen: screens.includes(screen) ? screen : (screens[0] ?? screen), ...changes });
}
