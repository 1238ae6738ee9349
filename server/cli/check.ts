import { Command } from 'commander';
import { compile } from '../compiler/compile';
import { readFolder } from '../compiler/read/readFolder';
import { formatProblem } from '../json/problems';
import { flag, screensFlag } from './options';

export const checkCommand = new Command('check')
  .description("Check the screens against the vocabulary and the lender's contracts. Exits 1 on an error.")
  .addOption(screensFlag())
  .addOption(flag('--json', 'print the problems as JSON'))
  .action(async (flags: { screens: string; json?: boolean }) => {
    const { release, problems } = compile(await readFolder(flags.screens), flags.screens);
    const errors = problems.filter(({ severity }) => severity === 'error').length;
    const summary = `${errors} errors, ${problems.length - errors} warnings.`;
    console.log(
      flags.json
        ? JSON.stringify({ problems }, null, 2)
        : [...problems.map(formatProblem), summary].join('\n'),
    );
    process.exitCode = release ? 0 : 1;
  });
