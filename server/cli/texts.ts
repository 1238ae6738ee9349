import { readFile, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Command } from 'commander';
import type { Vocabulary } from '../../schemas/endpoints/vocabulary';
import { LayarError } from '../base/errors';
import { newCache } from '../compiler/cache';
import { readProject } from '../compiler/read/readProject';
import { compile } from '../compiler/compile';
import { toSources } from '../compiler/sources';
import { encodeLike } from '../base/json/decode';
import {
  collectProblems,
  inFolder,
  isAmong,
  ProblemsError,
  stopsServing,
  type Problem,
} from '../base/json/problems';
import { loadVocabulary } from '../compiler/project/project';
import { readSnapshot, type Snapshot } from '../base/snapshot';
import { isPackaged, packagedRefusal } from '../base/storage/folderBucket';
import { exportTexts } from '../compiler/texts/exportTexts';
import { importTexts } from '../compiler/texts/importTexts';
import { maxSheetBytes, readSheet, writeSheet, type Sheet } from '../compiler/texts/sheet';
import { ownScreensFlag, screensFlag } from './options';

function refuse(errors: Problem[], screens: string): void {
  if (errors.length > 0) throw new ProblemsError(inFolder(screens, errors));
}

/** A file that can't be read would give a sheet with its texts missing. */
async function openProject(screens: string): Promise<{ files: Snapshot; vocabulary: Vocabulary }> {
  const [files, vocabulary] = [await readSnapshot(screens), await loadVocabulary(screens)];
  const { report, problems } = collectProblems();
  readProject(files, report, newCache(), vocabulary);
  refuse(problems().filter(stopsServing), screens);
  return { files, vocabulary };
}

/** The errors that stop serving, and those that the sheet has added. */
function findErrors(before: Snapshot, after: Snapshot, vocabulary: Vocabulary): Problem[] {
  const options = { vocabulary, cache: newCache() };
  const errors = compile(after, options).problems.filter(({ severity }) => severity === 'error');
  const known = errors.length > 0 ? compile(before, options).problems : [];
  return errors.filter((error) => stopsServing(error) || !isAmong(known, error));
}

async function readSheetFile(file: string): Promise<Sheet> {
  if ((await stat(file)).size > maxSheetBytes)
    throw new LayarError('bad-file', `${file} is larger than 8 MiB.`);
  return readSheet(await readFile(file));
}

const exportCommand = new Command('export')
  .description("Write the project's texts as a sheet for translators: a row a key, a column a language.")
  .argument('<file>', 'an Excel workbook (.xlsx), or a CSV file')
  .addOption(screensFlag())
  .action(async (file: string, { screens }: { screens: string }) => {
    const rows = exportTexts(toSources((await openProject(screens)).files));
    await writeFile(file, await writeSheet(rows, /\.xlsx$/i.test(file) ? 'xlsx' : 'csv'));
    console.log(`Wrote ${rows.length - 1} texts to ${file}.`);
  });

const importCommand = new Command('import')
  .description('Take the cells that were changed in such a sheet. With any mistake, nothing is written.')
  .argument('<file>', 'an Excel workbook (.xlsx), or a CSV file')
  .addOption(ownScreensFlag())
  .action(async (file: string, { screens }: { screens: string }) => {
    if (isPackaged(screens)) throw new LayarError('unwritable', packagedRefusal);
    const sheet = await readSheetFile(file);
    const { files, vocabulary } = await openProject(screens);
    const { changes, changed, refusals, notices } = importTexts(toSources(files), sheet);
    if (refusals.length > 0)
      throw new LayarError(
        'bad-file',
        [`${file} has mistakes, so nothing was written.`, ...refusals].join('\n'),
      );
    const written = Object.entries(changes).map(
      ([path, text]) => [path, encodeLike(files.get(path), text ?? '')] as const,
    );
    if (written.length > 0) refuse(findErrors(files, new Map([...files, ...written]), vocabulary), screens);
    for (const [path, bytes] of written) await writeFile(join(screens, path), bytes);
    console.log([...notices, `Changed ${changed} text(s).`].join('\n'));
  });

export const textsCommand = new Command('texts')
  .description("Send the project's texts to translators as a spreadsheet, and take them back.")
  .addCommand(exportCommand)
  .addCommand(importCommand);
