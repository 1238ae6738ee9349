import { expect, test } from 'vitest';
import { shippedVocabulary } from '../../schemas/endpoints/shippedVocabulary';
import { fixtureFolders } from '../../server/compiler/project/project';
import { encodeRequest } from '../../server/lender/gateway/encodeRequest';
import { getBinding } from '../../server/lender/profile/binding';
import { loadFixtures } from '../../server/mock/fixtures/fixtures';
import { readOwnEndpoints } from '../support/ownEndpoints';
import { writeFiles } from '../support/projects';
import { scratchFolder } from '../support/servers';

function fixturesFor(files: object, fixtures: Record<string, unknown> = {}) {
  const root = scratchFolder();
  writeFiles(root, fixtures);
  const endpoints = readOwnEndpoints({ ...files }, shippedVocabulary.endpoints);
  return loadFixtures(fixtureFolders(`${root}/screens`, undefined), endpoints);
}

test('a project may give every open endpoint its own contract, whatever the packaged fixture holds', async () => {
  const open = Object.entries(shippedVocabulary.endpoints).filter(
    ([, { request, forwarded }]) => request.additionalProperties && forwarded !== 'never',
  );
  const file = { extend: true, response: { tier: 'integer' }, requiredInResponse: ['tier'] };
  const { fixtures, problems } = await fixturesFor(Object.fromEntries(open.map(([name]) => [name, file])), {
    'fixtures/endpoints/order-list.json': { all: { tier: 3 } },
  });
  expect(problems).toEqual([]);
  expect([fixtures.getData('user-info', 'india'), fixtures.getData('order-list', 'india')]).toEqual([
    undefined,
    { tier: 3 },
  ]);
});

test('an own contract takes nothing from the assumed one, not even the side that it leaves out', () => {
  const file = { extend: true, response: { jwt: 'text' } };
  const { request, response } = readOwnEndpoints({ 'sms-code-login': file }, shippedVocabulary.endpoints)[
    'sms-code-login'
  ]!;
  expect([request.required, request.additionalProperties, Object.keys(response.properties!)]).toEqual([
    undefined,
    true,
    ['jwt'],
  ]);
});

test("a fixture's cases answer by the request's fields, and are checked", async () => {
  const cities = { kind: 'read', method: 'GET', path: '/c', request: { province: 'id' }, response: ['text'] };
  const load = (cases: object[]) =>
    fixturesFor({ cities }, { 'fixtures/endpoints/cities.json': { all: [], cases } });
  const { fixtures } = await load([{ when: { province: 31 }, all: ['Jakarta'] }]);
  expect(['31', '32'].map((province) => fixtures.getData('cities', 'india', { province }))).toEqual([
    ['Jakarta'],
    [],
  ]);
  const { problems } = await load([{ when: { provence: 31 }, indai: [] }, { all: [] }]);
  expect(problems.map(({ code }) => code)).toEqual(['unknown-property', 'unknown-reference', 'bad-value']);
});

test.each([
  [{ baseUrl: 'https://lender.example' }, '/v1/loans', 'k'],
  [{ baseUrl: 'https://lender.example/v1/', headers: { 'Idempotency-Key': 'constant' } }, '/v1/loans', 'k'],
  [{ baseUrl: 'https://lender.example/sandbox', idempotencyHeader: false }, '/sandbox/loans', undefined],
  [{ baseUrl: 'https://lender.example', paths: { loans: '/v2/all' } }, '/v2/all', 'k'],
])('with the profile %j a write goes to %s with the key %s', async (profile, path, key) => {
  const { loans } = readOwnEndpoints({
    loans: { kind: 'write', method: 'POST', basePath: '/v1', path: '/loans' },
  });
  const binding = getBinding('loans', loans!, profile);
  const request = encodeRequest(
    { binding, market: '', launch: {}, payload: {}, idempotencyKey: 'k' },
    profile,
  );
  expect([request.path, request.headers['idempotency-key']]).toEqual([path, key]);
});

test("a constant idempotency key in a profile's headers gives way to the write's own", async () => {
  const profile = { baseUrl: 'https://lender.example', headers: { 'X-Idempotency-Key': 'constant' } };
  const binding = getBinding('logout', shippedVocabulary.endpoints.logout!, profile);
  const { headers } = encodeRequest(
    { binding, market: '', launch: {}, payload: {}, idempotencyKey: 'k' },
    profile,
  );
  expect([headers['x-idempotency-key'], headers['idempotency-key']]).toEqual(['k', undefined]);
});
