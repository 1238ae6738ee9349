// The record and the holds through /api, in front of a lender that answers as each test says.
import { beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { ok } from '../support/recordingLender';
import { smallScreens } from '../support/screens';
import { newToken, startLive, startServer } from '../support/servers';

const screens = smallScreens();
const {
  origin,
  lender,
  profilePath: profile,
} = await startLive(() => ({ endpoints: { 'repayment-confirm': { envelope: 'none' } } }), { screens });
const unknown = 'layar.outcome-unknown';
const period = (periodNo: string, totalAmount: string, more = {}) => ({
  periodNo,
  totalAmount,
  dueTime: '2027-02-01',
  ...more,
});
const plan = (repayWaitDetail: object[], repayYetDetail: object[] = []) =>
  lender.answer('loan-play-detail', ok({ repayPlanDetail: { repayWaitDetail, repayYetDetail } }));
const [first, second] = [period('1', '1000'), period('2', '1000')];

let token = '';
beforeEach(() => {
  token = newToken();
  plan([first, second]);
  lender.answer('generate-vcode', ok({ amount: '1000', vcode: '1', cardNo: 'B-1', payCode: 'BCA' }));
  lender.answer('repayment-commit', ok({ needValid: 1, repayRecordId: 'R-1' }));
});

async function call(endpoint: string, payload: object, page?: string, at = origin) {
  const headers = {
    'content-type': 'application/json',
    'idempotency-key': `key-${newToken()}`,
    ...(page && { 'layar-page': page }),
  };
  return (
    await fetch(`${at}/api/${endpoint}?token=${token}&type=1`, {
      method: 'POST',
      headers,
      body: JSON.stringify(payload),
    })
  ).json();
}
const record = async (at = origin) => (await call('layar-payments', { orderId: '7' }, undefined, at)).data;
const openBill = (more = {}) => call('generate-vcode', { orderId: '7', amount: '1000', ...more });
const commit = (page?: string) =>
  call('repayment-commit', { orderId: '7', amount: '1000', cardId: '1', sendMsg: 0 }, page);
const confirm = () =>
  call('repayment-confirm', { orderId: '7', verifyCode: '123456', repaymentRecordId: 'R-1' });

test("a receipt is the same on another server and after later payments, and is nobody else's", async () => {
  await openBill();
  plan([second], [first]);
  const { receipt } = await record();
  expect(receipt).toMatchObject({
    amount: '1000',
    method: 'BCA',
    reference: 'B-1',
    paidFor: ['1'],
    owed: '1000',
    nextAmount: '1000',
  });
  plan([], [first, second]);
  const other = await startServer({ screens, profile });
  const read = async () =>
    (await call('layar-receipt', { payment: receipt.id }, undefined, other.origin)).data.payment;
  expect(await read()).toEqual(receipt);
  token = newToken();
  expect(await read()).toBeNull();
  await other.close();
});

test.each([
  ['a smaller payment made elsewhere', () => plan([period('1', '600'), second]), null],
  ['lists that come back empty', () => plan([]), null],
  [
    'a larger payment',
    () => plan([period('2', '500')], [first]),
    { amount: null, fellBy: '1500', method: '', paidFor: [] },
  ],
  [
    'charges that grew meanwhile',
    () => plan([period('1', '50', { periodStatus: 500 }), second]),
    { amount: null, fellBy: '950', owed: '1050' },
  ],
])('after %s, an open bill claims no more than is known', async (_, change, receipt) => {
  lender.answer('loan-details', ok({ orderStatus: 174 }));
  await openBill();
  change();
  expect(await record()).toMatchObject({ receipt });
});

test('of two open bills for one amount, the receipt names neither, and a later fall is not taken for the other', async () => {
  await openBill();
  lender.answer('generate-vcode', ok({ amount: '1000', vcode: '2', cardNo: 'B-2', payCode: 'BNI' }));
  await openBill({ payCode: 'BNI' });
  plan([second], [first]);
  expect((await record()).receipt).toMatchObject({ amount: '1000', isMethodKnown: false, reference: '' });
  plan([period('3', '0')], [first, second]);
  expect((await record()).payments.map(({ status }) => status)).toEqual(['paid', 'cancelled']);
});

test.each([
  [202, '{}'],
  [409, '{"message":"A request with this key is in progress"}'],
])(
  'a payment that is answered %i is pending, and holds its loan, until the loan shows it',
  async (status, body) => {
    await commit();
    lender.answer('repayment-confirm', (response) => response.writeHead(status).end(body));
    await confirm();
    expect(await record()).toMatchObject({
      isProcessing: true,
      receipt: null,
      pending: { status: 'processing' },
    });
    expect((await commit()).data.heldSeconds).toBeGreaterThan(3600);
    plan([second], [first]);
    const { data, ack } = await call('layar-payments', { orderId: '7' });
    expect(data.receipt).toMatchObject({ amount: '1000', reference: 'R-1' });
    expect((await commit('payment')).data).toMatchObject({ hasLanded: true });
    await call('layar-heard', { ack });
    expect([(await commit('payment')).code, lender.callsTo('repayment-commit').length]).toEqual(['00', 2]);
  },
);

test.each([
  [9, { amount: '1000', reference: 'R-1', paidFor: ['1'] }],
  [11, { amount: null, fellBy: '1000', reference: '', paidFor: [] }],
])(
  '%i minutes after a card charge went unanswered, a fall by its amount gives %j',
  async (minutes, receipt) => {
    await commit();
    lender.answer('repayment-confirm', (response) => response.destroy());
    expect((await confirm()).code).toBe(unknown);
    vi.setSystemTime(Date.now() + minutes * 60_000);
    onTestFinished(() => void vi.useRealTimers());
    plan([second], [first]);
    expect((await record()).receipt).toMatchObject(receipt);
  },
);

test('a write from a page is sent once until its answer has been shown, and the lender gets its key', async () => {
  lender.answer('contact-message', ok({}));
  const write = (message = 'Hello') =>
    call('contact-message', { name: 'a', telephone: '1', message }, 'write');
  const [{ ack }, repeat] = [await write(), await write()];
  expect([repeat.code, lender.received.map(({ headers }) => headers['idempotency-key'])]).toEqual([
    '00',
    [expect.stringMatching(/^key-/)],
  ]);
  await write('Another');
  await call('layar-heard', { ack });
  await write();
  expect(lender.received).toHaveLength(3);
});

test('a write in doubt goes again only by choice, a payment not even then, and a repeatable one always', async () => {
  const rate = (page: string) => call('google-score', { score: 4 }, page);
  const borrow = (page: string) =>
    call('loan-detail-push', { productId: '1', amount: '5', periods: 91 }, page);
  const track = (page: string) => call('event-save', { moduleId: 1, positionId: 1 }, page);
  const names = ['google-score', 'loan-detail-push', 'save'];
  for (const name of names) lender.answer(name, (response) => response.destroy());
  for (const write of [rate, borrow, track])
    for (const page of ['write', 'write', 'again']) expect((await write(page)).code).toBe(unknown);
  expect(names.map((name) => lender.callsTo(name).length)).toEqual([2, 1, 3]);
});
