// The mock answers every endpoint within its contract.
import { readdirSync } from 'node:fs';
import { Ajv } from 'ajv';
import request from 'supertest';
import { afterAll, expect, test } from 'vitest';
import { endpoints } from '../../schemas/endpoints';
import type { ValueSchema } from '../../schemas/values';
import { openApi } from '../../server/lender/openApi';
import { runMock } from '../../server/mock/runMock';
import { loadProfile } from '../../server/lender/profile/profile';
import { newToken, startLive, startServer } from '../support/servers';

const server = await startServer();
const live = await startLive(() => ({ paths: { logout: '/bye', 'contacts-upload': '/book' } }));
const mock = await runMock({ folders: ['fixtures'], endpoints: () => endpoints, notify: () => {} });
const mockOrigin = mock.origin;
afterAll(() => mock.close());

const call = async (name: string, query: string, payload: object = {}, origin = server.origin) =>
  (await request(origin).post(`/api/${name}?${query}`).set('Idempotency-Key', newToken()).send(payload)).body;
const control = (token: string, method: string, path: string, body?: object) =>
  server.control(method, `/borrowers/${token}${path}`, body);

function sampleOf({ properties = {}, required = [] }: ValueSchema) {
  return Object.fromEntries(required.map((name) => [name, properties[name]!.type === 'integer' ? 1 : '1']));
}

/** A payload that the mock accepts, after whatever calls must come first. */
async function preparePayload(name: string, query: string, token: string): Promise<object> {
  const sample = sampleOf(endpoints[name]!.request);
  const dataOf = async (earlier: string) =>
    (await call(earlier, query, await preparePayload(earlier, query, token))).data;
  const codeLike = async (label: RegExp) =>
    Object.entries((await control(token, 'GET', '')).codes).findLast(([key]) => label.test(key))![1];
  if (name === 'loan-detail-push') return { ...sample, amount: (await dataOf('loan-detail-confirm')).amount };
  if (name === 'bank-info-save') return { ...sample, cardNo: '4111111111111111' };
  if (name === 'repayment-commit') {
    const { repayToken, bankCards } = await dataOf('repayment-way');
    const [{ id, ...card }] = bankCards;
    return { ...sample, ...card, cardId: id, repayToken, sendMsg: 0 };
  }
  if (name === 'repayment-confirm')
    return {
      ...sample,
      repaymentRecordId: (await dataOf('repayment-commit')).repayRecordId,
      verifyCode: await codeLike(/./),
    };
  if (name === 'get-captcha') return { sid: (await dataOf('get-sid')).sid };
  if (name === 'get-sms') {
    const { sid } = await dataOf('get-sid');
    await request(server.origin).get(`/api/get-captcha?${query}&sid=${sid}`);
    return { sid, phone: '9876543210', capcode: await codeLike(/captcha/i) };
  }
  if (name === 'register') {
    const sms = await preparePayload('get-sms', query, token);
    await call('get-sms', query, sms);
    return { ...sample, ...sms, smsCode: await codeLike(/sms/i) };
  }
  // Codes are limited for each number.
  const phone = `98${token.replace(/\D/g, '').padStart(8, '0')}`;
  if (/^send-.*-code/.test(name)) return { phone };
  if (name === 'sms-code-login') {
    await dataOf('send-sms-code-new');
    return { phone, code: (await control(`phone-${phone}`, 'GET', '')).codes['Sign-in'] };
  }
  if (name === 'problem-detail' || name === 'save-score')
    return {
      ...sample,
      problemId: (await dataOf('problem-list')).tabs.flatMap(({ list }: { list: object[] }) => list)[0].id,
    };
  if (name === 'problem-save') return { ...sample, problemType: 2, problemDetail: 'Hello' };
  if (name === 'joint-link') return { ...sample, productId: (await dataOf('joint-query')).products[0].id };
  if (name === 'get-qa-list') return { ...sample, pid: '0' };
  return sample;
}

const gatewayPaths = (openApi(endpoints, 'gateway') as { paths: Record<string, never> }).paths;
const ajv = new Ajv({ strict: false, validateFormats: false });
const forwarded = Object.keys(endpoints).filter((name) => name !== 'contacts-upload');

test('every endpoint has a fixture and a hidden path', async () => {
  const files = readdirSync('fixtures/endpoints').map((file) => file.replace('.json', ''));
  expect(files.toSorted()).toEqual(Object.keys(endpoints).toSorted());
  expect(Object.keys((await loadProfile('fixtures/profile.json', endpoints)).paths!)).toEqual(
    expect.arrayContaining(forwarded.filter((name) => endpoints[name]!.forwarded)),
  );
});

test.each(forwarded)(
  "%s answers through gateway and mock in both markets, with its family's code, within its contract",
  async (name) => {
    const { client, success = '00' } = endpoints[name]!;
    for (const type of [1, 2]) {
      const token = newToken();
      const query = `token=${token}&type=${type}`;
      const payload = await preparePayload(name, query, token);
      if (client === 'image') {
        const picture = await request(server.origin).get(`/api/${name}?${query}`).query(payload);
        expect(picture.body.subarray(1, 4).toString()).toBe('PNG');
        continue;
      }
      const upload = () =>
        request(server.origin)
          .post(`/api/${name}?${query}`)
          .set('Idempotency-Key', 'k')
          .attach('problemImage', Buffer.from('picture'), 'a.png');
      const reply = client === 'multipart' ? (await upload()).body : await call(name, query, payload);
      expect(reply).toMatchObject({ code: String(success) });
      const { schema } =
        gatewayPaths[`/api/${name}`]!['post']['responses'][200]['content']['application/json'];
      expect(ajv.validate(schema, reply) || ajv.errorsText()).toBe(true);
    }
  },
);

test.each(Object.keys(endpoints))('%s answers at its plain lender-side path', async (name) => {
  const { method, path } = endpoints[name]!;
  await fetch(`${mockOrigin}${path}?token=T`, { method });
  expect(mock.lender.log.at(-1)).toMatchObject({ endpoint: name, path });
});

test.each([
  ['', 'The field "score" is required.'],
  ['score=many', 'The field "score" must be integer.'],
  ['score=9', 'The field "score" must be from 1 to 5.'],
])('the form "%s" is refused with its field named', async (form, message) => {
  expect(
    await request(mockOrigin).post('/v3/loan-details/google-score?token=T').type('form').send(form),
  ).toMatchObject({ status: 400, body: { message } });
});

test('a key-table endpoint is forwarded only when the profile gives it a path', async () => {
  expect((await call('user-info', 'token=T', {}, live.origin)).code).toBe('layar.not-found');
  await call('logout', 'token=T', { reason: 'done', device: { id: 7 } }, live.origin);
  expect(live.lender.received).toMatchObject([
    { method: 'POST', path: '/bye', body: 'reason=done&device%5Bid%5D=7' },
  ]);
});

test('contacts are never forwarded; the mock acknowledges them and keeps nothing', async () => {
  expect((await call('contacts-upload', 'token=T', { list: 'x' }, live.origin)).code).toBe('layar.not-found');
  expect(live.lender.received).toEqual([]);
  expect(
    (await request(mockOrigin).post('/contacts-upload?token=T').type('form').send('list=0812999')).body.code,
  ).toBe(0);
  expect(JSON.stringify([mock.lender.log, mock.lender.borrowers.all()])).not.toContain('0812999');
});

test.each(forwarded.filter((name) => endpoints[name]!.kind === 'read'))(
  'the sloppy lender and the tidy one give a screen the same %s',
  async (name) => {
    for (const type of [1, 2]) {
      const read = async (scenario: string) => {
        const token = newToken();
        const query = `token=${token}&type=${type}&scenario=${scenario}`;
        const { data } = await call(name, query, await preparePayload(name, query, token));
        expect(data).not.toBeNull();
        // Times of day and one-time tokens differ from call to call.
        return JSON.stringify(data).replace(/\d\d:\d\d(:\d\d)?|"userId":"\d+"|"repayToken":"[^"]*"/g, '');
      };
      expect(await read('sloppy')).toBe(await read('default'));
    }
  },
);

test('the sloppy lender really is sloppy', async () => {
  const text = await (
    await fetch(`${mockOrigin}/v3/loan-details/generate-vcode?token=S&type=2&scenario=sloppy`, {
      method: 'POST',
      body: new URLSearchParams({ amount: '1500000' }),
    })
  ).text();
  expect(text).toMatch(/"amount":"Rp 1\.500\.000".*"payType":"1"|"payType":"1".*"amount":"Rp 1\.500\.000"/);
});
