import { useAtomValue } from 'jotai';
import { useEffect, useMemo, useState, type ReactNode } from 'react';
import type { Sources } from '../../../../schemas/messages/editor';
import { kindOfFile, nameOfFile } from '../../../../schemas/files/folder';
import { setValue } from '../../../authoring/jsonEdits';
import { documentTitle, inWords, propertyName, shorten } from '../../../authoring/names';
import { readValue, textIn } from '../../../authoring/project';
import { stripPluralForm } from '../../../authoring/wording';
import { search, type Hit } from '../model/search';
import { Button } from '../parts/Button';
import { TextArea } from '../parts/Labelled';
import { UsedOn } from '../parts/UsedOn';
import { editFile, sourcesAtom, statusAtom } from '../state/draft';
import { look, lookAtAny, viewAtom } from '../state/view';
import { previewMatch } from './previewText';
import { SheetTools } from './SheetTools';
import { TextCard } from './TextCard';

const perPage = 30;

/** Words that stand in a screen or in a market's details, the same in every language. */
function ValueCard({ file, path }: Extract<Hit, { kind: 'value' }>): ReactNode {
  const [sources, { usage }] = [useAtomValue(sourcesAtom), useAtomValue(statusAtom)];
  const [kind, name] = [kindOfFile(file), nameOfFile(file)];
  const screens = kind === 'screen' ? [name] : usage[`fragment:${name}`];
  const label = propertyName(String(path.findLast((part) => typeof part === 'string')));
  return (
    <article className="card stack" aria-label={`${name} ${path.join('.')}`}>
      {screens ? <UsedOn screens={screens} /> : <p className="hint">Details of {inWords(name)}</p>}
      <TextArea
        label={label}
        hint="The same in every language."
        value={textIn(readValue(sources, file, ...path))}
        onFocus={() => lookAtAny(screens, kind === 'market' ? { market: name, language: '' } : {})}
        onChange={({ target }) =>
          editFile(file, (source) => setValue(source, path, target.value), file + path.join())
        }
      />
    </article>
  );
}

function DocumentCard({ file, line }: Extract<Hit, { kind: 'document' }>): ReactNode {
  const [, language = ''] = nameOfFile(file).split('.');
  const screens = useAtomValue(statusAtom).usage[`document:${nameOfFile(file)}`];
  return (
    <article className="card stack" aria-label={file}>
      <UsedOn screens={screens} />
      <div className="line">
        <p className="grow">
          <strong>{documentTitle(file)}:</strong> {shorten(line, 200)}
        </p>
        <Button
          label="Edit the document"
          onClick={() => lookAtAny(screens, { panel: 'Documents', file, language })}
        />
      </div>
    </article>
  );
}

function Hits({ hits: found }: { hits: Hit[] }): ReactNode {
  const [count, setCount] = useState(perPage);
  const sources = useAtomValue(sourcesAtom);
  // A text's plural forms share one card.
  const whole = found.map((hit) =>
    hit.kind === 'text' ? { ...hit, key: stripPluralForm(sources, hit.key) } : hit,
  );
  const hits = [...new Map(whole.map((hit) => [JSON.stringify(hit), hit])).values()];
  return (
    <>
      {hits.slice(0, count).map((hit) => {
        if (hit.kind === 'text') return <TextCard key={hit.key} textKey={hit.key} />;
        return hit.kind === 'value' ? (
          <ValueCard key={hit.file + hit.path.join()} {...hit} />
        ) : (
          <DocumentCard key={hit.file} {...hit} />
        );
      })}
      {hits.length > count && (
        <Button label={`Show more of ${hits.length}`} onClick={() => setCount(count + perPage)} />
      )}
    </>
  );
}

/** Searches only when the query changes, so that a result stays listed while it is edited. */
function Results({ query, sources }: { query: string; sources: Sources }): ReactNode {
  // oxlint-disable-next-line react-hooks/exhaustive-deps -- see above
  const hits = useMemo(() => search(sources, query), [query]);
  useEffect(() => {
    const [best] = hits;
    const timer = setTimeout(() => best?.kind === 'text' && previewMatch(best.key, query), 400);
    return () => clearTimeout(timer);
  }, [hits, query]);
  return (
    <>
      <div className="line">
        <h2 className="grow">
          {hits.length === 1 ? '1 text matches' : `${hits.length} texts match`} “{shorten(query.trim())}”
        </h2>
        <Button look="quiet" label="Clear the search" onClick={() => look({ query: '', spotlight: '' })} />
      </div>
      {hits.length === 0 && (
        <p className="card">
          Try fewer words. Amounts, product names and some labels come from the lender’s own system, and can’t
          be changed here.
        </p>
      )}
      <Hits hits={hits} />
    </>
  );
}

export function WordingPanel(): ReactNode {
  const [{ query, screen }, sources, { usage }] = [
    useAtomValue(viewAtom),
    useAtomValue(sourcesAtom),
    useAtomValue(statusAtom),
  ];
  // The screen's own come first, and those that every screen has, such as the errors, last.
  const onScreen = Object.entries(usage)
    .filter(([name, screens]) => name.startsWith('text:') && screens.includes(screen))
    .toSorted(([, left], [, right]) => left.length - right.length)
    .map(([name]): Hit => ({ kind: 'text', key: name.slice('text:'.length) }));
  return (
    <div className="panel stack">
      {query.trim() ? (
        <Results query={query} sources={sources} />
      ) : (
        <>
          <SheetTools />
          <h2>Wording of “{inWords(screen)}”</h2>
          <p className="hint">
            Search for any text above, or click it in the preview. Borrowers see nothing until you publish.
          </p>
          <Hits key={screen} hits={onScreen} />
        </>
      )}
    </div>
  );
}
