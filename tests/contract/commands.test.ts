import { readFileSync, writeFileSync } from 'node:fs';
import type { ServerResponse } from 'node:http';
import { Validator } from '@seriousme/openapi-schema-validator';
import request from 'supertest';
import { expect, test } from 'vitest';
import { endpoints } from '../../schemas/endpoints';
import { loadProfile } from '../../server/lender/profile/profile';
import { fewScreens } from '../editor/fewScreens';
import { layar, startLayar } from '../support/cli';
import { ok } from '../support/recordingLender';
import { loan, offer } from '../support/replies';
import { editJson, smallScreens } from '../support/screens';
import { scratchFolder, startLive, writeProfile } from '../support/servers';

const { origin, lender, profilePath, notices } = await startLive();

test('serve prints links that work', async () => {
  const { output } = await startLayar(['serve']);
  const pages = await Promise.all(
    output()
      .match(/http:\S+/g)!
      .map(async (link) => (await fetch(link)).text()),
  );
  expect(pages).toEqual([
    expect.stringContaining('₹50,000'),
    expect.stringContaining('Rp3.000.000'),
    expect.stringContaining('Mock lender'),
    expect.stringContaining('Layar editor'),
  ]);
});

test('a broken screen stops the start with file, line and cause; so do a busy port and a missing folder', async () => {
  const screens = smallScreens();
  writeFileSync(
    `${screens}/system/delay.json`,
    '{\n  "title": "x",\n  "sections": [{ "widget": "buton" }]\n}',
  );
  expect(await layar(['serve', '--screens', screens])).toEqual({
    code: 1,
    output: expect.stringContaining(
      'system/delay.json:3:28 unknown-reference There is no widget "buton". Did you mean "button"?',
    ),
  });
  const { port } = new URL(origin);
  expect(await layar(['serve', '--screens', smallScreens()], { env: { LAYAR_PORT: port } })).toEqual({
    code: 1,
    output: `Port ${port} is in use. Pick another.\n`,
  });
  expect(await layar(['serve', '--screens', 'nowhere'])).toEqual({
    code: 1,
    output: 'There is no folder at nowhere.\n',
  });
});

test('SIGTERM finishes a call in flight, closes its connection, and exits cleanly', async () => {
  const waiting: ServerResponse[] = [];
  lender.answer('loan-details', (response) => waiting.push(response));
  const server = await startLayar(['serve', '--profile', profilePath, '--screens', smallScreens()]);
  await fetch(`${server.origin}/healthz`).then((response) => response.text());
  const call = fetch(`${server.origin}/api/loan-details?token=T`, { method: 'POST' });
  await expect.poll(() => waiting).toHaveLength(1);
  server.child.kill('SIGTERM');
  await expect
    .poll(() =>
      request(server.origin)
        .get('/healthz')
        .then(
          () => 'open',
          () => 'closed',
        ),
    )
    .toBe('closed');
  waiting[0]!.end(JSON.stringify(loan()));
  const response = await call;
  expect([response.headers.get('connection'), (await response.json()).code, await server.exited]).toEqual([
    'close',
    '00',
    [0, null],
  ]);
});

test('init gives screens that check and serve, and never overwrites them', async () => {
  const folder = `${scratchFolder()}/mine`;
  expect((await layar(['init', folder])).code).toBe(0);
  editJson(`${folder}/screens/text/en.json`, (texts) =>
    Object.assign(texts.confirm, { title: 'My own title' }),
  );
  expect(await layar(['init', folder])).toMatchObject({
    code: 1,
    output: expect.stringContaining('exists already'),
  });
  expect((await layar(['check', '--profile', 'profile.json'], { cwd: folder })).code).toBe(0);
  expect(readFileSync(`${folder}/.vscode/settings.json`, 'utf8')).toBe(
    readFileSync('.vscode/settings.json', 'utf8'),
  );
  const server = await startLayar(['serve'], folder);
  expect((await request(server.origin).get('/loanConfirm?token=t&type=1&productId=1')).text).toContain(
    'My own title',
  );
});

test('check lists the findings and exits 0; --go-live exits 1; --json is for tools', async () => {
  const screens = fewScreens(['loan-confirm'], scratchFolder('screens'));
  expect(await layar(['check', '--screens', screens], { env: { LAYAR_GO_LIVE: 'false' } })).toMatchObject({
    code: 0,
    output: expect.stringMatching(/loan-confirm\.json:\d+:\d+ consent-preselected/),
  });
  const { code, output } = await layar(['check', '--go-live', '--json']);
  expect(code).toBe(1);
  expect(JSON.parse(output).problems).toContainEqual(
    expect.objectContaining({ code: 'review-gated', severity: 'finding', line: expect.any(Number) }),
  );
});

test.each([[[]], [['--gateway']]])('openapi %j is valid OpenAPI 3.1 with every endpoint', async (flags) => {
  const document = JSON.parse((await layar(['openapi', ...flags])).output);
  const validator = new Validator();
  expect([await validator.validate(document), validator.version]).toEqual([{ valid: true }, '3.1']);
  const names = Object.values<object>(document.paths).flatMap((path) =>
    Object.values(path).map(({ operationId }) => operationId),
  );
  expect(names).toEqual(
    Object.keys(endpoints).filter((name) => flags.length === 0 || name !== 'contacts-upload'),
  );
});

test("mock runs alone, at the plain paths and at a profile's hidden ones, in its names", async () => {
  const profile = writeProfile({
    baseUrl: 'https://lender.example/base',
    paths: { 'loan-details': '/w/7f' },
    launchKeys: { token: 'tk' },
    envelope: { code: 'c', data: 'd' },
    endpoints: { 'loan-details': { response: { orderStatus: 'order.st' } } },
  });
  const mock = await startLayar(['mock', '--profile', profile]);
  expect((await request(mock.origin).get('/v3/loan-details/loan-details?token=T')).body).toMatchObject({
    code: '00',
    data: { orderStatus: 174 },
  });
  expect((await request(mock.origin).get('/base/w/7f?tk=T&scenario=status-180')).body).toMatchObject({
    c: '00',
    d: { order: { st: 180 } },
  });
  expect((await request(mock.origin).get('/_mock')).status).toBe(200);
});

test('verify reports field by field, names what is unconfirmed, and sends no write', async () => {
  lender.answer('loan-details', loan({ isDelay: 'maybe' }));
  lender.answer('loan-detail-confirm', offer());
  lender.answer('contract', ok([{ title: 'Terms' }]));
  const { code, output } = await layar(
    ['verify', '--profile', profilePath, '--with', 'productId=5', 'orderId=6'],
    { env: { LAYAR_TOKEN: 'SECRET' } },
  );
  expect(code).toBe(1);
  for (const line of [
    'ok       contract',
    'differs  loan-detail-confirm',
    'popTitle is absent (text)',
    'FAILED   loan-details',
    'isDelay is not clearly integer',
    'delayShouldPayAmount is required but missing',
    'skipped  problem-detail: needs --with problemId=',
    'Guessed paths',
  ])
    expect(output).toContain(line);
  expect(output).not.toContain('SECRET');
  const reads = Object.values(endpoints)
    .filter(({ kind }) => kind === 'read')
    .map(({ path }) => path);
  expect(lender.received.length).toBeGreaterThan(10);
  expect(lender.received.filter(({ path }) => !reads.includes(path))).toEqual([]);
});

test('verify --dry-run prints the requests with secrets masked, and sends nothing', async () => {
  const profile = writeProfile({
    baseUrl: lender.origin,
    headers: { 'x-key': 'SECRET-1' },
    endpoints: { contract: { constants: { sign: '${SIGN}' } } },
  });
  const { code, output } = await layar(
    ['verify', '--profile', profile, '--dry-run', '--token', 'SECRET-2', '--with', 'productId=5'],
    { env: { SIGN: 'SECRET/3' } },
  );
  expect(output).toContain(
    `GET ${lender.origin}/v3/contract/contract?productId=5&scene=3&sign=***&token=***&type=1\n`,
  );
  expect([code, output.includes('x-key: ***'), output.includes('SECRET'), lender.received]).toEqual([
    0,
    true,
    false,
    [],
  ]);
});

test.each([
  [{ baseUrl: 'lender.example' }, '"baseUrl" must look like'],
  [{ prefx: '/a' }, 'Did you mean "prefix"?'],
  [{ paths: { 'loan-detials': '/a' } }, 'Did you mean "loan-details"?'],
  [{ headers: { key: '${NOT_SET}' } }, 'The environment variable NOT_SET is not set.'],
  [{ headers: { key: 'a\nb' } }, 'HTTP does not allow'],
  [{ endpoints: { 'loan-details': { response: { orderStatos: 'x' } } } }, 'Did you mean "orderStatus"?'],
  [{ launchKeys: { token: 'gid' } }, 'Two launch parameters'],
  [{ caFile: 'nowhere.pem' }, 'holds no PEM certificate'],
])('the profile %j is refused with its cause', async (profile, cause) => {
  await expect(
    loadProfile(writeProfile({ baseUrl: 'https://lender.example', ...profile }), endpoints, {}),
  ).rejects.toThrow(cause);
});

test('a changed profile reloads without dropping a call, with a host for each market; a broken one is ignored', async () => {
  const waiting: ServerResponse[] = [];
  lender.answer('loan-details', (response) => waiting.push(response));
  const inFlight = request(origin)
    .post('/api/loan-details?token=T')
    .then(({ body }) => body.code);
  await expect.poll(() => waiting).toHaveLength(1);
  writeFileSync(
    profilePath,
    JSON.stringify({
      baseUrl: `${lender.origin}/all`,
      markets: { indonesia: { baseUrl: `${lender.origin}/id` } },
      envelope: { code: 'c' },
    }),
  );
  await expect.poll(() => notices.join()).toContain('Reloaded');
  waiting[0]!.end(JSON.stringify(loan()));
  expect(await inFlight).toBe('00');

  writeFileSync(profilePath, JSON.stringify({ baseUrl: lender.origin, markets: { indonesa: {} } }));
  await expect.poll(() => notices.join()).toContain('Did you mean "indonesia"?');
  for (const type of [1, 2]) await request(origin).post(`/api/delay-detail?token=T&type=${type}`);
  expect(lender.callsTo('delay-detail').map(({ path }) => path)).toEqual([
    '/all/v3/loan-details/delay-detail',
    '/id/v3/loan-details/delay-detail',
  ]);
});
