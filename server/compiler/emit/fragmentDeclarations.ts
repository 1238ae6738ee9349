// A fragment may declare what it needs. Each screen that uses it then has those declarations too.
import { sharedDeclarations, type FragmentFile, type ScreenFile } from '../../../schemas/files/screen';
import { findFragmentName } from '../../../client/authoring/fragments';
import { mergeKeepingPlaces } from '../../base/json/places';
import { objectsIn } from '../objectsIn';
import type { CompileTarget } from './context';

/** The fragments that a file uses, however deep. */
export function listFragments(
  file: object,
  target: CompileTarget,
  found = new Set<FragmentFile>(),
): FragmentFile[] {
  for (const node of objectsIn(file)) {
    const name = findFragmentName(node, target.vocabulary.widgets);
    if (!name) continue;
    target.used.add(`fragment:${name}`);
    const fragment = target.project.fragments.get(name);
    if (fragment && !found.has(fragment)) listFragments(fragment, target, found.add(fragment));
  }
  return [...found];
}

/** The screen's own declaration of a name wins. A fragment's `onLoad` runs before the screen's. */
export function withFragmentDeclarations(screen: ScreenFile, target: CompileTarget): ScreenFile {
  const fragments = listFragments(screen, target);
  const merged: Record<string, object> = {};
  for (const key of sharedDeclarations) {
    if (!fragments.some((fragment) => fragment[key])) continue;
    const parts = [...fragments, screen]
      .map((file): object | undefined => file[key])
      .filter((part) => !!part);
    merged[key] = Array.isArray(parts[0])
      ? parts.flat()
      : parts.reduce((all, part) => mergeKeepingPlaces(all, part));
  }
  return Object.keys(merged).length > 0 ? mergeKeepingPlaces(screen, merged) : screen;
}
