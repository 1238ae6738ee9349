// Changes to texts and documents, with the languages that they leave behind.
import { diffIndices } from 'node-diff3';
import type { ChangeNote, Sources } from '../../../schemas/messages/editor';
import { nameOfFile } from '../../../schemas/files/folder';
import { documentTitle, languageName, listInWords, shorten } from '../names';
import { filesOfKind, listLanguages, withChanges } from '../project';
import { listUntranslated, removeText, stripPluralForm, getWording } from '../wording';
import { bothSides, changedLeaves, restoreLeaf, verbFor, type Change, type Describer } from './change';

export const wordingNote = (
  language: string,
  before: string | undefined,
  after: string | undefined,
): ChangeNote => ({
  subject: 'Wording',
  what: `${verbFor(before, after)} a text in ${languageName(language)}`,
  ...bothSides(before, after),
});

/** A text that no language had is one change, told with the file of the first language that has it. */
function describeNewText(key: string, language: string, after: Sources): Change[] {
  const having = listLanguages(after).filter((code) => getWording(after, key, code) !== undefined);
  if (having[0] !== language) return [];
  const lacking = listUntranslated(after, key).map(languageName);
  return [
    {
      subject: 'Wording',
      what: 'Added a text',
      after: [...new Set(having.map((code) => getWording(after, key, code)))].join(' / '),
      ...(lacking.length > 0 && { warning: `Not translated into ${listInWords(lacking)} yet.` }),
      takeBack: () => removeText(after, key),
    },
  ];
}

export const describeTexts: Describer = (file, before, after) =>
  changedLeaves(file, before, after).flatMap(([path, ...texts]) => {
    const [key, language] = [path.join('.'), nameOfFile(file)];
    const isKnown = (code: string): boolean =>
      [key, `${key}.other`].some((name) => getWording(before, name, code) !== undefined);
    const isPluralForm = stripPluralForm(after, key) !== key;
    if (
      listLanguages(after).includes(language) &&
      !isPluralForm &&
      !listLanguages(before).some(isKnown) &&
      texts[0] === undefined
    )
      return describeNewText(key, language, after);
    const [old, now] = texts.map((text) => (typeof text === 'string' ? text : undefined));
    return { ...wordingNote(language, old, now), takeBack: () => restoreLeaf(file, before, after, path) };
  });

/** The same document in the languages in which it has not changed. */
export function listUnchangedVersions(file: string, before: Sources, after: Sources): string[] {
  const name = nameOfFile(nameOfFile(file));
  return filesOfKind(after, 'document').filter(
    (other) => other !== file && nameOfFile(nameOfFile(other)) === name && before[other] === after[other],
  );
}

export const documentLanguage = (file: string): string => languageName(nameOfFile(file).split('.')[1] ?? '');

const findLines = (text: string): RegExpExecArray[] => [...text.matchAll(/^[ \t]*\S.*$/gm)];

/** From the end of the line before a passage to the start of the line after it. */
function findSpan(text: string, [start, length]: [number, number]): [from: number, to: number] {
  const lines = findLines(text);
  const [above, below] = [lines[start - 1], lines[start + length]];
  return [above ? above.index + above[0].length : 0, below?.index ?? text.length];
}

export const describeDocument: Describer = (file, before, after) => {
  const subject = documentTitle(file);
  const [old, now] = [before[file], after[file]];
  if (old === undefined || now === undefined) {
    const isCopy = filesOfKind(after, 'document').some((other) => other !== file && after[other] === now);
    return [
      {
        subject,
        what: `${verbFor(old, now)} the document`,
        ...(isCopy && { warning: 'It is still a copy of another language.' }),
        takeBack: () => withChanges(after, { [file]: old ?? null }),
      },
    ];
  }
  const behind = listUnchangedVersions(file, before, after).map(documentLanguage);
  const [oldLines = [], newLines = []] = [old, now].map((text) => findLines(text).map(([line]) => line));
  return diffIndices(oldLines, newLines).map(
    ({ buffer1, buffer1Content, buffer2, buffer2Content }, index) => {
      const [was, is] = [buffer1Content, buffer2Content].map(
        (lines) => shorten(lines.join('\n'), 1000) || undefined,
      );
      return {
        subject,
        what: `${verbFor(was, is)} a passage`,
        ...bothSides(was, is),
        ...(index === 0 && behind.length > 0 && { warning: `It has not changed in ${listInWords(behind)}.` }),
        takeBack() {
          const [from, to] = findSpan(now, buffer2);
          return {
            ...after,
            [file]: now.slice(0, from) + old.slice(...findSpan(old, buffer1)) + now.slice(to),
          };
        },
      };
    },
  );
};
