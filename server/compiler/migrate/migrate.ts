// The only code that knows how earlier versions wrote screens. What comes after it sees today's form.
import { LRUCache } from 'lru-cache';
import { findFragmentName } from '../../../client/authoring/fragments';
import { parseSource } from '../../../client/authoring/project';
import type { Vocabulary } from '../../../schemas/endpoints/vocabulary';
import { formatVersion } from '../../../schemas/files/app';
import { kindOfFile, nameOfFile, type FileKind } from '../../../schemas/files/folder';
import { asList, asObject, asText, isObject, type Json } from '../../../schemas/values';
import { decodeText, encodeLike } from '../../base/json/decode';
import { findTooDeep } from '../../base/json/parse';
import { fileStart } from '../../base/json/places';
import { collectProblems, type Problem } from '../../base/json/problems';
import type { Files } from '../../base/readFolder';
import type { Snapshot } from '../../base/snapshot';
import { objectsIn } from '../objectsIn';
import { editText, type Edit, type ParsedFile } from './edits';
import { migrateFirstFormat, type Surroundings } from './firstFormat';
import { migrateKeepAs } from './keepAs';

/** A file that can't be read is left out here, and reported by the compiler. */
function readText(files: Files, path: string): string {
  const bytes = files.get(path);
  return (bytes instanceof Uint8Array && decodeText(path, bytes, () => {})?.text) || '';
}

const parsed = new LRUCache<string, { value: Json }>({
  max: 2000,
  memoMethod: (text) => ({ value: findTooDeep(text) === undefined ? parseSource(text) : null }),
});
const parseJson = (files: Files, path: string): Json => parsed.memo(readText(files, path)).value;

const parseFile = (files: Files, file: string): ParsedFile => ({
  file,
  root: asObject(parseJson(files, file)),
});

const listFiles = (files: Files, kind: FileKind): string[] =>
  [...files.keys()].filter((path) => kindOfFile(path) === kind);

const readVersion = (files: Files): unknown => parseFile(files, 'app.json').root.formatVersion;

/** The edits that bring a screens folder into today's form, with the same behaviour. None if it is in that form. */
export function migrate(
  files: Files,
  vocabulary: Vocabulary,
  onOldScreen?: (screen: ParsedFile) => void,
): Edit[] {
  const isOldFolder = readVersion(files) === 1;
  const screenPaths = listFiles(files, 'screen');
  if (!isOldFolder && !screenPaths.some((path) => /"(format|keepAs)"\s*:/.test(readText(files, path))))
    return [];

  const byName = (paths: string[]): Map<string, ParsedFile> =>
    new Map(paths.map((path) => [nameOfFile(path), parseFile(files, path)]));
  const [screens, fragments] = [byName(screenPaths), byName(listFiles(files, 'fragment'))];
  const app = parseFile(files, 'app.json');
  function withFragments(...roots: ParsedFile[]): ParsedFile[] {
    const found = new Set(roots);
    // A Set's loop also visits what is added during it.
    for (const { root } of found)
      for (const node of objectsIn(root)) {
        const fragment = fragments.get(findFragmentName(node, vocabulary.widgets) ?? '');
        if (fragment) found.add(fragment);
      }
    return [...found];
  }
  // In a folder of version 1, a screen said `"format": 2` to be in today's form.
  const isOld = ({ root }: ParsedFile): boolean => (root.format ?? (isOldFolder ? 1 : 2)) === 1;
  let shared: ParsedFile[] | undefined;
  const around: Surroundings = {
    vocabulary,
    routes: asList(parseJson(files, 'routes.json')).filter(isObject),
    findScreen: (name) => screens.get(asText(name))?.root,
    isShared(path) {
      shared ??= [...screens.values()].flatMap((screen) => (isOld(screen) ? [] : withFragments(screen, app)));
      return shared.some(({ file }) => file === path);
    },
  };

  const edits: Edit[] = isOldFolder
    ? [{ file: app.file, path: ['formatVersion'], value: formatVersion }]
    : [];
  for (const screen of screens.values()) {
    const { file, root } = screen;
    if (root.format === 1 || root.format === 2) edits.push({ file, path: ['format'], value: undefined });
    const changes = isOld(screen)
      ? migrateFirstFormat(screen, withFragments(screen, app).slice(1), around)
      : [];
    if (changes.length > 0) onOldScreen?.(screen);
    edits.push(...changes);
    if (root.fields) edits.push(...migrateKeepAs(screen, withFragments(screen).slice(1), vocabulary.widgets));
  }
  return edits;
}

/** The files with `migrate`'s edits written into them. */
export function migrateFiles(files: Snapshot, vocabulary: Vocabulary): Snapshot {
  const edits = migrate(files, vocabulary);
  const migrated = new Map(files);
  for (const path of new Set(edits.map(({ file }) => file))) {
    const text = editText(
      readText(files, path),
      edits.filter(({ file }) => file === path),
    );
    migrated.set(path, encodeLike(files.get(path), text));
  }
  return migrated;
}

/** For a merge: an edit made in an older format would mean something else in a newer one. */
export function alignFormats<Sides extends Snapshot[]>(vocabulary: Vocabulary, ...sides: Sides): Sides {
  const versions = new Set(sides.map(readVersion).filter((version) => version !== undefined));
  return versions.size > 1 ? (sides.map((files) => migrateFiles(files, vocabulary)) as Sides) : sides;
}

/** The screens that are read in the first format only because they name none, and that would differ in today's. */
export function findOldScreens(files: Files, vocabulary: Vocabulary): Problem[] {
  const { report, problems } = collectProblems();
  if (readVersion(files) === 1)
    migrate(files, vocabulary, ({ file, root }) => {
      if (root.format === undefined)
        report(
          fileStart(file),
          'old-format',
          'This screen is read in the first format, where a param goes along only if it is required. If it is new, give it "format": 2. After `layar upgrade` no screen needs that.',
        );
    });
  return problems();
}
