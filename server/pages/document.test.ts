import { expect, test } from 'vitest';
import { getFrame } from './document';

const bundle = { build: '', scripts: [], runtime: '', style: '', pieces: {}, files: new Map() };

test.each([
  ['own-chart', /style-src 'self' 'unsafe-inline';/],
  ['extras', /style-src 'self' 'sha256-[^']+';/],
])("only a page with a project's own widget allows style attributes: %s", (piece, policy) => {
  const screen = { title: '', locale: { language: 'en' }, pieces: [piece] };
  expect(getFrame({ basePath: '', pieces: [], screen } as never, bundle, false).policy).toMatch(policy);
});
