import type { Sources } from '../../../schemas/messages/editor';
import { placeholdersIn } from '../../../client/authoring/plurals';
import { listLanguages } from '../../../client/authoring/project';
import { getWording } from '../../../client/authoring/wording';
import { workbookAdvice } from './csv';
import type { TextRow } from './exportTexts';

const maxLength = 5000;

/** Saved as Windows-1252, `भुगतान` becomes `??????` and `₹500` `?500`. UTF-8 that is read as it gives `Ã©` for `é`. */
const lostLetters = /\?{3}|(^|\s)\?[?\d{]|\ufffd|Ã[\u00a0-¿]|â€|à[¤¥]/;

function isDestroyed(cell: string, current: string): boolean {
  const isAsciiCopy =
    cell.length === current.length &&
    cell
      .split('')
      .every((letter, at) => letter === current[at] || (letter === '?' && current.charCodeAt(at) > 127));
  return isAsciiCopy || cell === '?' || (lostLetters.test(cell) && !lostLetters.test(current));
}

/** Why a changed cell can't be taken, as the end of a sentence. */
export function findFault(sources: Sources, row: TextRow, cell: string, current = ''): string | undefined {
  if (cell.length > maxLength) return `is longer than ${maxLength} characters.`;
  if (cell === '#DATE!') return "was turned into a date by the spreadsheet. Start the cell with '.";
  if (/^#(NAME\?|VALUE!|REF!|N\/A|ERROR!|DIV\/0!|NUM!|NULL!|SPILL!)$/.test(cell))
    return `is the spreadsheet's error ${cell}. Start the cell with '.`;
  if (/^\d{1,4}([-/]\d{1,4}){1,2}$/.test(current))
    return `was ${current}, which spreadsheets rewrite as a date. Empty the cell, and change this text in the editor.`;
  if (isDestroyed(cell, current)) return `lost its letters when the file was saved. ${workbookAdvice}`;
  if (/(?![\t\n])\p{Cc}/u.test(cell)) return 'has an invisible control character. Type it again.';
  if (/^\d+$/.test(cell) && /\p{L}/u.test(current)) return 'is only a number, where there were words.';
  const [original = ''] = listLanguages(sources).flatMap(
    (language) =>
      getWording(sources, row.text, language) ?? getWording(sources, `${row.text}.other`, language) ?? [],
  );
  const [wanted, found] = [placeholdersIn(original), placeholdersIn(cell)];
  // Any form but the last may spell its number out: "one day".
  const matters = (name: string): boolean => name !== 'count' || !row.form || row.form === 'other';
  const lost = wanted.find((name) => matters(name) && !found.includes(name));
  const added = found.find((name) => matters(name) && !wanted.includes(name));
  if (lost) return `has lost the placeholder {${lost}}.`;
  return added && `has the placeholder {${added}}, which this text does not take.`;
}
