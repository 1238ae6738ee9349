import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Ajv } from 'ajv';
import { expect, test } from 'vitest';
import { shippedVocabulary } from '../schemas/endpoints/shippedVocabulary';
import {
  actionExamples,
  exampleScreen,
  functionExamples,
  ruleExamples,
  widgetExamples,
} from '../scripts/examples';
import { reference } from '../scripts/reference';
import { editorFiles } from '../server/compiler/project/editorSchemas';
import { formatProblem } from '../server/base/json/problems';
import { compile, shipped } from './support/sources';

test('the reference is what the schemas say', async () => {
  await expect(reference()).toMatchFileSnapshot('../docs/reference.md');
});

test('every example in the reference compiles', () => {
  const calls = Object.entries(functionExamples).map(([name, args]) => ({
    do: 'stop',
    when: `{{ ${name}(${args}) == null }}`,
  }));
  const ruled = Object.entries(ruleExamples).map(([rule, [type, takes]]) => [
    `${rule}Field`,
    { type, validations: [{ rule, ...takes, message: 'No' }] },
  ]);
  const screen = {
    ...exampleScreen,
    fields: { ...(exampleScreen.fields as object), ...Object.fromEntries(ruled) },
    onEnter: [...Object.entries(actionExamples).map(([name, rest]) => ({ do: name, ...rest })), ...calls],
    sections: [
      ...Object.entries(widgetExamples).map(([widget, rest]) => ({ widget, ...rest })),
      ...ruled
        .filter(([, { type }]) => type === 'text')
        .map(([field]) => ({ widget: 'input', field, label: 'Text' })),
    ],
  };
  const routes = [...JSON.parse(shipped.sourceOf('routes.json')), { path: '/example', screen: 'example' }];
  const files = shipped.withChanges({
    ...shipped.stubs(/./),
    'routes.json': routes,
    'mine/example.json': screen,
  });
  const { endpoints } = shippedVocabulary;
  const statement = { ...endpoints['get-captcha'], client: 'file', request: {} };
  const vocabulary = { ...shippedVocabulary, endpoints: { ...endpoints, statement } };
  const { problems } = compile(files, { vocabulary });
  expect(problems.filter(({ severity }) => severity === 'error').map(formatProblem)).toEqual([]);
});

test.each(Object.entries(editorFiles(shippedVocabulary)))(
  '%s is what the schemas say',
  async (path, content) => {
    await expect(content).toMatchFileSnapshot(`../${path}`);
  },
);

test("VS Code's schemas accept the shipped files, and refuse a misspelt prop deep inside one", () => {
  const ajv = new Ajv({ strict: false, validateFormats: false, inlineRefs: false });
  const checker = (kind: string) =>
    ajv.compile(JSON.parse(editorFiles(shippedVocabulary)[`.vscode/schemas/${kind}.json`]!));
  const under = (folder: string) => [...shipped.files.keys()].filter((path) => path.startsWith(folder));
  const filesByKind = {
    screen: shipped.screenPaths,
    fragment: under('fragments/'),
    market: under('markets/'),
    text: under('text/'),
    app: ['app.json'],
    routes: ['routes.json'],
  };
  for (const [kind, paths] of Object.entries(filesByKind)) {
    const check = checker(kind);
    expect(paths.filter((path) => !check(JSON.parse(shipped.sourceOf(path))))).toEqual([]);
  }
  expect(
    checker('screen')(
      JSON.parse(shipped.sourceOf('loans/loan-confirm.json').replace('"replace"', '"replase"')),
    ),
  ).toBe(false);
});

test('the examples of "your first screen" compile, and its mistake gives the message that it shows', () => {
  const guide = readFileSync('docs/first-screen.md', 'utf8');
  const [screen, route, english, indonesian, variants] = [...guide.matchAll(/```json\n([^]*?)```/g)].map(
    ([, json]) => json!,
  );
  const files = {
    ...shipped.edited('routes.json', (routes) => (routes as unknown as object[]).push(JSON.parse(route!))),
    ...shipped.edited('text/en.json', (texts) => Object.assign(texts, JSON.parse(english!))),
    ...shipped.edited('text/id.json', (texts) => Object.assign(texts, JSON.parse(indonesian!))),
  };
  const path = 'loans/next-payment.json';
  expect(
    shipped
      .compile({
        ...files,
        [path]: { ...JSON.parse(screen!), ...JSON.parse(variants!) },
      })
      .problems.filter(({ severity }) => severity !== 'finding'),
  ).toEqual([]);
  const { problems } = shipped.compile({ ...files, [path]: screen!.replace('.dueTime', '.dueTme') });
  expect(guide).toContain(formatProblem(problems[0]!).split('\n')[0]);
});

test('every link in the README and the manual leads to a file, and to a heading in it', () => {
  const anchorsOf = (page: string) =>
    [...readFileSync(page, 'utf8').matchAll(/^#+ (.*)$/gm)].map(([, heading]) =>
      heading!
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
  for (const page of [
    'README.md',
    'CHANGELOG.md',
    ...readdirSync('docs')
      .filter((name) => name.endsWith('.md'))
      .map((name) => `docs/${name}`),
  ]) {
    for (const [link, file, anchor] of readFileSync(page, 'utf8').matchAll(/\]\(([^)#:]*)(?:#([^)]*))?\)/g)) {
      const target = file ? join(dirname(page), file) : page;
      expect(existsSync(target), `${page}: ${link}`).toBe(true);
      if (anchor) expect(anchorsOf(target), `${page}: ${link}`).toContain(anchor);
    }
  }
});
