import request from 'supertest';
import { expect, test } from 'vitest';
import { offer } from '../support/replies';
import { startLive } from '../support/servers';

const { origin, lender } = await startLive();
const query = 'token=t&type=1&productId=1';

test("a file's reads carry its request's traceparent, and it offers no other language", async () => {
  const traceparent = '00-0af7651916cd43dd8448eb211c80319c-b7ad6b7169203331-01';
  lender.answer('loan-detail-confirm', offer());
  const file = await request(origin).get(`/_file/keyFacts?${query}`).set({ traceparent }).expect(200);
  expect(new Set(lender.received.map(({ headers }) => headers.traceparent))).toEqual(new Set([traceparent]));
  expect((await request(origin).get(`/keyFacts?${query}`)).text).toContain('हिन्दी');
  expect(file.text).not.toContain('हिन्दी');
});

test.each([
  ['127.0.0.1', 200, 200, 1],
  ['203.0.113.7', 503, 404, 0],
])(
  'with a lender on loopback and samples, %s gets page %i, file %i and %i loans',
  async (address, ...expected) => {
    const from = { 'x-forwarded-for': address };
    const page = await request(origin).get(`/privacyPolicy?${query}`).set(from);
    const file = await request(origin).get(`/_file/privacyPolicy?${query}`).set(from);
    await request(origin)
      .post(`/api/loan-detail-push?${query}`)
      .set({ ...from, 'idempotency-key': address })
      .send({ amount: '1000', periods: 3, productId: '1' });
    expect([page.status, file.status, lender.callsTo('loan-detail-push').length]).toEqual(expected);
  },
);
