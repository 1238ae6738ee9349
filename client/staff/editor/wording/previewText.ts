import { getDefaultStore } from 'jotai';
import { listLanguages, type MarketSummary } from '../../../authoring/project';
import { getWording } from '../../../authoring/wording';
import { matches } from '../model/search';
import { sourcesAtom, statusAtom } from '../state/draft';
import { languageAtom, lookAtAny, marketAtom, marketsAtom } from '../state/view';

const store = getDefaultStore();

/** Turns the preview to a screen, a market and a language in which a text can be seen. */
export function previewText(key: string, language: string, only?: MarketSummary): void {
  const previewed = store.get(marketAtom);
  const market =
    only ?? [previewed, ...store.get(marketsAtom)].find((one) => one?.language === language) ?? previewed;
  const fixedParts = (getWording(store.get(sourcesAtom), key, language, market) ?? '').split(/\{\w+\}/);
  const spotlight = (fixedParts.toSorted((a, b) => b.length - a.length)[0] ?? '').trim();
  lookAtAny(store.get(statusAtom).usage[`text:${key}`], { market: market?.id ?? '', language, spotlight });
}

/** Previews a text in the language in which a search found it. */
export function previewMatch(key: string, query: string): void {
  const [sources, market] = [store.get(sourcesAtom), store.get(marketAtom)];
  const current = store.get(languageAtom);
  const isFoundIn = (language: string): boolean =>
    matches(getWording(sources, key, language, market) ?? '', query);
  const language = [current, ...listLanguages(sources)].find(isFoundIn) ?? current;
  previewText(key, language, language === current ? market : undefined);
}
