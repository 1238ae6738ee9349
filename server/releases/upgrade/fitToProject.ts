// Layar's changes are made for its own markets, languages and sample company. These steps fit them to a project's.
import { removeAndTidy, removeValue, setValue } from '../../../client/authoring/jsonEdits';
import { marketsIn } from '../../../client/authoring/patches';
import { getPluralBase } from '../../../client/authoring/plurals';
import {
  filesOfKind,
  listLanguages,
  listLeaves,
  listMarkets,
  readValue,
  withChanges,
} from '../../../client/authoring/project';
import { getFallback, setWording, listTextKeys, textsIn } from '../../../client/authoring/wording';
import { nameOfFile } from '../../../schemas/files/folder';
import type { Sources } from '../../../schemas/messages/editor';
import { asList, asText } from '../../../schemas/values';
import { looksMadeUp } from '../../compiler/lending/samples';

interface Before {
  /** The packaged screens that the project began with. */
  origin: Sources;
  mine: Sources;
  /** For what the developer should do next. */
  notes: string[];
}

type Step = (merged: Sources, before: Before) => Sources;

const edited = (sources: Sources, file: string, change: (source: string) => string): Sources =>
  withChanges(sources, { [file]: change(sources[file] ?? '') });

/** `id`, for `text/id.json` and `documents/terms.id.md`. */
const languageOfFile = (file: string): string => nameOfFile(file).replace(/^.*\./, '');

const dropOtherMarkets: Step = (merged) => {
  const known = listMarkets(merged).map(({ id }) => id);
  let sources = merged;
  for (const file of filesOfKind(merged, 'screen'))
    for (const market of marketsIn(merged[file] ?? '').filter((one) => !known.includes(one)))
      sources = edited(sources, file, (source) => removeAndTidy(source, ['variants', market]));
  return sources;
};

/** A new language comes only if one of the project's markets offers it, and a removed one stays removed. */
const dropOtherLanguages: Step = (merged, { mine }) => {
  let sources = merged;
  const markets = listMarkets(merged);
  const listedIn = (file: string): string[] => asList(readValue(merged, file, 'languages')).map(asText);
  const wanted = [
    ...listLanguages(mine),
    ...markets.flatMap(({ file, language }) => [language, ...listedIn(file)]),
  ];
  for (const code of listLanguages(merged).filter((one) => !wanted.includes(one)))
    sources = edited(sources, 'app.json', (source) => removeValue(source, ['languages', code]));
  const kept = listLanguages(sources);
  for (const { file } of markets)
    if (listedIn(file).some((code) => !kept.includes(code)))
      sources = edited(sources, file, (source) =>
        setValue(
          source,
          ['languages'],
          listedIn(file).filter((code) => kept.includes(code)),
        ),
      );
  const strays = filesOfKind(merged, 'text', 'document').filter(
    (file) => !(file in mine) && !kept.includes(languageOfFile(file)),
  );
  return withChanges(sources, Object.fromEntries(strays.map((file) => [file, null])));
};

/** A new translation is of Layar's words. Where the project has its own, borrowers would read other terms than those. */
const dropStaleTranslations: Step = (merged, { origin, mine, notes }) => {
  let sources = merged;
  const documentName = (file: string): string => file.replace(/[^.]*\.md$/, '');
  const rewritten = filesOfKind(mine, 'document')
    .filter((file) => mine[file] !== origin[file])
    .map(documentName);
  for (const file of filesOfKind(merged, 'document').filter(
    (one) => !(one in mine) && rewritten.includes(documentName(one)),
  )) {
    sources = withChanges(sources, { [file]: null });
    notes.push(`${file} is left out, since you have changed that document. Have your own translated.`);
  }
  for (const language of listLanguages(merged).filter(
    (code) => !listLanguages(mine).includes(code) && getFallback(merged, code),
  )) {
    const [was, now] = [origin, mine].map((side) => textsIn(side, getFallback(merged, language)));
    const textOfForm = (key: string): string => getPluralBase(key) ?? key;
    const reworded = [...(now ?? [])]
      .filter(([key, { text }]) => was?.get(key)?.text !== text)
      .map(([key]) => textOfForm(key));
    const stale = [...textsIn(merged, language)].filter(([key]) => reworded.includes(textOfForm(key)));
    for (const [, { path }] of stale)
      sources = edited(sources, `text/${language}.json`, (source) => removeAndTidy(source, path));
    if (stale.length > 0)
      notes.push(
        `text/${language}.json leaves out ${stale.length} text(s) that you have reworded. Have them translated.`,
      );
  }
  return sources;
};

/** A language that the project has added lacks the new texts, so it gets the first language's to translate. */
const addNewTexts: Step = (merged, { mine, notes }) => {
  const [first = '', ...others] = listLanguages(merged);
  const oldKeys = listTextKeys(mine);
  const isOld = (key: string): boolean => oldKeys.some((old) => `${key}.`.startsWith(`${old}.`));
  let sources = merged;
  for (const language of others.filter((one) => !getFallback(merged, one))) {
    const has = (key: string): boolean =>
      [key, key.replace(/\.\w+$/, '')].some((name) => textsIn(merged, language).has(name));
    const lacking = [...textsIn(merged, first)].filter(([key]) => !isOld(key) && !has(key));
    for (const [key, { text }] of lacking)
      sources = withChanges(sources, setWording(sources, key, language, text));
    if (lacking.length > 0)
      notes.push(
        `text/${language}.json gets ${lacking.length} new texts in "${first}". Have them translated.`,
      );
  }
  return sources;
};

/** The sample company's numbers and statements must not reach the borrowers of a real one. */
const blankNewSamples: Step = (merged, { mine, notes }) => {
  let sources = merged;
  for (const { file } of listMarkets(mine)) {
    if (readValue(mine, file, 'company', 'isSample')) continue;
    if (readValue(merged, file, 'keyFacts') && !readValue(mine, file, 'keyFacts')) {
      sources = edited(sources, file, (source) => removeValue(source, ['keyFacts']));
      notes.push(`${file} can now have "keyFacts", for the Key Facts Statement. Give your own.`);
    }
    for (const [path, value] of listLeaves(readValue(sources, file))) {
      if (
        typeof value !== 'string' ||
        !looksMadeUp.test(value) ||
        readValue(mine, file, ...path) !== undefined
      )
        continue;
      sources = edited(sources, file, (source) => setValue(source, path, ''));
      notes.push(`${file} has a new, empty "${path.join('.')}". Fill it in if you have one.`);
    }
  }
  return sources;
};

export const fitToProject: Step = (merged, before) =>
  [dropOtherMarkets, dropOtherLanguages, dropStaleTranslations, addNewTexts, blankNewSamples].reduce(
    (sources, step) => step(sources, before),
    merged,
  );
