import { shippedVocabulary } from '../../schemas/endpoints/shippedVocabulary';
import { readFolder } from '../../server/base/readFolder';
import { newCache, type CompileCache } from '../../server/compiler/cache';
import { compile as compileFiles } from '../../server/compiler/compile';
import { fixedScreens } from './released';

export const compile = (files, options = {}, paths = {}) =>
  compileFiles(files, { vocabulary: shippedVocabulary, paths, ...options });

type Changes = Record<string, string | object | undefined>;

const isScreen = (path: string) =>
  /^(?!markets|text|fragments|assets|documents|system)\w+\/.*\.json$/.test(path);

function withChanges(files: Iterable<[string, unknown]>, changes: Changes) {
  const changed = new Map(files);
  for (const [path, content] of Object.entries(changes)) {
    if (content === undefined) changed.delete(path);
    else if (content instanceof Uint8Array) changed.set(path, content);
    else
      changed.set(
        path,
        Buffer.from(typeof content === 'string' ? content : JSON.stringify(content, null, 2)),
      );
  }
  return changed as Map<string, Uint8Array>;
}

async function projectIn(folder: string) {
  const files = await readFolder(folder);
  // A whole compile takes seconds, and one after a change a twentieth of that. A change to app.json or a market
  // outdates most of a cache, so each has its own, which begins as a copy of the first.
  const caches = new Map<string, CompileCache>();
  function cacheFor(changes: Changes) {
    const key = JSON.stringify(
      Object.entries(changes).filter(([path]) => /^(app\.json|markets\/)/.test(path)),
    );
    const [first = newCache()] = caches.values();
    if (!caches.has(key))
      caches.set(key, { ...first, files: new Map(first.files), screens: new Map(first.screens) });
    return caches.get(key);
  }
  const sourceOf = (path: string) => Buffer.from(files.get(path) as Uint8Array).toString();
  return {
    files,
    sourceOf,
    screenPaths: [...files.keys()].filter(isScreen),
    withChanges: (changes: Changes) => withChanges(files, changes),
    compile: (changes: Changes = {}, paths = {}, options = {}) =>
      compile(withChanges(files, changes), { cache: cacheFor(changes), ...options }, paths),
    /** The screens at these paths, cut down to their params so that they compile at once. */
    stubs: (paths: RegExp) =>
      Object.fromEntries(
        [...files.keys()]
          .filter((path) => isScreen(path) && paths.test(path))
          .map((path) => [path, { title: 'A', sections: [], params: JSON.parse(sourceOf(path)).params }]),
      ),
    /** One of its JSON files after a change. */
    edited(path: string, change: (value: Record<string, never>) => unknown) {
      const value = JSON.parse(sourceOf(path));
      change(value);
      return { [path]: value };
    },
  };
}

export const shipped = await projectIn('screens');
/** For tests that need to know a project's wording or layout: no edit of the shipped screens changes this one. */
export const fixed = await projectIn(fixedScreens());

const oneScreen = { cache: newCache() };

/** Compiles one screen, at `/test`, over the fixed texts, fragments and markets. Quick, since the other screens are left out. */
export function compileScreen(screen: string | object, more: Changes = {}, options: object = oneScreen) {
  const content =
    typeof screen === 'string' || screen instanceof Uint8Array
      ? screen
      : { title: 'Test', sections: [], ...screen };
  const changes = { 'routes.json': [{ path: '/test', screen: 'test' }], 'mine/test.json': content, ...more };
  const others = [...fixed.files].filter(([path]) => !isScreen(path));
  const { release, problems } = compile(withChanges(others, changes), options);
  const errors = problems.filter(({ severity }) => severity === 'error');
  return { release, problems, errors, screen: release?.markets[0]?.screens.get('en')?.get('test') };
}
