import { request as httpRequest, type ServerResponse } from 'node:http';
import request from 'supertest';
import { expect, test } from 'vitest';
import { ok } from '../support/recordingLender';
import { newToken, startLive } from '../support/servers';

const { origin, lender } = await startLive();
const small = await startLive(undefined, { limits: { keys: 2, doubtMs: 0 } });
const payload = { amount: '5000', periods: 91, productId: '1' };
const push = (token: string, key: string, changes = {}, at = origin) =>
  request(at)
    .post(`/api/loan-detail-push?token=${token}`)
    .set('Idempotency-Key', key)
    .send({ ...payload, ...changes });
const done = (name: string) => JSON.stringify(ok({ lendDetailsUrl: `/${name}` }));

test('50 concurrent repeats of one write reach the lender once, and all get its answer', async () => {
  lender.answer('loan-detail-push', (response) => setTimeout(() => response.end(done('one')), 100));
  const token = newToken();
  const answers = await Promise.all(Array.from({ length: 50 }, () => push(token, 'key')));
  expect(new Set(answers.map(({ body }) => body.data.lendDetailsUrl))).toEqual(new Set(['/one']));
  expect(lender.received).toHaveLength(1);
});

test('a write whose browser drops before the reply is sent once, and its repeat gets the result', async () => {
  const waiting: ServerResponse[] = [];
  lender.answer('loan-detail-push', (response) => waiting.push(response));
  const token = newToken();
  const dropped = httpRequest(`${origin}/api/loan-detail-push?token=${token}`, {
    method: 'POST',
    headers: { 'content-type': 'application/json', 'idempotency-key': 'key' },
  });
  dropped.on('error', () => {}).end(JSON.stringify(payload));
  await expect.poll(() => waiting).toHaveLength(1);
  dropped.destroy();
  await request(origin).get('/healthz');
  waiting[0]!.end(done('kept'));
  expect((await push(token, 'key')).body.data).toEqual({ lendDetailsUrl: '/kept' });
  expect(lender.received).toHaveLength(1);
});

test('two tokens with the same key stay apart', async () => {
  lender.answer('loan-detail-push', (response, { query }) => response.end(done(query)));
  const answers = await Promise.all(['A', 'B'].map((token) => push(token, 'same')));
  expect(answers.map(({ body }) => body.data.lendDetailsUrl)).toEqual(['/token=A', '/token=B']);
});

test('the same key with another payload gets 409, and a write without a key 400', async () => {
  lender.answer('loan-detail-push', done('x'));
  const token = newToken();
  await push(token, 'key');
  expect(await push(token, 'key', { amount: '6000' })).toMatchObject({
    status: 409,
    body: { code: 'layar.key-reused' },
  });
  expect(
    (await request(origin).post(`/api/loan-detail-push?token=${token}`).send(payload)).body.message,
  ).toContain('Idempotency-Key');
  expect(lender.received).toHaveLength(1);
});

test.each([
  ['drops', (response: ServerResponse) => response.destroy()],
  ['answers an HTML 502', (response: ServerResponse) => response.writeHead(502).end('<html>')],
  [
    'answers a JSON 500',
    (response: ServerResponse) => response.writeHead(500).end('{"code":500,"message":"Oops"}'),
  ],
])('when the lender %s, no key gets a second payment for that loan through', async (_, answer) => {
  lender.answer('loan-detail-push', answer);
  const token = newToken();
  for (const key of ['first', 'first', 'second'])
    expect((await push(token, key)).body.code).toBe('layar.outcome-unknown');
  expect(lender.received).toHaveLength(1);
  await push(token, 'third', { productId: '2' });
  expect(lender.received).toHaveLength(2);
});

test('the hold after a doubtful payment ends, and the keys that are held are bounded', async () => {
  small.lender.answer('loan-detail-push', (response) => response.destroy());
  for (const key of ['a', 'b', 'c', 'c', 'a']) await push('T', key, {}, small.origin);
  expect(small.lender.received).toHaveLength(4);
});
