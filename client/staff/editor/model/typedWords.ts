// Words that staff type into a screen, and the texts that they become.
import type { SourceChanges, Sources } from '../../../../schemas/messages/editor';
import { nameOfFile } from '../../../../schemas/files/folder';
import type { Json } from '../../../../schemas/values';
import { setValue, type JsonPath } from '../../../authoring/jsonEdits';
import { holes } from '../../../authoring/labels';
import {
  changesBetween,
  filesOfKind,
  freeName,
  listLeaves,
  parseSource,
  valueAt,
  withChanges,
} from '../../../authoring/project';
import { addText } from '../../../authoring/wording';

interface Translatable {
  /** `You owe {amount}`. */
  words: string;
  /** Whether there is anything to translate beside the data. */
  hasWords: boolean;
  /** The expression that shows the text of this key, with the data filled in. */
  toExpression: (key: string) => string;
}

/** Takes the data out of words such as `You owe {{ money(item.amount) }}`, so that they can be translated. */
export function withPlaceholders(text: string): Translatable {
  const values = new Map<string, string>();
  const words = text.replace(holes, (_, expression: string) => {
    const field = /\.([A-Za-z]\w*)/g;
    const wanted = [...expression.matchAll(field)].at(-1)?.[1] ?? 'value';
    const name = freeName(wanted, (taken) => values.has(taken), '');
    values.set(name, expression.trim());
    return `{${name}}`;
  });
  const passed = [...values].map(([name, expression]) => `${name}: ${expression}`).join(', ');
  return {
    words,
    hasWords: /\p{L}/u.test(words.replace(/\{\w+\}/g, '')),
    toExpression: (key) => `{{ t('${key}'${passed && `, { ${passed} }`}) }}`,
  };
}

/** Properties that hold words for a borrower, in widgets, shared parts, steps and rules. */
const wordProperty =
  /^(title|text|label|alt|placeholder|message|required|noMatch|cancel|close|\w+(Label|Text))$/;

function holdsWords(root: Json, path: JsonPath): boolean {
  const name = path.findLast((step) => typeof step === 'string');
  const isInList = typeof path.at(-1) === 'number';
  // What is sent to the lender, kept or compared must not change with the language.
  const isValue = path.some(
    (step, index) =>
      /^(values|computed|state|options|launch)$/.test(String(step)) ||
      (step === 'with' && valueAt(root, [...path.slice(0, index), 'widget']) !== 'fragment'),
  );
  const action = valueAt(root, [...path.slice(0, -1), 'do']);
  return (
    !isValue &&
    (action ?? 'toast') === 'toast' &&
    (isInList ? name === 'steps' : wordProperty.test(name ?? ''))
  );
}

/** Makes the words that a draft has typed into screens texts, which each language has its own version of. */
export function extractTexts(base: Sources, sources: Sources): SourceChanges {
  let extracted = sources;
  for (const file of filesOfKind(sources, 'screen', 'fragment').filter((one) => sources[one] !== base[one])) {
    const root = parseSource(sources[file]);
    const published = new Set(listLeaves(parseSource(base[file])).map(([, value]) => value));
    for (const [path, value] of listLeaves(root)) {
      if (typeof value !== 'string' || published.has(value) || !holdsWords(root, path)) continue;
      const { words, hasWords, toExpression } = withPlaceholders(value);
      // An address is no wording. A stray brace stays where it was typed, for the checker to point at.
      if (!hasWords || /^\w+:\S+$/.test(words) || /[{}]/.test(value.replace(holes, ''))) continue;
      const { key, changes } = addText(extracted, nameOfFile(file), words);
      extracted = withChanges(extracted, {
        ...changes,
        [file]: setValue(extracted[file] ?? '', path, toExpression(key)),
      });
    }
  }
  return changesBetween(sources, extracted);
}
