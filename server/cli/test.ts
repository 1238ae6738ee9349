import { Command } from 'commander';
import { describeFailure } from '../../schemas/messages/journeyWords';
import { fixtureFolders, loadVocabulary } from '../compiler/project/project';
import { readSnapshot } from '../base/snapshot';
import { createCompiler } from '../releases/worker/compiler';
import { fixturesFlag, screensFlag } from './options';

export const testCommand = new Command('test')
  .description("Walk the borrowers' journeys over the screens, on the mock lender. Exits 1 on a failure.")
  .addOption(screensFlag())
  .addOption(fixturesFlag())
  .action(async ({ screens, fixtures }: { screens: string; fixtures?: string }) => {
    const vocabulary = await loadVocabulary(screens);
    const folders = fixtureFolders(screens, fixtures);
    const files = await readSnapshot(screens);
    const results = await createCompiler(() => vocabulary, folders).runJourneys(files, undefined, screens);
    const failed = results.filter(({ failure }) => failure);
    for (const result of results) {
      const { name, market, failure } = result;
      console.log(
        failure
          ? `FAILED  ${name}, ${market}, step ${failure.step}. ${describeFailure(result)}`
          : `ok      ${name}, ${market}`,
      );
    }
    console.log(`${results.length - failed.length} of ${results.length} journeys passed.`);
    process.exitCode = failed.length > 0 ? 1 : 0;
  });
