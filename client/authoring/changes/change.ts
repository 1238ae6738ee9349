import type { ChangeNote, Sources } from '../../../schemas/messages/editor';
import { asObject, type Json } from '../../../schemas/values';
import { removeAndTidy, setValue, type JsonPath } from '../jsonEdits';
import { listLeaves, readValue } from '../project';

export interface Change extends ChangeNote {
  /** The newer sources without this change. */
  takeBack: () => Sources;
}

export type Describer = (file: string, before: Sources, after: Sources) => Change[];

export const verbFor = (before: unknown, after: unknown): string =>
  before === undefined ? 'Added' : after === undefined ? 'Removed' : 'Changed';

export const bothSides = (before: string | undefined, after: string | undefined): Partial<ChangeNote> => ({
  ...(before !== undefined && { before }),
  ...(after !== undefined && { after }),
});

export function changedLeaves(
  file: string,
  before: Sources,
  after: Sources,
): [JsonPath, Json | undefined, Json | undefined][] {
  const paths = [before, after].flatMap((sources) => listLeaves(asObject(readValue(sources, file))));
  return [...new Map(paths.map(([path]) => [JSON.stringify(path), path])).values()].flatMap((path) => {
    const [old, now] = [before, after].map((sources) => readValue(sources, file, ...path));
    return old === now ? [] : [[path, old, now]];
  });
}

/** `after`, with the value at one path as it is in `before`. */
export function restoreLeaf(file: string, before: Sources, after: Sources, path: JsonPath): Sources {
  const [source = '{}\n', old] = [after[file], readValue(before, file, ...path)];
  return { ...after, [file]: old === undefined ? removeAndTidy(source, path) : setValue(source, path, old) };
}
