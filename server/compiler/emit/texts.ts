import { own } from '../../../schemas/values';
import type { Place } from '../../json/places';
import type { Project } from '../read/readProject';
import { fail, failUnknown, type Edition } from './context';

/** Plain text at the even positions, placeholder names at the odd ones. */
export function splitPlaceholders(text: string): string[] {
  return text.split(/\{([A-Za-z]\w*)\}/);
}

export function placeholdersIn(text: string): string[] {
  return [...new Set(splitPlaceholders(text).filter((_, index) => index % 2))];
}

/** A text's placeholders are those of the first language in app.json that has it. */
export function placeholdersOf(key: string, { app, texts }: Project): string[] {
  const first = Object.keys(app.languages)
    .map((language) => texts.get(language)?.get(key))
    .find(Boolean);
  return placeholdersIn(first?.text ?? '');
}

/** The edition's language, then the one that fills its gaps. */
export function languagesOf({ language, project }: Edition): string[] {
  const fallback = own(project.app.languages, language)?.fallback;
  return fallback ? [language, fallback] : [language];
}

/** Null if a file that would have it is broken or missing, which has its own report. */
export function wordingOf(key: string, edition: Edition): string | null | undefined {
  for (const language of languagesOf(edition)) {
    const bundle = edition.project.texts.get(language);
    if (!bundle) return null;
    const text = own(own(edition.market.text, language), key) ?? bundle.get(key)?.text;
    if (text !== undefined) return text;
  }
  return undefined;
}

export function findText(key: string, place: Place, edition: Edition): string | undefined {
  const { texts } = edition.project;
  edition.used.add(`text:${key}`);
  const text = wordingOf(key, edition);
  if (text !== undefined) return text ?? undefined;
  const known = new Set([...texts.values()].flatMap((bundle) => [...(bundle?.keys() ?? [])]));
  if (known.has(key))
    fail(
      edition,
      place,
      'unknown-reference',
      `text/${languagesOf(edition).at(-1)}.json has no text "${key}".`,
    );
  else failUnknown(edition, place, 'text', key, known);
  return undefined;
}
