import { expect, test } from 'vitest';
import { compile, fixed as released } from '../../tests/support/sources';
import { inflateScreen, newCache } from './cache';

// To keep this quick there are two languages, and the screens that no edit touches are cut down to their params.
const stubs = released.stubs(/^(site|preview|promotion|complaints|offers)\//);
const app = released.edited('app.json', ({ languages }) => delete languages!['zh']);
const changed = Object.entries({ ...stubs, ...app }).map(
  ([path, value]) => [path, Buffer.from(JSON.stringify(value))] as const,
);
const small = new Map([...released.files, ...changed]);
const fixed = { files: small, sourceOf: (path: string) => String(small.get(path) as Buffer) };

const replacing = (path: string, from: string | RegExp, to: string) => {
  expect(fixed.sourceOf(path)).toMatch(from);
  return [path, Buffer.from(fixed.sourceOf(path).replace(from, to))] as const;
};

// One for each kind of thing that a screen looks up.
const edits = [
  replacing('text/id.json', 'Bayar Segera', 'Lunasi'),
  replacing('text/en.json', '{count} days', '{number} days'),
  replacing('markets/indonesia.json', 'Layar Dana', 'Dana'),
  replacing('markets/india.json', /\}\s*$/, ', "theme": { "accent": "#000000" } }'),
  replacing('fragments/amount.json', '"amount",', '"title",'),
  replacing('routes.json', '/loanDetails', '/details'),
  replacing('routes.json', '/borrowDetail', '/gone'),
  replacing('repayment/delay.json', '"params": {', '"params": { "more": { "type": "id", "required": true },'),
  replacing('assets/states/failed.svg', '<svg', '<svg id="x"'),
  replacing('documents/privacy-policy.en.md', '## ', '## New '),
  replacing('app.json', '"rotate-cw"', '"repeat"'),
  ['documents/loan-agreement.id.md', Buffer.from('Perjanjian')] as const,
];

test('after any edits, a compile with the cache gives what a fresh one gives', () => {
  const cache = newCache();
  const whole = ({ release, problems }: ReturnType<typeof compile>) =>
    JSON.stringify({ release, problems }, (key, value) =>
      key === 'entries'
        ? value.map(({ bytes }) => inflateScreen(bytes))
        : key === 'bytes'
          ? 0
          : value instanceof Map
            ? [...value]
            : value,
    );
  const unedited = whole(compile(fixed.files, { cache }));
  for (const edit of edits) {
    const files = new Map([...fixed.files, edit]);
    expect(whole(compile(files, { cache })) === whole(compile(files)), edit[0]).toBe(true);
    expect(whole(compile(fixed.files, { cache })) === unedited, `${edit[0]} undone`).toBe(true);
  }
}, 180_000);

test('a screen with a lint is not compiled again, and its lint is still reported, at its present line', () => {
  const cache = newCache();
  const [path, bytes] = replacing('repayment/delay.json', /"title": ".*"/, '"title": " "');
  const compileWith = (...more) => compile(new Map([...fixed.files, [path, bytes], ...more]), { cache });
  const lints = ({ problems }) => problems.filter(({ code }) => code === 'blank-label');
  const [first, second] = [compileWith(), compileWith()];
  expect(second.cachedScreens.filter((screen) => !first.cachedScreens.includes(screen))).toEqual([]);
  expect(lints(first)).toHaveLength(1);
  expect(lints(second)).toEqual(lints(first));
  expect(lints(compileWith([path, Buffer.from(`\n${String(bytes)}`)]))[0].line).toBe(
    lints(first)[0].line + 1,
  );
});

test('an edit recompiles only the screens that it touches', () => {
  const cache = newCache();
  const before = new Set(compile(fixed.files, { cache }).cachedScreens);
  const after = compile(new Map([...fixed.files, edits[0]!]), { cache }).cachedScreens.filter(
    (screen) => !before.has(screen),
  );
  expect(new Set(after.map(({ name, bytes }) => `${name} ${inflateScreen(bytes).locale.language}`))).toEqual(
    new Set(['card-repayment id', 'delay id', 'instalments id']),
  );
});
