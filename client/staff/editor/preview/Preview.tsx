import { getDefaultStore, useAtomValue } from 'jotai';
import { RotateCcw } from 'lucide';
import { useCallback, useEffect, useRef, useState, type ReactNode } from 'react';
import { previewPath } from '../../../../schemas/messages/editor';
import { nameOfFile } from '../../../../schemas/files/folder';
import { inWords, languageName } from '../../../authoring/names';
import { filesOfKind, listLanguages } from '../../../authoring/project';
import { formatQuery } from '../../../format/query';
import { randomId } from '../../../format/text';
import { Button } from '../parts/Button';
import { Select } from '../parts/Labelled';
import { Segments } from '../parts/Segments';
import { previewedAtom, sourcesAtom, statusAtom } from '../state/draft';
import { languageAtom, layoutFileAtom, look, marketsAtom, viewAtom } from '../state/view';
import { Frames, frameWindow, type Load } from './Frames';
import { mark, pathOfElement, nodeSelector, takeClicks } from './inFrame';

const store = getDefaultStore();

/** In Wording a click looks up the words; anywhere else it selects a node. */
function pick(clicked: Element): void {
  const element = clicked.matches('.unbroken') ? (clicked.parentElement ?? clicked) : clicked;
  const [view, file] = [store.get(viewAtom), store.get(layoutFileAtom)];
  const words = element.childElementCount < 3 ? element.textContent.trim() : '';
  if (view.panel === 'Wording' && words) return look({ query: words, spotlight: words });
  const selection = pathOfElement(element, file, store.get(previewedAtom)?.[file] ?? '');
  if (selection)
    look({
      panel: 'Layout',
      selection,
      spotlight: '',
      ...(selection[0] === 'variants' && { isForOneMarket: true }),
    });
}

function Choices(): ReactNode {
  const [view, sources, { screens }] = [
    useAtomValue(viewAtom),
    useAtomValue(sourcesAtom),
    useAtomValue(statusAtom),
  ];
  const [markets, language] = [useAtomValue(marketsAtom), useAtomValue(languageAtom)];
  const named = (name: string): [string, string] => [name, inWords(name)];
  const scenarios = screens.find(({ name }) => name === view.screen)?.scenarios ?? [];
  return (
    <div className="choices">
      <Select
        label="Screen"
        value={view.screen}
        options={filesOfKind(sources, 'screen').map(nameOfFile).toSorted().map(named)}
        onChange={(screen) => look({ screen })}
      />
      <Select
        label="Scenario"
        value={view.scenario}
        options={[['', 'Usual'], ...scenarios.map(named)]}
        onChange={(scenario) => look({ scenario })}
      />
      <Select
        label="Market"
        value={view.market}
        options={markets.map(({ id, name }) => [id, name])}
        onChange={(market) => look({ market, language: '' })}
      />
      <Select
        label="Language"
        value={language}
        options={listLanguages(sources).map((code) => [code, languageName(code)])}
        onChange={(code) => look({ language: code })}
      />
    </div>
  );
}

export function Preview(): ReactNode {
  const { panel, screen, market, scenario, selection, spotlight } = useAtomValue(viewAtom);
  const { screens, previewVersion } = useAtomValue(statusAtom);
  const [language, file, previewed] = [
    useAtomValue(languageAtom),
    useAtomValue(layoutFileAtom),
    useAtomValue(previewedAtom),
  ];
  const [isSelecting, setSelecting] = useState(true);
  const [borrower, setBorrower] = useState(randomId);
  const [load, setLoad] = useState<Load>();
  const [shown, setShown] = useState<{ frame: HTMLIFrameElement }>();
  const onPage = useCallback((frame: HTMLIFrameElement) => setShown({ frame }), []);
  const last = useRef({ address: '', previewVersion, followed: '' });

  const link = screens.find(({ name }) => name === screen)?.links.find((one) => one.market === market);
  const launch = formatQuery({
    token: `preview-${borrower}`,
    lang: language,
    scenario: scenario || 'default',
  });
  const address = link ? `${previewPath}${link.address}&${launch}` : '';

  useEffect(() => {
    const before = last.current;
    last.current = { address, previewVersion, followed: '' };
    if (
      before.followed === screen ||
      (before.address === address && before.previewVersion === previewVersion)
    )
      return;
    const scrollY = before.address === address ? (frameWindow(shown?.frame)?.scrollY ?? 0) : 0;
    setLoad((earlier) => ({ id: (earlier?.id ?? 0) + 1, address, scrollY }));
  }, [address, previewVersion, screen, shown]);

  // When a tap leads to another screen, the editor follows without loading it again.
  useEffect(() => {
    if (isSelecting || !shown) return undefined;
    let path = frameWindow(shown.frame)?.location.pathname;
    const timer = setInterval(() => {
      const here = frameWindow(shown.frame)?.location.pathname;
      const followed = here !== path && screens.find((one) => previewPath + one.path === here)?.name;
      path = here;
      if (followed) look({ screen: (last.current.followed = followed), scenario });
    }, 200);
    return () => clearInterval(timer);
  }, [isSelecting, shown, screens, scenario]);

  const selector =
    panel === 'Layout' && selection ? nodeSelector(file, previewed?.[file] ?? '', selection) : '';
  useEffect(() => {
    const page = frameWindow(shown?.frame);
    if (!page) return undefined;
    mark(page, { isSelecting, selector, words: spotlight });
    return isSelecting ? takeClicks(page, pick) : undefined;
  }, [shown, isSelecting, selector, spotlight]);

  return (
    <aside className="preview" aria-label="Phone preview">
      <Choices />
      {load?.address ? (
        <Frames load={load} onPage={onPage} />
      ) : (
        <p className="phone hint empty">This screen has no address of its own to preview.</p>
      )}
      <div className="line">
        <Segments
          label="A click in the preview"
          value={isSelecting ? 'select' : 'try'}
          options={[
            ['select', 'Select'],
            ['try', 'Try it'],
          ]}
          onChange={(mode) => setSelecting(mode === 'select')}
        />
        <span className="hint grow">Sample data, no real loans</span>
        <Button look="icon" icon={RotateCcw} label="Start again" onClick={() => setBorrower(randomId())} />
      </div>
    </aside>
  );
}
