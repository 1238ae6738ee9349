// Bills, cards and receipts on the mock, one case at a time.
import jsQR from 'jsqr';
import { PNG } from 'pngjs';
import { expect, test } from 'vitest';
import { addIosBridge, bridgeLog, button, link, open, ready, textOf, toastOf } from '../support/browser';
import { newToken, startServer } from '../support/servers';
import { en, inOrder } from '../support/texts';
import { accountNumber, comeBack, sees } from './mishaps';

const server = await startServer();
const day = 86_400;
const loan = 'productId=1&orderId=7';

test('a bill in India can be paid by UPI, is replaced when the bank changes, and notices its payment by itself', async () => {
  const token = newToken();
  const page = await open(
    `${server.origin}/that?token=${token}&type=1&${loan}&amount=13487.50`,
    addIosBridge,
  );
  expect(await textOf(page)).toMatch(
    inOrder(en('bill.payee'), 'SMPL0000001', '@example', en('bill.expires')),
  );
  await button(page, en('bill.openUpi')).click();
  await page.getByText(en('bill.otherPhone')).click();
  const { data, width, height } = PNG.sync.read(
    await page.getByRole('img', { name: en('bill.scan') }).screenshot(),
  );
  const url = jsQR(new Uint8ClampedArray(data), width, height)?.data;
  expect(url).toContain('&pn=Layar%20Sample%20Finance&am=13487.50');
  expect(await bridgeLog(page)).toEqual([['openPage', { url }]]);

  await page.locator('a[href^="/individual"]').click();
  expect(await page.getByLabel(en('method.bankName')).locator(':checked').innerText()).toBe('HDFC Bank');
  expect(await page.getByRole('radio').count()).toBe(0);
  await page.getByLabel(en('method.bankMethod')).selectOption({ label: 'UPI' });
  await button(page, en('method.continue')).click();
  expect(await page.locator('details[open] summary').innerText()).toBe('UPI');
  await page.goBack();
  await sees(page, en('bill.replaced'));
  await page.goForward();
  await accountNumber(page).waitFor();
  await server.control('POST', `/borrowers/${token}/pay`);
  await sees(page, en('receipt.paid'));
});

test('an expired bill offers a new one', async () => {
  const page = await open(`${server.origin}/that?token=${newToken()}&type=1&${loan}&amount=100`, (one) =>
    one.clock.install(),
  );
  await page.getByRole('timer').waitFor();
  await page.clock.fastForward(1000 * (day + 60));
  await sees(page, en('bill.expired'));
  await link(page, en('bill.new')).click();
  await accountNumber(page).waitFor();
});

test('a bill that went unanswered speaks of no money, and offers another method', async () => {
  const token = newToken();
  await server.control('PUT', `/borrowers/${token}/faults/generate-vcode`, { kind: 'html-502', times: 1 });
  const page = await open(`${server.origin}/that?token=${token}&type=1&${loan}&amount=100`);
  await link(page, en('bill.changeMethod')).waitFor();
  expect((await textOf(page)) + (await toastOf(page))).not.toContain(en('system.outcomeUnknown'));
});

test('a payment that had no network, or whose link never came, is said not to have been sent, and holds nothing', async () => {
  const token = newToken();
  await server.control('PUT', `/borrowers/${token}/faults/repayment-huichao`, { kind: 'html-502', times: 1 });
  const page = await open(
    `${server.origin}/repaymentWay?token=${token}&userId=${token}&type=1&${loan}&amount=100`,
  );
  await page.getByRole('radio').last().check();
  await page.context().setOffline(true);
  await button(page, en('repay.payNow')).click();
  await expect.poll(() => toastOf(page)).toBe(en('system.loadFailed'));
  await page.context().setOffline(false);
  await link(page, en('cards.alternative')).click();
  await sees(page, en('wallet.notCharged'));
  await page.goBack();
  await button(page, en('repay.payNow')).click();
  await page.getByText(en('receipt.paid')).waitFor();
  expect(await server.sentTo('repayment-commit', token)).toHaveLength(1);
});

test("an unticked consent stays so, and a dropped confirmation leads to the loan's status through a reload", async () => {
  const page = await open(
    `${server.origin}/loanConfirm?token=${newToken()}&type=1&${loan}&scenario=confirm-dropped`,
  );
  await page.getByRole('checkbox').uncheck();
  await page.reload();
  await ready(page);
  await expect.poll(() => page.getByRole('checkbox').isChecked()).toBe(false);
  await page.getByRole('checkbox').check();
  await button(page, en('confirm.submit')).click();
  await sees(page, en('confirm.doubtTitle'));
  await page.reload();
  await link(page, en('cards.checkLoan')).click();
  await button(page, en('details.refresh')).waitFor();
});

test('the ticked instalments are kept on coming back, and each opens to its breakdown', async () => {
  const page = await open(
    `${server.origin}/repayment?token=${newToken()}&type=1&${loan}&scenario=status-180`,
  );
  await page.getByRole('checkbox').nth(1).check();
  await link(page, en('repay.payNow')).click();
  await accountNumber(page).waitFor();
  await page.goBack();
  await page.getByText(en('instalments.breakdown')).first().click();
  await sees(page, '₹4,371');
  expect(await page.getByRole('checkbox').nth(1).isChecked()).toBe(true);
});

test('a card that cannot be real is refused field by field', async () => {
  const page = await open(`${server.origin}/addnormalcard?token=${newToken()}&type=1`);
  const entries = { holder: '1', bank: '?', number: '000000000000', phone: '9876543210' };
  for (const [name, value] of Object.entries(entries))
    await page.getByLabel(en(`bindCard.${name}`), { exact: true }).fill(value);
  await button(page, en('bindCard.save')).click();
  expect(await page.getByRole('alert').allInnerTexts()).toEqual(
    ['holderMissing', 'bankMissing', 'numberMistyped'].map((key) => en(`bindCard.${key}`)),
  );
});

test('an expired token leads to Sign in, and a lender that hangs gets words', async () => {
  const page = await open(
    `${server.origin}/loanDetails?token=${newToken()}&type=1&scenario=error-token-expired`,
  );
  await page.waitForURL(/\/signIn\?/);
  await page.goto(`${server.origin}/loanDetails?token=${newToken()}&type=1`);
  await ready(page);
  await page.route('**/_page/**', () => {});
  await link(page, en('details.repay')).click();
  await sees(page, en('system.slow'));
  expect(await button(page, en('common.back')).isEnabled()).toBe(true);
});

test('a payment of part of an instalment gets a receipt, on a bill and by card', async () => {
  const token = newToken();
  const page = await open(`${server.origin}/that?token=${token}&type=1&${loan}&amount=487.50`);
  await accountNumber(page).waitFor();
  await server.control('POST', `/borrowers/${token}/pay`);
  await comeBack(page);
  await expect.poll(() => textOf(page)).toMatch(inOrder(en('receipt.paid'), '₹487.50', '₹13,000'));
  await page.goto(`${server.origin}/repaymentWay?token=${token}&type=1&${loan}&amount=1000`);
  await ready(page);
  await page.getByRole('radio').last().check();
  await button(page, en('repay.payNow')).click();
  await page.waitForURL(/borrowDetail/);
  await expect.poll(() => textOf(page)).toMatch(inOrder(en('receipt.paid'), '₹1,000', '₹12,000'));
});

test('Forward to Bind card after paying, then Save, opens no card form for the old amount', async () => {
  const address = `${server.origin}/repaymentWay?token=${newToken()}&type=1&productId=1&amount=13487.50`;
  const page = await open(`${address}&orderId=7`);
  await link(page, en('cards.add')).click();
  await button(page, en('bindCard.save')).waitFor();
  await page.goBack();
  await page.getByRole('radio').last().check();
  await button(page, en('repay.payNow')).click();
  await page.waitForURL(/borrowDetail/);
  // Another loan's cards are loaded meanwhile.
  const other = await page.context().newPage();
  await other.goto(`${address}&orderId=8`);
  await ready(other);
  await page.goForward();
  const entries = { holder: 'Card Holder', bank: 'Axis', number: '4000000000081234', phone: '9876543210' };
  for (const [name, value] of Object.entries(entries))
    await page.getByLabel(en(`bindCard.${name}`), { exact: true }).fill(value);
  await button(page, en('bindCard.save')).click();
  await link(page, en('details.repay')).waitFor();
  expect(await button(page, en('repay.payNow')).count()).toBe(0);
});
