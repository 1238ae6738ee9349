// What the gateway makes of a lender's reply, without a server.
import { describe, expect, test } from 'vitest';
import { shippedVocabulary } from '../../schemas/endpoints/shippedVocabulary';
import { decodeReply } from '../../server/lender/gateway/decodeReply';
import { getBinding } from '../../server/lender/profile/binding';
import { wrap } from '../../server/lender/profile/envelope';
import { readOwnEndpoints } from '../support/ownEndpoints';

const pay = { kind: 'write', method: 'POST', path: '/pay', request: { orderId: 'id' } };
const endpoints = {
  ...shippedVocabulary.endpoints,
  ...readOwnEndpoints({
    pay: { ...pay, movesMoneyFor: 'orderId', response: { order_id: 'id' } },
    save: pay,
    statement: { kind: 'read', method: 'GET', path: '/statement', client: 'file' },
  }),
};

function decode(name: string, settings: object, status: number, body: unknown, headers = {}) {
  const profile = { baseUrl: 'https://lender.example', ...settings };
  const bytes = Buffer.from(typeof body === 'string' ? body : JSON.stringify(body));
  const { body: answer, ...outcome } = decodeReply(
    { status, headers, body: bytes },
    getBinding(name, endpoints[name]!, profile),
    profile,
  );
  return {
    isPending: false,
    hadNoEffect: false,
    ...outcome,
    ...(typeof answer === 'string' ? JSON.parse(answer) : { bytes: answer }),
  };
}
const [usual, bare] = [{}, { envelope: 'none' }];
const unknown = 'layar.outcome-unknown';

describe.each([
  ['with an envelope', usual],
  ['without one', bare],
])('a lender %s', (_, profile) => {
  test.each([
    [{ error: { code: 'LIMIT', description: 'Above your daily limit' } }, 'LIMIT', 'Above your daily limit'],
    [{ message: ['pan is not valid'] }, '400', 'pan is not valid'],
    [
      { statusCode: 400, message: ['pan is not valid', 'name is empty'], error: 'Bad Request' },
      '400',
      'pan is not valid. name is empty',
    ],
    [
      { message: 'Invalid data.', errors: { pan: ['The pan is taken.'], age: ['Too low'] } },
      '400',
      'Invalid data. The pan is taken. age: Too low',
    ],
    [{ pan: ['This field is required.'] }, '400', 'pan: This field is required.'],
    [{ detail: [{ loc: ['body', 'pan'], msg: 'Too short', type: 'value_error' }] }, '400', 'pan: Too short'],
    [{ errors: [{ code: 'E7', field: 'ifsc', message: 'No such branch' }] }, 'E7', 'ifsc: No such branch'],
    [{ errors: ['Too late', 'Too late'] }, '400', 'Too late'],
    [{ error_code: 'LOW', message: 'Too low' }, 'LOW', 'Too low'],
    [{ error: 'Too low' }, '400', 'Too low'],
    [[{ errorCode: 'X1', message: 'No' }], 'X1', 'No'],
    [{ code: 'V1', message: ['One', 'Two'] }, 'V1', 'One. Two'],
    [{ code: 'V1', error: { message: 'Nested' } }, 'V1', 'Nested'],
    [{ code: 'V1', message: { pan: 'Wrong' } }, 'V1', 'pan: Wrong'],
    [
      { code: '00', errors: [{ message: 'No' }] },
      profile === bare ? 'lender.00' : unknown,
      expect.any(String),
    ],
  ])('HTTP 400 with %j keeps its reason', (body, code, message) => {
    expect(decode('pay', profile, 400, body)).toMatchObject({ code, message, hadNoEffect: code !== unknown });
  });

  test.each([
    [204, '', '00', false],
    [202, '', '00', true],
    [202, { code: '00' }, '00', true],
    [202, 'Accepted', unknown, true],
    [409, '', unknown, true],
    [409, { message: 'Conflict' }, unknown, true],
    [409, { code: 'REQUEST_IN_PROGRESS', message: 'Wait' }, unknown, true],
    [409, { error: { code: 'E1', message: 'A payment is pending' } }, unknown, true],
    [409, { code: 'CLOSED', message: 'This loan is closed' }, 'CLOSED', false],
  ])('a payment that is answered %i %j', (status, body, code, isPending) => {
    expect(decode('pay', profile, status, body)).toMatchObject({ code, isPending, hadNoEffect: false });
  });

  test('a download keeps its bytes under a safe name, and an error is never saved as one', () => {
    const pdf = { 'content-type': 'application/pdf' };
    expect(decode('statement', profile, 200, '%PDF-1.4', pdf)).toMatchObject({
      bytes: Buffer.from('%PDF-1.4'),
      disposition: 'attachment; filename="statement.pdf"',
    });
    const named = { 'content-disposition': "inline; filename*=UTF-8''..%2FJan%202027%22%0A.pdf" };
    expect(decode('statement', profile, 200, '%PDF', named).disposition).toBe(
      'attachment; filename=".._Jan 2027__.pdf"',
    );
    for (const body of ['{"code":"7","message":"Not ready"}', '<!DOCTYPE html>Sign in', '']) {
      const outcome = decode('statement', profile, 200, body, pdf);
      expect([outcome.disposition, ['0', '00'].includes(outcome.code)]).toEqual([undefined, false]);
    }
    expect(decode('save', profile, 200, '%PDF-1.4', pdf).code).toBe('00');
  });
});

test('only 202 and 204 may be empty where the lender has an envelope, and only for a write', () => {
  expect(decode('pay', usual, 200, '').code).toBe(unknown);
  expect(decode('loan-details', usual, 204, '').code).toBe('layar.bad-reply');
  expect(decode('loan-detail-push', usual, 204, '').code).toBe('00');
});

test('a code may stand beside the data, with no wrapper', () => {
  const profile = {
    envelope: { code: 'status_code', message: 'status_message', data: '.' },
    successCodes: ['200'],
    pendingCodes: ['201'],
  };
  const answer = (status_code: string, more = {}) =>
    decode('pay', profile, 200, { status_code, status_message: 'Said', order_id: 'A1', ...more });
  expect(answer('200')).toMatchObject({ code: '00', data: { order_id: 'A1' }, isPending: false });
  expect(answer('201')).toMatchObject({ code: '00', data: { order_id: 'A1' }, isPending: true });
  expect(answer('406')).toMatchObject({ code: '406', message: 'Said', data: null });
  expect(answer('400', { validation_messages: ['Too low'] }).message).toBe('Said. Too low');
  expect(wrap(profile.envelope, { code: '200', message: 'Said', data: { order_id: 'A1' } })).toEqual({
    status_code: '200',
    status_message: 'Said',
    order_id: 'A1',
  });
});

test("an envelope's names may be nested, and its code may come only with a failure", () => {
  const envelope = { code: 'meta.code', message: 'meta.message', data: 'result.data' };
  const body = wrap(envelope, { code: 0, message: 'Done', data: { order_id: 5 } });
  expect(body).toEqual({ meta: { code: 0, message: 'Done' }, result: { data: { order_id: 5 } } });
  expect(decode('pay', { envelope }, 200, body)).toMatchObject({ code: '0', data: { order_id: '5' } });
  expect(decode('pay', { envelope }, 200, { meta: { code: 9, message: 'No' } })).toMatchObject({
    code: '9',
    message: 'No',
  });
  const optional = { envelope: { code: 'error.code', data: '.' }, successCodes: [''] };
  expect(decode('pay', optional, 200, { order_id: 5 }).data).toEqual({ order_id: '5' });
  expect(decode('pay', optional, 200, { error: { code: 9, message: 'No' } })).toMatchObject({
    code: '9',
    message: 'No',
  });
});

test.each([
  [[2027, 1, 31], '2027-01-31'],
  [[2027, 1, 31, 9, 5], '2027-01-31T09:05:00'],
  [[2027, 2, 30], undefined],
])('a due date sent as %j is %s', (dueTime, read) => {
  const data = { repayPlanDetail: { repayWaitDetail: [{ periodNo: '1', totalAmount: 5, dueTime }] } };
  const answer = decode('loan-play-detail', usual, 200, { code: 0, data });
  expect(answer.data?.repayPlanDetail.repayWaitDetail[0].dueTime).toBe(read);
});

test('an assumed contract reads its own fields, and passes others on', () => {
  expect(decode('user-info', usual, 200, { code: 0, data: { userId: 7, tier: 'gold' } }).data).toEqual({
    userId: '7',
    name: '',
    phone: '',
    tier: 'gold',
  });
});
