import { compile } from '../../server/compiler/compile';
import { readFolder } from '../../server/compiler/read/readFolder';

export const shipped = await readFolder('screens');
export const sourceOf = (path: string) => Buffer.from(shipped.get(path) as Uint8Array).toString();

type Changes = Record<string, string | object | undefined>;

function withChanges(files: Iterable<[string, unknown]>, changes: Changes) {
  const changed = new Map(files);
  for (const [path, content] of Object.entries(changes)) {
    if (content === undefined) changed.delete(path);
    else
      changed.set(
        path,
        content instanceof Uint8Array
          ? content
          : Buffer.from(typeof content === 'string' ? content : JSON.stringify(content, null, 2)),
      );
  }
  return changed as typeof shipped;
}

export const compileShipped = (changes: Changes = {}, paths = {}) =>
  compile(withChanges(shipped, changes), { paths });

const isScreen = (path: string) =>
  /^(?!markets|text|fragments|assets|documents|system)\w+\/.*\.json$/.test(path);

export const screenPaths = [...shipped.keys()].filter(isScreen);

/** Compiles one screen, at `/test`, over the shipped texts, fragments and markets. Quick, since the other screens are left out. */
export function compileScreen(screen: string | object, more: Changes = {}) {
  const content =
    typeof screen === 'string' || screen instanceof Uint8Array
      ? screen
      : { title: 'Test', sections: [], ...screen };
  const changes = { 'routes.json': [{ path: '/test', screen: 'test' }], 'mine/test.json': content, ...more };
  const { release, problems } = compile(
    withChanges(
      [...shipped].filter(([path]) => !isScreen(path)),
      changes,
    ),
  );
  const errors = problems.filter(({ severity }) => severity === 'error');
  return { release, problems, errors, screen: release?.markets[0]?.screens.get('en')?.get('test') };
}

/** A shipped JSON file after a change. */
export function edited(path: string, change: (value: Record<string, never>) => unknown) {
  const value = JSON.parse(sourceOf(path));
  change(value);
  return { [path]: value };
}
