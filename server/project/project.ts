// A project is the folder that holds screens/. Its other parts belong to developers, and each is optional.
import { existsSync } from 'node:fs';
import { dirname, join, normalize, resolve } from 'node:path';
import { shippedVocabulary } from '../../schemas/shippedVocabulary';
import type { Vocabulary } from '../../schemas/vocabulary';
import { readFolder } from '../compiler/read/readFolder';
import { collectProblems, inFolder, ProblemsError, type Problem } from '../json/problems';
import { inPackage } from '../packageFolder';
import { readEndpoints } from './readEndpoints';

/** A path in the project that these screens belong to, spelled as their user would. */
export const inProject = (screens: string, ...parts: string[]): string =>
  normalize(join(/(^|[\\/])\.\.?[\\/]?$/.test(screens) ? join(screens, '..') : dirname(screens), ...parts));

/** The shipped vocabulary with the project's endpoints, and what is wrong with those. */
export async function readVocabulary(
  screens: string,
): Promise<{ vocabulary: Vocabulary; problems: Problem[] }> {
  const folder = inProject(screens, 'endpoints');
  if (!existsSync(folder)) return { vocabulary: shippedVocabulary, problems: [] };
  const { report, problems } = collectProblems();
  const endpoints = readEndpoints(await readFolder(folder), shippedVocabulary.endpoints, report);
  return { vocabulary: { ...shippedVocabulary, endpoints }, problems: inFolder(folder, problems()) };
}

export async function loadVocabulary(screens: string): Promise<Vocabulary> {
  const { vocabulary, problems } = await readVocabulary(screens);
  if (problems.length > 0) throw new ProblemsError(problems);
  return vocabulary;
}

export const isShippedEndpoint = (name: string): boolean => Object.hasOwn(shippedVocabulary.endpoints, name);

/** The mock's folders, each laid over the one before. `--fixtures` names one that replaces them all. */
export function fixtureFolders(screens: string, chosen: string | undefined): [string, ...string[]] {
  if (chosen) return [chosen];
  const [packaged, ofProject] = [inPackage('fixtures'), inProject(screens, 'fixtures')];
  return resolve(ofProject) === packaged ? [packaged] : [packaged, ofProject];
}
