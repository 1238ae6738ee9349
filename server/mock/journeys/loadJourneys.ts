import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import { droppedJourneySchema, journeySchema, stepVerbs, type Journey } from '../../../schemas/files/journey';
import { isObject } from '../../../schemas/values';
import { readFolder } from '../../base/readFolder';
import { parseJsonFile } from '../../base/json/parse';
import { locate, fileStart } from '../../base/json/places';
import { collectProblems, type Problem, type Report } from '../../base/json/problems';
import { validate } from '../../base/json/validate';

function checkSteps({ steps }: Journey, report: Report): void {
  for (const step of steps) {
    if (stepVerbs.filter((verb) => step[verb] !== undefined).length !== 1)
      report(locate(step), 'bad-value', `A step has exactly one of: ${stepVerbs.join(', ')}.`);
    else if ((step.type !== undefined || step.code) && !step.into)
      report(locate(step), 'missing-property', 'This needs "into", the input to type in.');
  }
}

/** From `journeys/` in each folder of fixtures. A later file of the same name replaces or drops an earlier one. */
export async function loadJourneys(
  folders: string[],
): Promise<{ journeys: Map<string, Journey>; problems: Problem[] }> {
  const { report, problems } = collectProblems();
  const journeys = new Map<string, Journey>();
  for (const folder of folders.map((one) => join(one, 'journeys')).filter((one) => existsSync(one))) {
    for (const [file, bytes] of await readFolder(folder)) {
      if (!/\.js\w*$/i.test(file)) continue;
      const [path, name] = [`${folder}/${file}`, basename(file, '.json')];
      if (!file.endsWith('.json')) report(fileStart(path), 'bad-file', "A journey's file ends in .json.");
      const written =
        bytes instanceof Uint8Array
          ? parseJsonFile(path, bytes, report)
          : report(fileStart(path), bytes.code, bytes.message);
      const isDropped = isObject(written) && 'drop' in written;
      if (!written || !validate(isDropped ? droppedJourneySchema : journeySchema, written, report)) continue;
      if (isDropped) journeys.delete(name);
      else {
        checkSteps(written as Journey, report);
        journeys.set(name, written as Journey);
      }
    }
  }
  return { journeys, problems: problems() };
}
