// Merges the packaged screens into a project's copy. "Mine" is the project, and "theirs" is this version of Layar.
import type { Choices, Clash } from '../../../schemas/messages/editor';
import { changesBetween } from '../../../client/authoring/project';
import { toSources } from '../../compiler/sources';
import { encodeLike } from '../../base/json/decode';
import { tryMerge } from '../merge/mergeSnapshots';
import type { Snapshot } from '../../base/snapshot';
import { fitToProject } from './fitToProject';

export interface Upgrade {
  files: Snapshot;
  clashes: Clash[];
  notes: string[];
}

export function mergeUpgrade(
  origin: Snapshot,
  mine: Snapshot,
  packaged: Snapshot,
  choose: (clash: Clash) => Choices[string] | undefined,
): Upgrade {
  const found = tryMerge(origin, mine, packaged).clashes;
  // What the project has removed stays removed, however it has changed since.
  const sides = found.map((clash) => [clash.id, clash.mine === undefined ? 'mine' : choose(clash)]);
  const choices = Object.fromEntries(sides.filter(([, side]) => side)) as Choices;
  const { merged, clashes } = tryMerge(origin, mine, packaged, choices);

  const notes: string[] = [];
  const sources = toSources(merged);
  const fitted = fitToProject(sources, { origin: toSources(origin), mine: toSources(mine), notes });
  const files = new Map(merged);
  for (const [path, text] of Object.entries(changesBetween(sources, fitted)))
    if (text === null) files.delete(path);
    else files.set(path, encodeLike(merged.get(path), text));
  return { files, clashes: clashes.filter(({ id }) => !choices[id]), notes };
}
