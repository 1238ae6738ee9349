import fc from 'fast-check';
import { parseTree, type Node } from 'jsonc-parser';
import { expect, test } from 'vitest';
import { shipped } from '../../tests/support/sources';

interface Name {
  kind: string;
  path: string;
  /** Of its last character. */
  offset: number;
}

const patterns = {
  'data field': /\bdata\.\w+(?:\.\w+)+/g,
  'text key': /\bt\('[\w.]+/g,
  widget: /"widget": "\w+/g,
  endpoint: /"endpoint": "[\w-]+/g,
  screen: /"to": "[\w-]+/g,
};

function propsIn(node: Node): number[] {
  const keys = node.type === 'object' ? node.children!.map((property) => property.children![0]!) : [];
  const own = keys.some(({ value }) => value === 'widget')
    ? keys.map(({ offset, length }) => offset + length - 2)
    : [];
  return [...own, ...(node.children ?? []).flatMap(propsIn)];
}

const names: Name[] = shipped.screenPaths.flatMap((path) => [
  ...Object.entries(patterns).flatMap(([kind, pattern]) =>
    [...shipped.sourceOf(path).matchAll(pattern)].map((match) => ({
      kind,
      path,
      offset: match.index + match[0].length - 1,
    })),
  ),
  ...propsIn(parseTree(shipped.sourceOf(path))!).map((offset) => ({ kind: 'prop', path, offset })),
]);

const inEnglish = (market: object) =>
  Object.assign(market, { language: 'en', languages: ['en'], text: undefined });

// To keep this quick there is one language, and the other screens are cut down to their params.
const quick = {
  ...shipped.stubs(/./),
  ...shipped.edited('app.json', (app) =>
    Object.assign(app, { languages: { en: {} }, loading: [], failed: [] }),
  ),
  ...shipped.edited('markets/india.json', inEnglish),
  ...shipped.edited('markets/indonesia.json', inEnglish),
  'text/hi.json': undefined,
  'text/id.json': undefined,
  'text/zh.json': undefined,
};

const counts = { 'data field': 100, 'text key': 150, widget: 100, prop: 120, endpoint: 30, screen: 20 };

test.each(Object.entries(counts))(
  'a misspelt %s is refused at its line, %i times over',
  (kind, count) => {
    const chosen = fc.sample(
      fc.shuffledSubarray(
        names.filter((name) => name.kind === kind),
        { minLength: count, maxLength: count },
      ),
      { seed: 6, numRuns: 1 },
    )[0]!;
    const missed = chosen.filter(({ path, offset }) => {
      const source = shipped.sourceOf(path);
      const line = source.slice(0, offset).split('\n').length;
      const { release, problems } = shipped.compile({
        ...quick,
        [path]: `${source.slice(0, offset)}q${source.slice(offset)}`,
      });
      return (
        release ||
        !problems.some(
          (problem) => problem.file === path && problem.line === line && problem.severity === 'error',
        )
      );
    });
    expect(
      missed.map(({ path, offset }) => `${path}: ${shipped.sourceOf(path).slice(offset - 30, offset + 1)}`),
    ).toEqual([]);
    expect(shipped.compile(quick).release).toBeDefined();
  },
  180_000,
);
