// A brace that nothing fills would reach the borrower as it is.
import { splitPlaceholders } from '../../../client/authoring/plurals';
import { locate, type Place } from '../../base/json/places';
import type { Report } from '../../base/json/problems';
import type { Project } from '../read/readProject';

const braced = /\$?\{+[^{}\n]{0,40}\}+|[{}]/;

/** For a text in text/, whose placeholders are written `{name}`. */
function checkWording(text: string, place: Place, report: Report): void {
  if (!splitPlaceholders(text).some((part, index) => index % 2 === 0 && /[{}]/.test(part))) return;
  const all = text.match(new RegExp(braced, 'g')) ?? [];
  const stray = all.find((one) => !/^\$?\{[A-Za-z]\w*\}$/.test(one)) ?? '';
  const name = /[A-Za-z]\w*/.exec(stray)?.[0] ?? 'name';
  report(
    place,
    'stray-brace',
    `Borrowers would see the braces of ${stray}. A placeholder is written {${name}}.`,
  );
}

/** For words in a screen or a document, where data is written `{{ … }}`. */
export function checkLiteral(text: string, place: Place, report: Report): void {
  const stray = braced.exec(text.replace(/\{\{[^]*?\}\}(?!\})/g, ''))?.[0];
  if (stray)
    report(
      place,
      'stray-brace',
      `Nothing fills ${stray}, so borrowers would see it as it is. Take it out, or insert data, which is written {{ … }}.`,
    );
}

export function checkBraces({ texts, markets, documents }: Project, report: Report): void {
  for (const bundle of texts.values())
    for (const { text, place } of bundle?.values() ?? []) checkWording(text, place, report);
  for (const overrides of [...markets.values()].flatMap((market) => Object.values(market?.text ?? {})))
    for (const [key, text] of Object.entries(overrides)) checkWording(text, locate(overrides, key), report);
  for (const source of documents.values()) {
    // Code is shown as it is on purpose.
    const prose = source?.text.replace(/\{\{[^]*?\}\}(?!\})|```[^]*?```|`[^`\n]*`/g, (part) =>
      ' '.repeat(part.length),
    );
    const offset = prose?.search(/[{}]/) ?? -1;
    if (source && prose && offset >= 0) checkLiteral(prose, { source, offset }, report);
  }
}
