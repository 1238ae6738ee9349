// The compiler's worker keeps one project's screens, and a whole compile takes seconds. Tests go back and forth
// between a few projects, so each gets a copy of the worker's module, with caches of its own.
import { hash } from 'node:crypto';

const load = (copy) => import(`../../dist/tasks.js?${copy}`);
const mostCopies = 16;
/** By project, the least recently used first. */
const copies = new Map();

function copyFor({ files = new Map(), vocabulary = '' }) {
  // A project cut down to its system screens has the same app.json, and a short routes.json.
  const key = hash(
    'sha1',
    `${vocabulary}${Buffer.from(files.get('app.json') ?? '').toString()}${files.get('routes.json')?.length > 500}`,
  );
  let copy = copies.get(key) ?? copies.size;
  if (copy === mostCopies) {
    const [[oldest, its]] = copies;
    copies.delete(oldest);
    copy = its;
  }
  copies.delete(key);
  copies.set(key, copy);
  return load(copy);
}

const task = (name) => async (input) => (await copyFor(input))[name](input);

export default Object.fromEntries(Object.keys(await load(0)).map((name) => [name, task(name)]));
