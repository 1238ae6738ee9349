import { useAtomValue } from 'jotai';
import { useEffect, useRef, type ReactNode } from 'react';
import { nameOfFile } from '../../../../schemas/files/folder';
import { documentLanguage, listUnchangedVersions } from '../../../authoring/changes/describeWording';
import { detectLineBreak } from '../../../authoring/jsonRows';
import { asFileName, documentTitle, languageName, listInWords } from '../../../authoring/names';
import { fileNamed, filesOfKind, freeName, listLanguages, readValue } from '../../../authoring/project';
import { editValueAt } from '../fields/form';
import { documentNames } from '../model/newThings';
import { Button } from '../parts/Button';
import { Select, Tick } from '../parts/Labelled';
import { UsedOn } from '../parts/UsedOn';
import { baseAtom, edit, sourcesAtom, statusAtom } from '../state/draft';
import { look, lookAtAny, viewAtom } from '../state/view';

export function DocumentsPanel(): ReactNode {
  const [sources, { usage }, view] = [
    useAtomValue(sourcesAtom),
    useAtomValue(statusAtom),
    useAtomValue(viewAtom),
  ];
  const files = filesOfKind(sources, 'document');
  const screensUsing = (path: string): string[] | undefined => usage[`document:${nameOfFile(path)}`];
  const file =
    files.find((path) => path === view.file) ??
    files.find((path) => screensUsing(path)?.includes(view.screen)) ??
    files[0] ??
    '';
  const [name = '', source = ''] = [nameOfFile(file).split('.')[0], sources[file]];
  const missing = listLanguages(sources).filter(
    (language) => !fileNamed(sources, 'document', `${name}.${language}`),
  );
  const open = (path: string): void =>
    lookAtAny(screensUsing(path), { file: path, line: 0, language: nameOfFile(path).split('.')[1] ?? '' });
  const base = useAtomValue(baseAtom);
  const behind = base[file] && base[file] !== source ? listUnchangedVersions(file, base, sources) : [];
  const box = useRef<HTMLTextAreaElement>(null);
  // A problem's Show gives a line.
  useEffect(() => {
    const lines = box.current?.value.split('\n', view.line) ?? [];
    const end = lines.join('\n').length;
    if (lines.length === 0) return;
    box.current?.setSelectionRange(end - (lines.at(-1)?.length ?? 0), end);
    box.current?.focus();
  }, [file, view.line]);

  function create(path: string, text: string): void {
    edit({ [path]: text });
    look({ file: path, line: 0 });
  }
  function createNew(): void {
    const title = prompt('What is the document called?')?.trim();
    const wanted = freeName(asFileName(title ?? '') || 'document', (taken) =>
      documentNames(sources).includes(taken),
    );
    if (title) create(`documents/${wanted}.${listLanguages(sources)[0]}.md`, `## ${title}\n`);
  }

  return (
    <div className="panel stack filled">
      <div className="line wrap bottom-aligned">
        <div className="grow">
          <Select
            label="Document"
            value={file}
            options={files.map((path) => [path, documentTitle(path)])}
            onChange={open}
          />
        </div>
        {file &&
          missing.map((language) => (
            <Button
              key={language}
              label={`Translate into ${languageName(language)}`}
              onClick={() => create(`documents/${name}.${language}.md`, source)}
            />
          ))}
        <Button label="New document" onClick={createNew} />
      </div>
      {file && (
        <>
          <div className="line wrap">
            <UsedOn screens={screensUsing(file)} />
            <Tick
              label="Still waits for legal review"
              checked={!!readValue(sources, 'app.json', 'documents', name, 'draft')}
              onChange={editValueAt('app.json', 'documents', name, 'draft')}
            />
          </div>
          <textarea
            ref={box}
            className="document"
            aria-label="Text of the document"
            value={source}
            onFocus={() => open(file)}
            onChange={({ target }) =>
              edit({ [file]: target.value.replaceAll('\n', detectLineBreak(source)) }, file)
            }
          />
          {behind.length > 0 && (
            <p className="notice warning line wrap">
              <span className="grow">
                You have not changed this document in {listInWords(behind.map(documentLanguage))}.
              </span>
              {behind.map((other) => (
                <Button
                  key={other}
                  label={`Open the ${documentLanguage(other)} one`}
                  onClick={() => open(other)}
                />
              ))}
            </p>
          )}
          <p className="hint">
            ## starts a heading, - a list item, and **stars** make bold. Keep what stands in {'{{ }}'}:
            company details fill it in.
          </p>
        </>
      )}
    </div>
  );
}
