import { useAtomValue } from 'jotai';
import { useState, type ReactNode } from 'react';
import { changesBetween, listLanguages, withChanges, type MarketSummary } from '../../../authoring/project';
import { getOverride, setWording, getWording } from '../../../authoring/wording';
import { Button } from '../parts/Button';
import { AppliesTo } from '../parts/Segments';
import { UsedOn } from '../parts/UsedOn';
import { baseAtom, edit, sourcesAtom, statusAtom } from '../state/draft';
import { marketAtom, marketsAtom } from '../state/view';
import { previewText } from './previewText';
import { TextFields } from './TextFields';

export function TextCard({ textKey }: { textKey: string }): ReactNode {
  const [sources, base, markets] = [
    useAtomValue(sourcesAtom),
    useAtomValue(baseAtom),
    useAtomValue(marketsAtom),
  ];
  const [previewed, screens] = [useAtomValue(marketAtom), useAtomValue(statusAtom).usage[`text:${textKey}`]];
  const languages = listLanguages(sources);
  const hasOwn = (one: MarketSummary): boolean =>
    languages.some((language) => getOverride(sources, one, language, textKey) !== undefined);
  const [marketId, setMarketId] = useState(() => (previewed && hasOwn(previewed) ? previewed.id : ''));
  const market = markets.find(({ id }) => id === marketId);
  const changedForAll = languages.filter(
    (language) => getWording(sources, textKey, language) !== getWording(base, textKey, language),
  );

  function choose(id: string): void {
    setMarketId(id);
    const chosen = markets.find((one) => one.id === id);
    if (chosen) previewText(textKey, chosen.language, chosen);
  }

  function limitTo(chosen: MarketSummary): void {
    let moved = sources;
    for (const language of changedForAll) {
      moved = withChanges(moved, setWording(moved, textKey, language, getWording(base, textKey, language)));
      moved = withChanges(
        moved,
        setWording(moved, textKey, language, getWording(sources, textKey, language, chosen), chosen),
      );
    }
    edit(changesBetween(sources, moved));
  }

  return (
    <article className="card stack" aria-label={textKey}>
      <div className="line wrap">
        <UsedOn screens={screens} />
        <AppliesTo value={marketId} onChange={choose} />
      </div>
      {market && changedForAll.length > 0 && (
        <p className="notice warning line">
          <span className="grow">You have changed this text for all markets.</span>
          <Button label={`Make that change in ${market.name} only`} onClick={() => limitTo(market)} />
        </p>
      )}
      <TextFields
        textKey={textKey}
        market={market}
        onWork={(language) => previewText(textKey, language, market)}
      />
    </article>
  );
}
