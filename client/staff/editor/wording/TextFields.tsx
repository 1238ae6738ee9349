import { useAtomValue } from 'jotai';
import type { ReactNode } from 'react';
import { languageName } from '../../../authoring/names';
import { listPluralCategories, getPluralBase } from '../../../authoring/plurals';
import { listLanguages, type MarketSummary } from '../../../authoring/project';
import {
  addPluralForms,
  getFallback,
  listUntranslated,
  listFormKeys,
  getOverride,
  setWording,
  getWording,
} from '../../../authoring/wording';
import { Button } from '../parts/Button';
import { TextArea } from '../parts/Labelled';
import { baseAtom, edit, sourcesAtom } from '../state/draft';
import { marketsAtom } from '../state/view';

interface Props {
  textKey: string;
  /** Limits changes to one market. */
  market: MarketSummary | undefined;
  /** Called with the language of the box that is focused or typed in. */
  onWork?: (language: string) => void;
}

function TextField({
  textKey,
  market,
  language,
  label,
  onWork,
}: Props & { language: string; label: string }): ReactNode {
  const [sources, base, markets] = [
    useAtomValue(sourcesAtom),
    useAtomValue(baseAtom),
    useAtomValue(marketsAtom),
  ];
  const text = getWording(sources, textKey, language, market) ?? '';
  const fallback = getFallback(sources, language);
  const owners = markets.filter((one) => getOverride(sources, one, language, textKey) !== undefined);

  function change(typed: string | undefined): void {
    // In a language with a fallback, an emptied text is removed, so that the fallback shows.
    edit(
      setWording(sources, textKey, language, fallback && !typed ? undefined : typed, market),
      `${textKey} ${language}`,
    );
    onWork?.(language);
  }

  let hint: ReactNode;
  if (market && owners.includes(market))
    hint = (
      <>
        Only in {market.name}.{' '}
        <Button look="quiet" label="Use the shared text" onClick={() => change(undefined)} />
      </>
    );
  else if (!market && owners.length > 0)
    hint = owners
      .map((one) => `${one.name} has its own: “${getWording(sources, textKey, language, one)}”`)
      .join(' ');
  else if (
    !market &&
    getWording(base, textKey, language) === undefined &&
    listUntranslated(sources, textKey).includes(language)
  )
    hint = 'Not translated yet.';

  const canHaveForms =
    !market &&
    text.includes('{count}') &&
    !getPluralBase(textKey) &&
    listPluralCategories(language).length > 1;
  const tools = canHaveForms && (
    <Button
      look="quiet"
      label="Add plural forms"
      onClick={() => edit(addPluralForms(sources, textKey, language))}
    />
  );

  return (
    <TextArea
      label={label}
      hint={hint}
      tools={tools}
      lang={language}
      className={text === (getWording(base, textKey, language, market) ?? '') ? undefined : 'changed'}
      placeholder={fallback && getWording(sources, textKey, fallback, market)}
      value={text}
      onFocus={() => onWork?.(language)}
      onChange={({ target }) => change(target.value)}
      // Enter means "done" to most people; Shift+Enter makes a new line.
      onKeyDown={(event) =>
        event.key === 'Enter' && !event.shiftKey && !event.nativeEvent.isComposing && event.preventDefault()
      }
    />
  );
}

/** One text, in every language, side by side. */
export function TextFields(props: Props): ReactNode {
  const sources = useAtomValue(sourcesAtom);
  const languages = listLanguages(sources);
  const [first = ''] = languages;
  const placeholders = getWording(
    sources,
    listFormKeys(sources, props.textKey, first).at(-1) ?? '',
    first,
  )?.match(/\{\w+\}/g);
  return (
    <>
      <div className="languages">
        {languages.flatMap((language) =>
          listFormKeys(sources, props.textKey, language).map((key, _, keys) => {
            const form =
              keys.length > 1
                ? `, for ${key.endsWith('.other') ? 'other numbers' : key.split('.').at(-1)}`
                : '';
            return (
              <TextField
                key={language + key}
                {...props}
                textKey={key}
                language={language}
                label={languageName(language) + form}
              />
            );
          }),
        )}
      </div>
      {placeholders && <p className="hint">Keep {placeholders.join(' and ')}: the app fills that in.</p>}
    </>
  );
}
