import { existsSync } from 'node:fs';
import { Command } from 'commander';
import type { Endpoints } from '../../schemas/endpoints/vocabulary';
import { readFolder } from '../base/readFolder';
import { loadJourneys } from '../mock/journeys/loadJourneys';
import { formatProblem, inFolder, ProblemsError, type Problem } from '../base/json/problems';
import { compile } from '../compiler/compile';
import { findOldScreens } from '../compiler/migrate/migrate';
import { loadFixtures } from '../mock/fixtures/fixtures';
import { loadProfile, type Profile } from '../lender/profile/profile';
import { updateCompletion } from '../compiler/project/completionFiles';
import { fixtureFolders, inProject, readVocabulary } from '../compiler/project/project';
import { flag, screensFlag } from './options';

interface Flags {
  screens: string;
  profile?: string;
  goLive?: boolean;
  json?: boolean;
}

async function readProfile(
  path: string | undefined,
  endpoints: Endpoints,
): Promise<{ profile?: Profile; problems: Problem[] }> {
  try {
    if (!path) return { problems: [] };
    const profile = await loadProfile(path, endpoints);
    return { profile, problems: profile.lints ?? [] };
  } catch (error) {
    if (error instanceof ProblemsError) return { problems: error.problems };
    throw error;
  }
}

async function findProblems({ screens, profile: profilePath }: Flags): Promise<Problem[]> {
  const { vocabulary, problems: ofEndpoints } = await readVocabulary(screens);
  // Everything else is held against the endpoints, and would only echo their mistakes.
  if (ofEndpoints.length > 0) return ofEndpoints;
  await updateCompletion(screens, vocabulary);
  const { profile, problems: ofProfile } = await readProfile(profilePath, vocabulary.endpoints);
  const files = await readFolder(screens);
  const ofScreens = [
    ...findOldScreens(files, vocabulary),
    ...compile(files, { vocabulary, paths: profile?.paths }).problems,
  ];
  const hasFixtures = existsSync(inProject(screens, 'fixtures'));
  const mock = hasFixtures
    ? await loadFixtures(fixtureFolders(screens, undefined), vocabulary.endpoints)
    : undefined;
  const journeys = await loadJourneys(fixtureFolders(screens, undefined));
  return [...ofProfile, ...inFolder(screens, ofScreens), ...(mock?.problems ?? []), ...journeys.problems];
}

export const checkCommand = new Command('check')
  .description(
    "Check the project's screens, endpoints and fixtures against the lender's contracts and the lending rules. Exits 1 on an error.",
  )
  .addOption(screensFlag())
  .addOption(flag('--profile <file>', 'check this lender profile too'))
  .addOption(flag('--go-live', 'exit 1 on a lending-rule finding too'))
  .addOption(flag('--json', 'print the problems as JSON'))
  .action(async (flags: Flags) => {
    const problems = await findProblems(flags);
    const count = (severity: Problem['severity']): number =>
      problems.filter((problem) => problem.severity === severity).length;
    const summary = `Errors: ${count('error')}. Warnings: ${count('warning')}. Lending-rule findings: ${count('finding')}.`;
    console.log(
      flags.json
        ? JSON.stringify({ problems }, null, 2)
        : [...problems.map(formatProblem), summary].join('\n'),
    );
    process.exitCode = count('error') > 0 || (flags.goLive && count('finding') > 0) ? 1 : 0;
  });
