// The project's texts as the rows of a sheet: a row for each key, and a column for each language.
import { hash } from 'node:crypto';
import type { Sources } from '../../../schemas/messages/editor';
import { listPluralCategories, pluralCategories } from '../../../client/authoring/plurals';
import { listLanguages, listMarkets, type MarketSummary } from '../../../client/authoring/project';
import { getOverride, stripPluralForm, listTextKeys, getWording } from '../../../client/authoring/wording';

export interface TextRow {
  /** `loan.days`. */
  text: string;
  /** The plural category, for a text that has forms in some language. */
  form: string | undefined;
  /** For a market's own wording. */
  market: MarketSummary | undefined;
}

/** The last column. It has a fingerprint of each cell, by which an import knows what the translator changed. */
export const exportedColumn = 'exported';

export const normalizeCell = (text = ''): string =>
  text.replace(/\r\n?/g, '\n').replaceAll('\u00a0', ' ').normalize().trim();
export const fingerprint = (text: string | undefined): string =>
  hash('sha256', normalizeCell(text)).slice(0, 6);

/** `loan.days.one`, or `site.salary (indonesia)`. */
export const rowName = ({ text, form, market }: TextRow): string =>
  text + (form ? `.${form}` : '') + (market ? ` (${market.id})` : '');

export function listRows(sources: Sources): TextRow[] {
  const [keys, languages, markets] = [listTextKeys(sources), listLanguages(sources), listMarkets(sources)];
  const needed = languages.flatMap(listPluralCategories);
  const plurals = new Set(
    keys.flatMap((key) => [stripPluralForm(sources, key)].filter((text) => text !== key)),
  );
  return [...new Set(keys.map((key) => stripPluralForm(sources, key)))].flatMap((text) => {
    const forms = plurals.has(text) ? pluralCategories.filter((form) => needed.includes(form)) : [undefined];
    const names = [text, ...forms.flatMap((form) => (form ? `${text}.${form}` : []))];
    const owners = markets.filter((market) =>
      languages.some((language) =>
        names.some((key) => getOverride(sources, market, language, key) !== undefined),
      ),
    );
    return [undefined, ...owners].flatMap((market) => forms.map((form) => ({ text, form, market })));
  });
}

/**
 * The key that a language shows for a row: `loan.days` where it has one plain text for every number, and else
 * `loan.days.one`. Undefined for a form that it never shows.
 */
export function shownKey(
  sources: Sources,
  { text, form, market }: TextRow,
  language: string,
): string | undefined {
  if (!form) return text;
  if (!listPluralCategories(language).includes(form)) return undefined;
  if (getWording(sources, text, language, market) === undefined) return `${text}.${form}`;
  return form === 'other' || !market ? text : undefined;
}

/** In a market's row, a language that has only the shared text is empty. */
export function readCell(sources: Sources, row: TextRow, language: string): string | undefined {
  const key = shownKey(sources, row, language);
  if (key === undefined) return undefined;
  return row.market ? getOverride(sources, row.market, language, key) : getWording(sources, key, language);
}

export function exportTexts(sources: Sources): string[][] {
  const languages = listLanguages(sources);
  const rows = listRows(sources).map((row) => {
    const cells = languages.map((language) => readCell(sources, row, language) ?? '');
    const exported = languages.map((language, index) => `${language}:${fingerprint(cells[index])}`);
    return [rowName(row), ...cells, exported.join(' ')];
  });
  return [['key', ...languages, exportedColumn], ...rows];
}
