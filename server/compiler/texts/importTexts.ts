import type { SourceChanges, Sources } from '../../../schemas/messages/editor';
import { languageName, shorten } from '../../../client/authoring/names';
import { changesBetween, listLanguages, withChanges } from '../../../client/authoring/project';
import { addPluralForms, setWording } from '../../../client/authoring/wording';
import { suggest } from '../../base/json/problems';
import { readColumns, type Columns } from './columns';
import { unclosedQuote } from './csv';
import {
  exportedColumn,
  fingerprint,
  listRows,
  normalizeCell,
  readCell,
  rowName,
  shownKey,
  type TextRow,
} from './exportTexts';
import { findFault } from './findFault';
import type { Sheet } from './sheet';

export interface TextImport {
  /** Empty if there is any refusal. */
  changes: SourceChanges;
  changed: number;
  /** Each starts with its row. */
  refusals: string[];
  /** What was passed over, or is worth a second look. */
  notices: string[];
}

interface Cell {
  language: string;
  text: string;
  /** The fingerprint of what the cell had when the sheet was exported, if the sheet says. */
  exported: string | undefined;
}

/** Reading stops after this many. */
const maxRefusals = 50;

function readCells(cells: string[], { languages, exportedAt }: Columns): Cell[] {
  const marks = cells[exportedAt]?.match(/[\w-]{1,20}:[\da-f]{6}\b/g) ?? [];
  return languages.map(([language, at]) => ({
    language,
    text: cells[at] ?? '',
    exported: marks.find((mark) => mark.startsWith(`${language}:`))?.slice(-6),
  }));
}

function writeCell(sources: Sources, row: TextRow, language: string, text: string): Sources {
  const needsForms = row.form && row.form !== 'other' && shownKey(sources, row, language) === row.text;
  const ready = needsForms ? withChanges(sources, addPluralForms(sources, row.text, language)) : sources;
  return withChanges(
    ready,
    setWording(ready, shownKey(ready, row, language) ?? '', language, text, row.market),
  );
}

/** Rows by their names. A plural text also answers to its key alone, as its form `other`. */
function indexRows(sources: Sources): Map<string, TextRow> {
  return new Map(
    listRows(sources).flatMap((row) =>
      [row, ...(row.form === 'other' ? [{ ...row, form: undefined }] : [])].map(
        (one) => [rowName(one), row] as const,
      ),
    ),
  );
}

/** Takes the cells that the translator changed. An empty cell, like a missing row or column, changes nothing. */
export function importTexts(before: Sources, sheet: Sheet): TextImport {
  const columns = readColumns(sheet, listLanguages(before));
  const known = indexRows(before);
  const [mainLanguage = ''] = listLanguages(before);
  const [refusals, notices]: [string[], string[]] = [[], []];
  const taken = new Map<string, { row: TextRow; language: string; text: string; number: number }>();

  /** In CSV, a cell with an unclosed quote runs on into the rows below it. */
  const holdsRows = (cell: string): boolean =>
    cell
      .split('\n', 3)
      .slice(1)
      .some((line) => /[,;\t]/.test(line) && known.has(line.split(/[,;\t]/)[columns.keyAt]?.trim() ?? ''));

  function takeCell(
    row: TextRow,
    { language, text: typed, exported }: Cell,
    number: number,
  ): string | undefined {
    const subject = `the "${language}" text of "${rowName(row)}"`;
    if (shownKey(before, row, language) === undefined) {
      notices.push(
        `Row ${number}: left out, since ${languageName(language)} uses the row that ends in ".other".`,
      );
      return undefined;
    }
    const current = readCell(before, row, language);
    if (normalizeCell(typed) === normalizeCell(current)) return undefined;
    // Spaces at a cell's ends are trimmed, unless the text had them.
    const trimmed = current && current !== current.trim() ? typed : typed.trim();
    // Pasted no-break spaces become plain ones, so that a phone can wrap the line.
    const text = current?.includes('\u00a0') ? trimmed : trimmed.replaceAll('\u00a0', ' ');
    const earlier = taken.get(subject);
    if (earlier && earlier.text !== text)
      return `"${rowName(row)}" is in row ${earlier.number} too, with another "${language}" text.`;
    taken.set(subject, { row, language, text, number });
    const fault = findFault(before, row, text, current);
    if (fault) return `${subject} ${fault}`;
    if (!exported || exported === fingerprint(current)) return undefined;
    return `${subject} was changed to "${shorten(current ?? '', 80)}" after this sheet was made, and the sheet has "${shorten(text, 80)}". To keep the first, empty that cell. To take the sheet's, delete "${language}:${exported}" from the row's "${exportedColumn}" cell.`;
  }

  function takeRow(cells: string[], number: number): (string | undefined)[] {
    if (cells.some(holdsRows)) return [unclosedQuote];
    if (cells.slice(sheet.header.cells.length).some((cell) => cell.trim()))
      return ['it has more cells than the header. A text with a comma needs quotes.'];
    const all = readCells(cells, columns);
    const changed = all.filter(({ text, exported }) => text.trim() && fingerprint(text) !== exported);
    if (changed.length === 0) return [];
    const name = shorten(cells[columns.keyAt]?.trim() ?? '', 200);
    const row = known.get(name);
    if (!row) return [name ? `there is no text "${name}".${suggest(name, known.keys())}` : 'it has no key.'];
    const main = all.find(({ language }) => language === mainLanguage);
    if (main?.exported && !changed.includes(main)) {
      const now = readCell(before, row, mainLanguage);
      if (fingerprint(now) !== main.exported)
        notices.push(
          `Row ${number}: check the translation, since the ${languageName(mainLanguage)} is now "${shorten(now ?? '', 80)}".`,
        );
    }
    return changed.map((cell) => takeCell(row, cell, number));
  }

  for (const { cells, number } of sheet.rows) {
    for (const fault of takeRow(cells, number)) if (fault) refusals.push(`Row ${number}: ${fault}`);
    if (refusals.length >= maxRefusals) break;
  }
  if (refusals.length > 0) return { changes: {}, changed: 0, refusals, notices: [] };

  if (columns.ignored.length > 0)
    notices.unshift(
      `These columns hold no language of the project, and were left out: ${columns.ignored.join(', ')}.`,
    );
  if (columns.exportedAt < 0 && taken.size > 0)
    notices.unshift(`The sheet has no "${exportedColumn}" column, so every cell that differs was taken.`);
  const after = [...taken.values()].reduce(
    (sources, { row, language, text }) => writeCell(sources, row, language, text),
    before,
  );
  return {
    changes: changesBetween(before, after),
    changed: taken.size,
    refusals,
    notices: notices.slice(0, maxRefusals),
  };
}
