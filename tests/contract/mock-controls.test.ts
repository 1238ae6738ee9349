// The mock's loan, and what steers it: its clock, scenarios and faults.
import { writeFileSync } from 'node:fs';
import request from 'supertest';
import { expect, test } from 'vitest';
import { sumMoney } from '../../client/format/money';
import { createBorrowers, maxBorrowers } from '../../server/mock/borrowers';
import { callApi } from '../support/projects';
import { newToken, scratchFolder, startServer } from '../support/servers';

const server = await startServer();

const call = async (name: string, query: string, payload: object = {}, origin = server.origin) =>
  (await request(origin).post(`/api/${name}?${query}`).set('Idempotency-Key', newToken()).send(payload)).body;
const statusOf = async (token: string) => (await call('loan-details', `token=${token}`)).data.orderStatus;
const planOf = async (token: string) =>
  (await call('loan-play-detail', `token=${token}`)).data.repayPlanDetail;
const control = (token: string, method: string, path: string, body?: object) =>
  server.control(method, `/borrowers/${token}${path}`, body);

test('a confirmed loan moves through review and payout, falls overdue by the clock, and is settled by payments', async () => {
  const [token, other] = [newToken(), newToken()];
  await call('loan-detail-push', `token=${token}`, { amount: '50000', periods: 120, productId: '1' });
  const seen = [await statusOf(token)];
  for (const jump of [{ seconds: 10 }, { seconds: 10 }, { days: 31 }])
    seen.push(await control(token, 'POST', '/clock', jump).then(() => statusOf(token)));
  // A day late costs the penalty of 1,000, and 5%.
  const bill = (amount: string) => call('generate-vcode', `token=${token}`, { amount });
  const pay = async () => seen.push(await control(token, 'POST', '/pay').then(() => statusOf(token)));
  await bill('15161.50').then(pay);
  // The agreement allows prepayment from half of the term, which is day 60.
  await control(token, 'POST', '/clock', { days: 28 });
  expect((await bill('40462.50')).code).toBe('800008');
  expect((await bill('13487.50')).code).toBe('00');
  await control(token, 'POST', '/clock', { days: 1 });
  await bill('40462.50').then(pay);
  expect(seen).toEqual([21, 151, 174, 180, 174, 200]);
  expect([(await planOf(token)).repayYetDetail.length, (await planOf(other)).repayYetDetail.length]).toEqual([
    4, 1,
  ]);
  await control(token, 'DELETE', '');
  expect(await planOf(token)).toEqual(await planOf(other));
});

test('the mock refuses what a lender would', async () => {
  const token = newToken();
  const codeOf = async (name: string, payload: object) =>
    (await callApi(server.origin, name, payload, `token=${token}&type=1`)).code;
  const wait = (days: number) => server.control('POST', `/borrowers/${token}/clock`, { days });
  expect(await codeOf('generate-vcode', { amount: '999999' })).toBe('800007');
  const confirm = { productId: '1', amount: '50000', periods: 120 };
  expect([await codeOf('loan-detail-push', confirm), await codeOf('loan-detail-push', confirm)]).toEqual([
    expect.stringMatching(/^0+$/),
    '4103',
  ]);
  expect(await codeOf('generate-vcode', { amount: '53950' })).toBe('800008');
  await wait(50);
  expect(await codeOf('delay-detail', {})).toBe('4202');
  await wait(11);
  const { repayPlanDetail } = (await callApi(server.origin, 'loan-play-detail', {}, `token=${token}&type=1`))
    .data;
  await codeOf('generate-vcode', {
    amount: sumMoney(repayPlanDetail.repayWaitDetail.map(({ totalAmount }) => totalAmount)),
  });
  await server.control('POST', `/borrowers/${token}/pay`);
  expect([await codeOf('generate-vcode', { amount: '1' }), await codeOf('delay-detail', {})]).toEqual([
    '800003',
    '4202',
  ]);
});

test('an extension moves the due date', async () => {
  const token = newToken();
  const dueAt = async () => Date.parse((await planOf(token)).repayWaitDetail[0].dueTime);
  const before = await dueAt();
  await call('generate-vcode', `token=${token}`, { amount: '1250.50', is_display: 1 });
  await control(token, 'POST', '/pay');
  expect(((await dueAt()) - before) / 86_400_000).toBe(14);
});

test('50 tokens run different scenarios at once without crossing', async () => {
  const statuses = [21, 151, 170, 174, 180, 110, 200, 3, 4, 5];
  const run = async (index: number) => {
    const [token, status] = [newToken(), statuses[index % 10]];
    const query = `token=${token}&type=${1 + (index % 2)}`;
    await call('generate-vcode', `${query}&scenario=status-${status}`, { amount: String(index + 1) });
    await call('problem-save', query, { problemType: 2, problemDetail: `from ${token}.` });
    expect((await call('loan-details', query)).data.orderStatus).toBe(status);
    expect(JSON.stringify(await call('problem-list', query)).match(/from token-\d+/g)).toSatisfy(
      (all: string[]) => all.every((text) => text === `from ${token}`),
    );
    expect(Object.values((await control(token, 'GET', '')).loans)).toMatchObject([
      {
        status,
        bill: status === 200 || status === 4 ? null : { amount: String(index + 1), isExtension: false },
      },
    ]);
  };
  await Promise.all(Array.from({ length: 50 }, (_, index) => run(index)));
});

test.each([
  ['reset', 'layar.outcome-unknown', 174],
  ['html-502', 'layar.outcome-unknown', 174],
  ['commit-then-drop', 'layar.outcome-unknown', 21],
  ['delay', '00', 21],
])('the fault %s gives %s, leaves status %i, and hits one token and endpoint', async (kind, code, status) => {
  const token = newToken();
  const push = (who: string) =>
    call('loan-detail-push', `token=${who}`, { amount: '50000', periods: 120, productId: '1' });
  await control(token, 'PUT', '/faults/loan-detail-push', { kind, ms: 50, times: 1 });
  expect([
    (await push(newToken())).code,
    await statusOf(token),
    (await push(token)).code,
    await statusOf(token),
  ]).toEqual(['00', 174, code, status]);
  expect((await control(token, 'GET', '')).faults).toEqual({});
});

test('a hang holds the call, and a delay lets a later one pass it', async () => {
  const [token, order] = [newToken(), [] as string[]];
  await control(token, 'PUT', '/faults/contract', { kind: 'hang' });
  await control(token, 'PUT', '/faults/delay-detail', { kind: 'delay', ms: 1000 });
  const abort = new AbortController();
  const hung = fetch(`${server.origin}/api/contract?token=${token}`, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: '{"productId":"1"}',
    signal: abort.signal,
  });
  hung.then(
    () => order.push('contract'),
    () => {},
  );
  await Promise.all(
    ['delay-detail', 'loan-details'].map((name) => call(name, `token=${token}`).then(() => order.push(name))),
  );
  expect(order).toEqual(['loan-details', 'delay-detail']);
  abort.abort();
});

test('a bad control or scenario name is refused with its cause', async () => {
  expect((await control('x', 'PUT', '/faults/loan-detials', { kind: 'hang' })).error).toContain(
    'Did you mean "loan-details"?',
  );
  expect((await control('x', 'PUT', '/faults/*', { kind: 'hung' })).error).toContain('Did you mean "hang"?');
  expect((await call('loan-details', 'token=x&scenario=slopy')).message).toContain('Did you mean "sloppy"?');
});

test('a new scenario needs no code, and is picked up at once; a fixture outside its contract is refused', async () => {
  const fixtures = scratchFolder('fixtures');
  const { origin, notices } = await startServer({ fixtures });
  const scenario = (data: object) =>
    JSON.stringify({ description: 'Mine', replies: { 'loan-details': { data: { all: data } } } });
  writeFileSync(`${fixtures}/scenarios/mine.json`, scenario({ productName: 'Mine' }));
  await expect
    .poll(async () => (await call('loan-details', 'token=T&scenario=mine', {}, origin)).data?.productName)
    .toBe('Mine');
  writeFileSync(`${fixtures}/scenarios/mine.json`, scenario({ productNam: 'x', isDelay: 'maybe' }));
  await expect
    .poll(() => notices.join())
    .toMatch(/mine\.json:1:\d+ unknown-property .*Did you mean "productName"\?[^]*"isDelay" must be integer/);
  expect((await call('loan-details', 'token=T&scenario=mine', {}, origin)).data.productName).toBe('Mine');
});

test('the number of borrowers is bounded, and the least recently used goes first', () => {
  const borrowers = createBorrowers();
  for (let index = 0; index < maxBorrowers + 10; index++)
    ['kept', `other ${index}`].forEach((token) => borrowers.get(token));
  const tokens = borrowers.all().map(({ token }) => token);
  expect([tokens.length, tokens.includes('kept'), tokens.includes('other 0')]).toEqual([
    maxBorrowers,
    true,
    false,
  ]);
});
