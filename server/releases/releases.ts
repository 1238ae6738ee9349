import { compile } from '../compiler/compile';
import { readFolder } from '../compiler/read/readFolder';
import { ProblemsError } from '../json/problems';
import type { Release } from './release';

/** How many releases stay in memory, for pages that were opened before a change. */
const keptReleases = 8;

export interface Releases {
  current(): Release;
  /** Newest first. */
  recent(): readonly Release[];
  /** Makes a release the current one. */
  publish(release: Release): void;
  /** Returns its own remover. */
  onPublish(listener: (release: Release) => void): () => void;
}

export function createReleases(first: Release): Releases {
  let recent = [first];
  const listeners = new Set<(release: Release) => void>();
  return {
    current: () => recent[0] ?? first,
    recent: () => recent,
    publish(release) {
      recent = [release, ...recent.filter(({ id }) => id !== release.id)].slice(0, keptReleases);
      for (const listener of listeners) listener(release);
    },
    onPublish(listener) {
      listeners.add(listener);
      return () => void listeners.delete(listener);
    },
  };
}

export async function compileFolder(folder: string): Promise<Release> {
  const { release, problems } = compile(await readFolder(folder), folder);
  if (!release) throw new ProblemsError(problems);
  return release;
}
