import { Command } from 'commander';
import { compile } from '../compiler/compile';
import { readFolder } from '../compiler/read/readFolder';
import { formatProblem, ProblemsError, type Problem } from '../json/problems';
import { loadProfile, type Profile } from '../profile/profile';
import { flag, screensFlag } from './options';

interface Flags {
  screens: string;
  profile?: string;
  goLive?: boolean;
  json?: boolean;
}

async function readProfile(path: string | undefined): Promise<{ profile?: Profile; problems: Problem[] }> {
  try {
    return { ...(path && { profile: await loadProfile(path) }), problems: [] };
  } catch (error) {
    if (error instanceof ProblemsError) return { problems: error.problems };
    throw error;
  }
}

export const checkCommand = new Command('check')
  .description("Check the screens against the lender's contracts and the lending rules. Exits 1 on an error.")
  .addOption(screensFlag())
  .addOption(flag('--profile <file>', 'check this lender profile too'))
  .addOption(flag('--go-live', 'exit 1 on a lending-rule finding too'))
  .addOption(flag('--json', 'print the problems as JSON'))
  .action(async (flags: Flags) => {
    const { profile, problems: ofProfile } = await readProfile(flags.profile);
    const problems = [
      ...ofProfile,
      ...compile(await readFolder(flags.screens), { label: flags.screens, paths: profile?.paths }).problems,
    ];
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
