import { useAtomValue } from 'jotai';
import { useContext, useRef, useState, type ReactNode } from 'react';
import { valueInWords } from '../../../authoring/labels';
import { textIn } from '../../../authoring/project';
import { addText, keysUsedIn } from '../../../authoring/wording';
import { withPlaceholders } from '../model/typedWords';
import { Button } from '../parts/Button';
import { TextArea } from '../parts/Labelled';
import { asOneStep, edit, sourcesAtom, statusAtom } from '../state/draft';
import { TextFields } from '../wording/TextFields';
import { dataOptions, isExpression, ScreenFormContext, type FieldProps } from './form';

interface InsertProps {
  label: string;
  options: [value: string, name: string][];
  onPick: (expression: string) => void;
}

export function InsertData({ label, options, onPick }: InsertProps): ReactNode {
  if (options.length === 0) return null;
  return (
    <select
      className="quiet"
      aria-label={`Insert data into ${label}`}
      value=""
      onChange={({ target }) => onPick(target.value)}
    >
      <option value="">Insert data</option>
      {options.map(([option, name]) => (
        <option key={option} value={option}>
          {name}
        </option>
      ))}
    </select>
  );
}

/** Words typed here, data from the lender, or a text that each language has its own version of. */
export function TextField({ label, schema, value, isRequired, onChange }: FieldProps): ReactNode {
  const [sources, { usage }, form] = [
    useAtomValue(sourcesAtom),
    useAtomValue(statusAtom),
    useContext(ScreenFormContext),
  ];
  const box = useRef<HTMLTextAreaElement>(null);
  const [showsSource, setShowsSource] = useState(false);
  const text = typeof value === 'number' ? String(value) : textIn(value);
  const keys = form ? keysUsedIn(text) : [];
  const translatable = withPlaceholders(text);
  const options = form ? dataOptions(form.names, schema) : [];

  /** Inserts at the cursor, after a space. In a field that is not for words, it replaces the value. */
  function insert(data: string): void {
    const { selectionStart = text.length, selectionEnd = text.length } = box.current ?? {};
    const isWhole = schema.type !== 'string' || !!schema.format || /^(New \w+|\{\{[^{]*\}\})$/.test(text);
    const before = text.slice(0, selectionStart).replace(/[A-Za-z\d}]$/, '$& ');
    onChange(isWhole ? data : before + data + text.slice(selectionEnd));
  }

  function translate(group: string): void {
    const { key, changes } = addText(sources, group, translatable.words);
    asOneStep(() => {
      edit(changes);
      onChange(translatable.toExpression(key));
    });
  }

  const tools = form && (
    <>
      {translatable.hasWords && keys.length === 0 && !schema.format && (
        <Button look="quiet" label="Translate" onClick={() => translate(form.group)} />
      )}
      <InsertData label={label} options={options} onPick={insert} />
    </>
  );
  const hint =
    isExpression(text) && keys.length === 0 ? `Shows ${valueInWords(text, sources)}` : schema.description;
  const typed = (
    <TextArea
      label={label}
      hint={hint}
      tools={tools}
      ref={box}
      value={text}
      onFocus={() => setShowsSource(true)}
      onChange={({ target }) => onChange(target.value || (isRequired || !form ? '' : undefined))}
      onBlur={() => setShowsSource(keys.length > 0)}
    />
  );

  return (
    <div className="stack">
      {(keys.length === 0 || showsSource) && typed}
      {keys.map((key) => (
        <fieldset key={key} className="stack">
          <legend>{label}</legend>
          <TextFields textKey={key} market={form?.market} />
          <p className="hint">
            {(usage[`text:${key}`]?.length ?? 0) > 1 &&
              `${usage[`text:${key}`]?.length} screens share this text. `}
            {!showsSource && (
              <Button look="quiet" label="Show something else here" onClick={() => setShowsSource(true)} />
            )}
          </p>
        </fieldset>
      ))}
    </div>
  );
}
