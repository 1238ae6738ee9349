// The texts in text/, and the markets' own versions of them.
import type { SourceChanges, Sources } from '../../schemas/messages/editor';
import { asList, asObject, type Json } from '../../schemas/values';
import { removeAndTidy, setValue, type JsonPath } from './jsonEdits';
import { asIdentifier } from './names';
import { listPluralCategories, getPluralBase } from './plurals';
import {
  freeName,
  listLanguages,
  listLeaves,
  listMarkets,
  readValue,
  textIn,
  valueAt,
  withChanges,
  type MarketSummary,
} from './project';

type Bundle = Map<string, { text: string; path: JsonPath }>;

const bundles = new WeakMap<object, Bundle>();
const toTextPath = (language: string): string => `text/${language}.json`;

export function textsIn(sources: Sources, language: string): Bundle {
  const groups = asObject(readValue(sources, toTextPath(language)));
  const bundle =
    bundles.get(groups) ??
    new Map(listLeaves(groups).map(([path, text]) => [path.join('.'), { text: textIn(text), path }]));
  bundles.set(groups, bundle);
  return bundle;
}

export const listTextKeys = (sources: Sources): string[] => [
  ...new Set(listLanguages(sources).flatMap((language) => [...textsIn(sources, language).keys()])),
];

/** The keys under which a language has a text: its own, or one for each plural form. */
export function listFormKeys(sources: Sources, key: string, language: string): string[] {
  const isPluralIn = (code: string): boolean => textsIn(sources, code).has(`${key}.other`);
  const isPlural = !textsIn(sources, language).has(key) && listLanguages(sources).some(isPluralIn);
  return isPlural ? listPluralCategories(language).map((category) => `${key}.${category}`) : [key];
}

/** For one of a text's plural forms, the text; for any other key, itself. */
export function stripPluralForm(sources: Sources, key: string): string {
  const base = getPluralBase(key);
  const keys = base ? listTextKeys(sources).filter((other) => other.startsWith(`${base}.`)) : [];
  return base && keys.includes(`${base}.other`) && keys.every(getPluralBase) ? base : key;
}

/** Gives a plain text each plural form of its language, all alike to begin with. */
export function addPluralForms(sources: Sources, key: string, language: string): SourceChanges {
  const { text = '', path = [key] } = textsIn(sources, language).get(key) ?? {};
  const forms = Object.fromEntries(listPluralCategories(language).map((category) => [category, text]));
  return { [toTextPath(language)]: setValue(sources[toTextPath(language)] ?? '{}', path, forms) };
}

/** The keys of the `t()` calls in any value. */
export const keysUsedIn = (value: Json | undefined): string[] => [
  ...new Set(
    [...JSON.stringify(value ?? '').matchAll(/\bt\(\s*(?:'|\\")([^'"\\]+)/g)].map(([, key = '']) => key),
  ),
];

export const getFallback = (sources: Sources, language: string): string =>
  textIn(readValue(sources, 'app.json', 'languages', language, 'fallback'));

/** The market's own version, if it has one. */
export function getOverride(
  sources: Sources,
  market: MarketSummary,
  language: string,
  key: string,
): string | undefined {
  const text = readValue(sources, market.file, 'text', language, key);
  return typeof text === 'string' ? text : undefined;
}

export function getWording(
  sources: Sources,
  key: string,
  language: string,
  market?: MarketSummary,
): string | undefined {
  return (market && getOverride(sources, market, language, key)) ?? textsIn(sources, language).get(key)?.text;
}

/** Sets a text for all markets or one. Undefined removes it. An override equal to the shared text is removed too. */
export function setWording(
  sources: Sources,
  key: string,
  language: string,
  text: string | undefined,
  market?: MarketSummary,
): SourceChanges {
  const shared = textsIn(sources, language).get(key);
  const file = market?.file ?? toTextPath(language);
  const path = market ? ['text', language, key] : (shared?.path ?? pathForNew(sources, language, key));
  const source = sources[file] ?? '{}\n';
  const isRemoved = text === undefined || (market && text === shared?.text);
  return { [file]: isRemoved ? removeAndTidy(source, path) : setValue(source, path, text) };
}

/** `a.b` is nested as `{ a: { b } }`, or kept flat where `a` is already a text. */
function pathForNew(sources: Sources, language: string, key: string): JsonPath {
  const path = key.split('.');
  const groups = readValue(sources, toTextPath(language));
  return path.some((_, length) => typeof valueAt(groups, path.slice(0, length)) === 'string') ? [key] : path;
}

/** Makes words that were written into a screen a text that each language can have its own version of. */
export function addText(
  sources: Sources,
  group: string,
  words: string,
): { key: string; changes: SourceChanges } {
  const known = listTextKeys(sources);
  // `page.other` would be read as a plural form.
  const isTaken = (name: string): boolean =>
    !!getPluralBase(name) || known.some((key) => `${key}.`.startsWith(`${name}.`));
  const key = freeName(`${asIdentifier(group)}.${asIdentifier(words) || 'text'}`, isTaken, '');
  const complete = listLanguages(sources).filter((language) => !getFallback(sources, language));
  return {
    key,
    changes: Object.assign(
      {},
      ...complete.map((language) => setWording(sources, key, language, words)),
    ) as SourceChanges,
  };
}

/** Removes a text from every language and market. */
export function removeText(sources: Sources, key: string): Sources {
  let rest = sources;
  for (const language of listLanguages(sources)) {
    const owners = listMarkets(sources).filter(
      (market) => getOverride(sources, market, language, key) !== undefined,
    );
    for (const market of textsIn(sources, language).has(key) ? [...owners, undefined] : owners)
      rest = withChanges(rest, setWording(rest, key, language, undefined, market));
  }
  return rest;
}

/** The languages that borrowers are offered, and that lack a text or have the first language's words for it. */
export function listUntranslated(sources: Sources, key: string): string[] {
  const [first = '', ...others] = listLanguages(sources);
  const words = getWording(sources, key, first) ?? '';
  const offered = listMarkets(sources).flatMap(({ file, language }) => [
    language,
    ...asList(readValue(sources, file, 'languages')),
  ]);
  if (!/\p{L}/u.test(words.replace(/\{\w+\}/g, ''))) return [];
  return others.filter(
    (language) =>
      (offered.includes(language) || !getFallback(sources, language)) &&
      (getWording(sources, key, language) ?? words) === words,
  );
}
