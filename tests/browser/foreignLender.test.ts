// A lender whose every path, key, field and envelope name differs. Only the profile knows.
import { expect, test } from 'vitest';
import { button, link, open, textOf } from '../support/browser';
import { png } from '../support/photos';
import { startLive } from '../support/servers';
import { en, inOrder } from '../support/texts';

const ids = { productId: 'p', orderId: 'o' };
const lines = (ours: string, theirs: string) => ({
  [ours]: theirs,
  [`${ours}[].text`]: `${theirs}[].k`,
  [`${ours}[].value`]: `${theirs}[].v`,
});
const pending = 'repayPlanDetail.repayWaitDetail';
const endpoints = {
  'loan-detail-confirm': {
    client: 'json',
    request: { productId: 'p' },
    minorUnits: ['amount'],
    response: {
      amount: 'sum.minor',
      periods: 'sum.n',
      termUnit: 'u',
      productName: 'nm',
      ...lines('details', 'fees'),
    },
  },
  contract: { request: { productId: 'p', scene: 'sc' }, response: { '[]': 'docs', '[].title': 'docs[].h' } },
  'loan-detail-push': {
    client: 'json',
    constants: { fl: 1 },
    minorUnits: ['amount'],
    request: { amount: 'deal.minor', periods: 'deal.n', termUnit: 'u', productId: 'p' },
    response: { lendDetailsUrl: 'next' },
  },
  'loan-details': {
    request: ids,
    response: {
      orderStatus: 'order.st',
      noticeStatusText: 'order.head',
      ...lines('userOrderDetail.detail', 'order.rows'),
    },
  },
  'loan-play-detail': {
    request: ids,
    response: {
      [pending]: 'due',
      [`${pending}[].totalAmount`]: 'due[].a',
      [`${pending}[].periodNo`]: 'due[].i',
    },
  },
  'generate-vcode': {
    request: {
      ...ids,
      amount: 'a',
      payCode: 'pc',
      pay_type: 'pt',
      is_default: 'df',
      is_display: 'dp',
      specific_num: 'sn',
    },
    response: { amount: 'a', vcode: 'va.no', payCode: 'va.bank' },
  },
  'problem-init': {
    request: { orderId: 'o' },
    response: {
      problemType: 'kinds',
      'problemType[].value': 'kinds[].i',
      'problemType[].title': 'kinds[].h',
      orderDetail: 'cur',
      'orderDetail.orderNo': 'cur.o',
      'orderDetail.productName': 'cur.nm',
    },
  },
  'upload-problem-img': { request: { problemImage: 'blob' }, response: { url: 'at' } },
  'problem-save': {
    request: {
      problemType: 'k',
      problemSonType: 'sk',
      problemDetail: 'txt',
      problemImage: 'pics',
      orderNo: 'o',
    },
  },
  'repayment-way': {
    request: { orderId: 'o' },
    response: {
      repayToken: 'rt',
      bankCards: 'cs',
      'bankCards[].id': 'cs[].i',
      'bankCards[].bankName': 'cs[].b',
      'bankCards[].cardNo': 'cs[].n',
      'bankCards[].bankCode': 'cs[].bc',
    },
  },
  'repayment-commit': {
    client: 'form',
    request: {
      amount: 'a',
      bankName: 'b',
      cardId: 'i',
      cardNo: 'n',
      couponId: 'cp',
      orderId: 'o',
      repayToken: 'rt',
      bankCode: 'bc',
      sendMsg: 'sm',
    },
    response: { needValid: 'otp', repayRecordId: 'rec' },
  },
  'repayment-confirm': {
    unquoted: ['repaymentRecordId'],
    request: { orderId: 'o', verifyCode: 'pin', repaymentRecordId: 'rec' },
  },
};
const paths = Object.fromEntries(Object.keys(endpoints).map((name, index) => [name, `/z/${index}`]));

const { origin, lender } = await startLive((lenderOrigin) => ({
  markets: { india: { baseUrl: `${lenderOrigin}/in` } },
  prefix: '/old',
  paths,
  launchKeys: { token: 'tk', type: 'ty', deviceId: 'di' },
  envelope: { code: 'c', message: 'm', data: 'd' },
  oldHosts: ['h5.lender.example'],
  endpoints,
}));

const lastStep = (name: string) => paths[name]!.split('/')[2]!;
const answer = (name: string, data: string) => lender.answer(lastStep(name), `{"c":0,"m":"ok","d":${data}}`);
const sent = (name: string) =>
  lender.callsTo(lastStep(name)).map(({ path, query, body }) => `${path}?${query} ${body}`);
const launch = 'di=D&tk=T&ty=1';
const status = '{"order":{"st":"174","head":"Running","rows":[{"k":"Lent","v":"A lot"}]}}';

test('the loan journey', async () => {
  answer(
    'loan-detail-confirm',
    '{"sum":{"minor":5000050,"n":"91"},"u":1,"nm":"Foreign Loan","fees":[{"k":"Fee","v":"None"}]}',
  );
  answer('contract', '{"docs":[{"h":"Their terms"}]}');
  answer('loan-detail-push', '{"next":"https://h5.lender.example/#/loanDetails?productId=1&orderId=9"}');
  answer('loan-details', status);
  answer('loan-play-detail', '{"due":[{"a":"1,250.50","i":1}]}');
  answer('generate-vcode', '{"a":1250.5,"va":{"no":"00998877","bank":"Their Bank"}}');

  const page = await open(`${origin}/loanConfirm?${launch}&productId=1`);
  expect(await textOf(page)).toMatch(
    inOrder('Foreign Loan', '₹50,000.50', en('loan.days', { count: 91 }), 'Fee', 'None', 'Their terms'),
  );
  await button(page, en('confirm.submit')).click();
  await page.getByText('A lot').waitFor();
  await link(page, en('details.repay')).click();
  await link(page, en('repay.payNow')).click();
  await page.getByText('00998877').waitFor();
  expect(sent('loan-detail-push')).toEqual([
    `/in/z/2?${launch} {"deal":{"minor":5000050,"n":91},"u":"1","p":"1","fl":1}`,
  ]);
  expect(sent('generate-vcode')).toEqual([`/in/z/5?${launch} p=1&o=9&a=1250.50&pc=&pt=1&df=1&dp=0&sn=`]);
});

test('the complaint journey', async () => {
  answer(
    'problem-init',
    '{"kinds":[{"i":"2","h":"Their kind"}],"cur":{"o":146312323488002033,"nm":"Foreign Loan"}}',
  );
  answer('upload-problem-img', '{"at":"/their.png"}');
  answer('problem-save', '""');

  const page = await open(`${origin}/complainPage?${launch}`);
  await button(page, 'Their kind').click();
  await page.getByRole('textbox').fill('Help & more');
  await page.locator('input[type=file]:enabled').setInputFiles(png);
  await page.locator(`[aria-label="${en('complaints.removePhoto')} 1"]:enabled`).waitFor();
  await button(page, en('common.send')).click();
  await page.getByRole('dialog').waitFor();
  expect(sent('upload-problem-img')).toEqual([expect.stringContaining('form-data; name="blob"; filename=')]);
  expect(sent('problem-save')).toEqual([
    `/in/old/z/8?${launch} k=2&sk=&txt=Help%20%26%20more&pics=%2Ftheir.png&o=146312323488002033`,
  ]);
});

test('the card journey', async () => {
  answer('repayment-way', '{"rt":"R","cs":[{"i":4,"b":"Their Bank","n":"****1234","bc":"TB"}]}');
  answer('repayment-commit', '{"otp":"1","rec":146312323488009999}');
  answer('repayment-confirm', 'null');
  answer('loan-details', status);

  const page = await open(`${origin}/repaymentWay?${launch}&productId=1&orderId=9&amount=500`);
  await page.getByRole('radio').check();
  await button(page, en('repay.payNow')).click();
  await page.getByRole('dialog').getByRole('textbox').fill('012345');
  await button(page, en('cards.confirm')).click();
  await page.getByText('Running').waitFor();
  expect(sent('repayment-commit')).toEqual([
    `/in/z/10?${launch} a=500&b=Their%20Bank&i=4&n=****1234&o=9&rt=R&bc=TB&sm=0`,
  ]);
  expect(sent('repayment-confirm')).toEqual([
    `/in/z/11?${launch} {"o":"9","pin":"012345","rec":146312323488009999}`,
  ]);
});
