import { LRUCache } from 'lru-cache';
import { memoize } from '../../../schemas/values/memoize';
import { listPluralCategories, placeholdersIn, pluralCategories } from '../../../client/authoring/plurals';
import { own } from '../../../schemas/values';
import type { Place } from '../../base/json/places';
import type { Project } from '../read/readProject';
import { fail, failUnknown, type CompileTarget } from './context';

/** Text key → what follows it in each `t('key'…` of a file. */
const callsIn = memoize((file: object): [key: string, rest: string][] =>
  [...JSON.stringify(file).matchAll(/\bt\(\s*'([^']+)'(?=(\s*,[^"]*)?)/g)].map(([, key = '', rest = '']) => [
    key,
    rest,
  ]),
);

/**
 * A text's placeholders; for plural forms, those of `other`. Where its languages differ, the one that is right has
 * those that the screens fill, so that the blame falls on the text that was changed.
 */
function findPlaceholders(key: string, { app, texts, screens, fragments }: Project): string[] {
  const versions = Object.keys(app.languages)
    .map((language) => texts.get(language)?.get(key) ?? texts.get(language)?.get(`${key}.other`))
    .flatMap((wording) => (wording ? [placeholdersIn(wording.text)] : []));
  const [first = []] = versions;
  if (new Set(versions.map((names) => names.toSorted().join())).size < 2) return first;
  const calls = [app, ...screens.values(), ...fragments.values()]
    .flatMap((file) => callsIn(file ?? {}))
    .filter(([called]) => called === key);
  const isFilled = (name: string): boolean =>
    calls.some(([, rest]) => new RegExp(`\\b${name}\\s*[:,}]`).test(rest));
  return calls.length > 0 ? [...new Set(versions.flat())].filter(isFilled) : first;
}

/** They are the same in every market and language. */
const placeholdersByKey = memoize(
  (project: Project) =>
    new LRUCache<string, string[]>({ max: 10_000, memoMethod: (key) => findPlaceholders(key, project) }),
);
export const listPlaceholders = (key: string, project: Project): string[] =>
  placeholdersByKey(project).memo(key);

/** The target's language, then the one that fills its gaps. */
export function listFallbackChain({ language, project }: CompileTarget): string[] {
  const fallback = own(project.app.languages, language)?.fallback;
  return fallback ? [language, fallback] : [language];
}

export interface PluralForms {
  language: string;
  /** By category. */
  forms: Record<string, string>;
}

/** Null if a file that would have it is broken or missing, which has its own report. */
export function getWording(key: string, target: CompileTarget): string | PluralForms | null | undefined {
  for (const language of listFallbackChain(target)) {
    const bundle = target.project.texts.get(language);
    if (!bundle) return null;
    const textAt = (name: string): string | undefined =>
      own(own(target.market.text, language), name) ?? bundle.get(name)?.text;
    const text = textAt(key);
    if (text !== undefined) return text;
    const forms = pluralCategories.flatMap((category) => {
      const form = textAt(`${key}.${category}`);
      return form === undefined ? [] : [[category, form]];
    });
    if (forms.length > 0) return { language, forms: Object.fromEntries(forms) as Record<string, string> };
  }
  return undefined;
}

/** A language has each of its categories and no other, and each form has the text's placeholders but maybe `{count}`. */
function checkForms(
  key: string,
  { language, forms }: PluralForms,
  target: CompileTarget,
  usedAt: Place,
): void {
  const [wanted, bundle] = [listPluralCategories(language), target.project.texts.get(language)];
  const locateForm = (category = Object.keys(forms)[0]): Place =>
    bundle?.get(`${key}.${category}`)?.place ?? usedAt;
  const missing = wanted.filter((category) => forms[category] === undefined);
  if (missing.length > 0)
    fail(
      target,
      locateForm(),
      'missing-property',
      `In "${language}", "${key}" needs the forms ${wanted.join(', ')}. It lacks ${missing.join(', ')}.`,
    );
  const spell = (names: string[]): string =>
    names
      .filter((name) => name !== 'count')
      .toSorted()
      .join();
  for (const [category, text] of Object.entries(forms)) {
    if (!wanted.includes(category))
      fail(
        target,
        locateForm(category),
        'bad-value',
        `"${language}" never uses the form "${category}". Its forms are ${wanted.join(', ')}.`,
      );
    else if (spell(placeholdersIn(text)) !== spell(listPlaceholders(key, target.project)))
      fail(
        target,
        locateForm(category),
        'bad-value',
        `Apart from {count}, each form of "${key}" needs the same placeholders.`,
      );
  }
}

export function findWording(
  key: string,
  place: Place,
  target: CompileTarget,
): string | PluralForms | undefined {
  const { texts } = target.project;
  target.used.add(`text:${key}`);
  const wording = getWording(key, target);
  if (wording && typeof wording === 'object') {
    for (const category of Object.keys(wording.forms)) target.used.add(`text:${key}.${category}`);
    checkForms(key, wording, target, place);
  }
  if (wording !== undefined) return wording ?? undefined;
  const known = new Set([...texts.values()].flatMap((bundle) => [...(bundle?.keys() ?? [])]));
  if (known.has(key) || known.has(`${key}.other`))
    fail(
      target,
      place,
      'unknown-reference',
      `text/${listFallbackChain(target).at(-1)}.json has no text "${key}".`,
    );
  else failUnknown(target, place, 'text', key, known);
  return undefined;
}

/** For a text that is shown with no count. */
export function findText(key: string, place: Place, target: CompileTarget): string | undefined {
  const wording = findWording(key, place, target);
  return typeof wording === 'object' ? wording.forms.other : wording;
}
