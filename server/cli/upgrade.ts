import { existsSync } from 'node:fs';
import { Command, Option } from 'commander';
import type { ChangeNote, Clash, Side } from '../../schemas/messages/editor';
import { LayarError } from '../base/errors';
import { compile } from '../compiler/compile';
import { describeChanges } from '../../client/authoring/changes/describeChanges';
import { migrateFiles } from '../compiler/migrate/migrate';
import { toSources } from '../compiler/sources';
import { inFolder, ProblemsError, stopsServing } from '../base/json/problems';
import { inPackage, version } from '../base/packageFolder';
import { updateCompletion } from '../compiler/project/completionFiles';
import { inProject, loadVocabulary } from '../compiler/project/project';
import { describeClash } from '../releases/merge/mergeSnapshots';
import { changedPaths, readSnapshot, type Snapshot } from '../base/snapshot';
import { isPackaged, packagedRefusal } from '../base/storage/folderBucket';
import { finishUpgrade, isUpgradePending, startUpgrade } from '../releases/upgrade/journal';
import { mergeUpgrade } from '../releases/upgrade/mergeUpgrade';
import { originFile, packOrigin, readOrigin } from '../releases/upgrade/origin';
import { flag, ownScreensFlag } from './options';

interface Flags {
  screens: string;
  from?: string;
  dryRun?: boolean;
  keep?: Side;
  mine?: string[];
  theirs?: string[];
  allowErrors?: boolean;
}

const shortId = ({ id }: Clash): string => id.slice(0, 6);

function inPlainWords({ subject, what, only, before, after, image }: ChangeNote): string {
  const sides = image
    ? []
    : [before, after].flatMap((side) =>
        side === undefined ? [] : `“${side.replace(/\s+/g, ' ').slice(0, 80)}”`,
      );
  return `${subject}: ${what}${only ? ` (${only} only)` : ''}${sides.length > 0 ? `: ${sides.join(' → ')}` : ''}`;
}

async function upgrade(flags: Flags): Promise<void> {
  const { screens, dryRun } = flags;
  if (isPackaged(screens) || !existsSync(screens))
    throw new LayarError('not-found', `There is no project here. ${packagedRefusal}`);
  const originPath = inProject(screens, originFile);
  if (await isUpgradePending(screens)) {
    if (dryRun)
      throw new LayarError('conflict', 'An upgrade was stopped half-way. Finish it with `layar upgrade`.');
    const edited = await finishUpgrade(screens, originPath);
    const left = edited.map((path) => `${path} was edited meanwhile, so it did not get its changes.`);
    return console.log([...left, 'Finished the upgrade that was stopped half-way.'].join('\n'));
  }
  const origin = await (flags.from ? readSnapshot(flags.from) : readOrigin(originPath));
  if (!origin.has('app.json'))
    throw new LayarError('bad-option', `${flags.from} is not a screens folder: it has no app.json.`);
  const [mine, packaged] = [await readSnapshot(screens), await readSnapshot(inPackage('screens'))];
  const choose = (clash: Clash): Side | undefined =>
    (['mine', 'theirs'] as const).find((side) => flags[side]?.includes(shortId(clash))) ?? flags.keep;
  const vocabulary = await loadVocabulary(screens);
  // All three in one format, or the project's edits would take on the meaning that they have in the new one.
  const migrated = (snapshot: Snapshot): Snapshot => migrateFiles(snapshot, vocabulary);
  const { files, clashes, notes } = mergeUpgrade(
    migrated(origin),
    migrated(mine),
    migrated(packaged),
    choose,
  );
  const changed = changedPaths(mine, files);

  if (dryRun && changed.length > 0)
    console.log(describeChanges(toSources(mine), toSources(files)).map(inPlainWords).join('\n'));
  if (clashes.length > 0)
    throw new LayarError(
      'conflict',
      [
        `You and Layar ${version} have changed the same thing in ${clashes.length} place(s), so nothing was changed.`,
        ...clashes.map((clash) => `[${shortId(clash)}] ${describeClash(clash)}`),
        'Settle each with --mine ID or --theirs ID, or all the rest with --keep mine or --keep theirs.',
      ].join('\n'),
    );
  const errors = compile(files, { vocabulary }).problems.filter(stopsServing);
  if (errors.length > 0) {
    console.error(new ProblemsError(inFolder(screens, errors)).message);
    if (!flags.allowErrors)
      throw new LayarError(
        'problems',
        'The merged screens would have these errors, so nothing was changed. To take them and mend them by hand, add --allow-errors.',
      );
  }
  if (!dryRun) {
    await startUpgrade(screens, mine, files, packOrigin(packaged));
    await finishUpgrade(screens, originPath);
    await updateCompletion(screens, vocabulary);
  }
  const summary =
    changed.length > 0
      ? `${dryRun ? 'Would change' : 'Changed'} ${changed.length} file(s).`
      : `The screens have all of Layar ${version} already.`;
  console.log([...notes, summary].join('\n'));
}

export const upgradeCommand = new Command('upgrade')
  .description("Merge this version's screens into the project's copy, keeping the project's own changes.")
  .addOption(ownScreensFlag())
  .addOption(flag('--dry-run', 'list what would change, and change nothing'))
  .addOption(
    new Option(
      '--from <folder>',
      'the packaged screens that the copy was made from, if `init` did not record them',
    ),
  )
  .addOption(new Option('--mine <id...>', "settle these clashes with the project's version"))
  .addOption(new Option('--theirs <id...>', "settle these clashes with Layar's version"))
  .addOption(new Option('--keep <side>', 'settle every other clash').choices(['mine', 'theirs']))
  .addOption(new Option('--allow-errors', 'write the merged screens even if they do not compile'))
  .action(upgrade);
