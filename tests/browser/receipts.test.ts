// What a borrower is told of a payment, whenever they leave the page.
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { button, callsEnded, link, open, ready, textOf, toastOf } from '../support/browser';
import { editFile } from '../support/screens';
import { newToken, scratchFolder, startServer } from '../support/servers';
import { en, id, inOrder } from '../support/texts';
import { comeBack } from './mishaps';

const fixtures = scratchFolder('fixtures');
editFile(join(fixtures, 'profile.json'), (profile) => profile.replace(/.*"payment-status".*\n/, ''));
const servers = { with: await startServer(), without: await startServer({ fixtures }) };
const markets = [
  { type: 1, text: en, one: '₹13,487.50' },
  { type: 2, text: id, one: 'Rp840.000' },
];

describe.each(
  markets.flatMap((market) => (['with', 'without'] as const).map((status) => ({ ...market, status }))),
)('market $type, $status payment-status', ({ type, text, one, status }) => {
  const server = servers[status];
  async function start(path: string) {
    const token = newToken();
    const at = (route: string) =>
      `${server.origin}${route}?token=${token}&type=${type}&productId=1&orderId=7`;
    const page = await open(at(path));
    const control = (method: string, route: string, body?: object) =>
      server.control(method, `/borrowers/${token}${route}`, body);
    return {
      page,
      token,
      control,
      visit: (route: string) => page.goto(at(route)).then(() => ready(page)),
      sees: (key: string) => page.getByText(text(key), { exact: true }).waitFor(),
      openBill: async () => {
        await link(page, text('repay.payNow')).click();
        await button(page, text('account.copy')).waitFor();
      },
      askForCode: async () => {
        await link(page, text('instalments.byCard')).click();
        await page.getByRole('radio').first().check();
        await button(page, text('repay.payNow')).click();
        await page.getByRole('dialog').waitFor();
      },
    };
  }

  test('a card payment that is left in flight is shown as processing, and then by its receipt', async () => {
    const { page, token, control, visit, sees, askForCode } = await start('/repayment');
    await askForCode();
    await page
      .getByRole('dialog')
      .getByRole('textbox')
      .fill((await control('GET', '')).codes['Card payment']);
    await control('PUT', '/faults/repayment-confirm', { kind: 'delay', ms: 2500 });
    const sent = page.waitForRequest(/repayment-confirm/);
    await button(page, text('cards.confirm')).click();
    await sent;
    await (type === 1 ? page.reload() : visit('/repayment'));
    // On a slow machine the answer may be in already. Either way, nothing is offered without the news.
    await page.getByText(new RegExp(`^(${text('payments.processing')}|${text('receipt.paid')})$`)).waitFor();
    await expect.poll(() => server.sentTo('repayment-confirm', token)).toHaveLength(1);
    await sees('receipt.paid');
    expect(await textOf(page)).toMatch(inOrder(text('receipt.paid'), one));
    await visit('/loanDetails');
    await link(page, text('receipt.open')).click();
    await page.waitForURL(/\/receipt\?.*payment=/);
    await page.reload();
    await sees('receipt.reference');
    expect(await server.sentTo('repayment-commit', token)).toHaveLength(1);
  });

  test('bills are followed to their own receipts, and a card that was cancelled gets none', async () => {
    const { page, token, control, visit, sees, openBill, askForCode } = await start('/repayment');
    await askForCode();
    await button(page, text('common.cancel')).click();
    await visit('/repayment');
    await link(page, text('repay.payNow')).waitFor();
    await control('PUT', '/faults/loan-play-detail', { kind: 'html-502', times: 1 });
    await openBill();
    const firstBill = page.url();
    await button(page, text('account.paid')).click();
    await link(page, text('account.yes')).click();
    await sees('payments.waiting');
    await control('POST', '/pay');
    await comeBack(page);
    await sees('receipt.paid');

    await link(page, text('details.repay')).click();
    await openBill();
    await control('POST', '/pay');
    await comeBack(page);
    await expect.poll(() => textOf(page)).toMatch(inOrder(text('receipt.paid'), one, '3/4'));
    await page.goto(firstBill);
    await expect.poll(() => textOf(page)).toMatch(inOrder(text('receipt.paid'), one, '2/4'));
    await callsEnded(page);
    expect(await server.sentTo('generate-vcode', token)).toHaveLength(2);
    await visit('/payments');
    expect(await page.getByText(text('payments.status.paid'), { exact: true }).count()).toBe(2);
    expect((await server.sentTo('payment-status', token)).length > 0).toBe(status === 'with');
  });

  test('an overdue bill that is paid after midnight gets a receipt, with what is still owed', async () => {
    const { page, control, visit, openBill } = await start('/loanDetails');
    await control('POST', '/clock', { days: 45 });
    await visit('/loanDetails');
    const owed = (await textOf(page)).split(text('details.owed'))[1]!.trim().split('\n')[0]!;
    await link(page, text('details.repay')).click();
    await openBill();
    expect(await textOf(page)).toMatch(inOrder(text('repay.total'), owed));
    await control('POST', '/clock', { days: 1 });
    await control('POST', '/pay');
    await comeBack(page);
    const claim =
      status === 'with' ? [text('receipt.paid'), owed] : [text('receipt.fell'), text('receipt.fellBy')];
    await expect.poll(() => textOf(page)).toMatch(inOrder(...claim, text('receipt.owed')));
    await visit('/payments');
    const listed = await page.getByRole('link', { name: /\d{4}-\d\d-\d\d/ }).innerText();
    expect(
      [text('payments.status.paid'), text('receipt.fell')].filter((one) => listed.includes(one)),
    ).toEqual([text(status === 'with' ? 'payments.status.paid' : 'receipt.fell')]);
  });
});

const server = servers.with;
const at = (path: string, token: string, more: string) =>
  `${server.origin}${path}?token=${token}&productId=1&orderId=7&${more}`;

test('a write that went unanswered is sent again only when the borrower chooses that', async () => {
  const token = newToken();
  await server.control('PUT', `/borrowers/${token}/faults/submit-utr`, {
    kind: 'commit-then-drop',
    times: 1,
  });
  const page = await open(at('/missingPayment', token, 'type=1'));
  await page.getByLabel(en('missing.reference')).fill('412345678901');
  await button(page, en('common.send')).click();
  await expect.poll(() => toastOf(page)).toBe(en('system.outcomeUnknown'));
  await callsEnded(page);
  await button(page, en('common.send')).click();
  await button(page, en('system.sendAgain')).waitFor();
  expect(await server.sentTo('submit-utr', token)).toHaveLength(1);
  await button(page, en('system.sendAgain')).click();
  await page.getByText(en('missing.sent')).waitFor();
  expect(await server.sentTo('submit-utr', token)).toEqual(
    Array(2).fill({ orderId: '7', utr: '412345678901' }),
  );
});

test('on a small phone the QRIS code is whole, and a method is offered only for amounts that it takes', async () => {
  const token = newToken();
  const page = await open(at('/that', token, 'type=2&amount=840000'));
  await page.setViewportSize({ width: 360, height: 740 });
  const code = page.getByRole('img', { name: id('bill.scan') });
  const [qr, paid] = [await code.boundingBox(), await button(page, id('account.paid')).boundingBox()];
  expect(qr!.y + qr!.height).toBeLessThan(paid!.y);
  expect(await textOf(page)).toMatch(inOrder(id('bill.saveQr'), id('bill.qris')));

  await page.goto(at('/individual', token, 'type=2&amount=5000001'));
  await ready(page);
  expect(await textOf(page)).not.toContain(id('method.miniMarket'));
  await page.goto(at('/individual', token, 'type=2&amount=5000'));
  await ready(page);
  await page.getByLabel(id('method.miniMarket')).check();
  await button(page, id('method.continue')).click();
  await button(page, id('account.copy')).waitFor();
  expect(await code.count()).toBe(0);
});

test('a bill says so when its token ends, and does not go on looking live', async () => {
  const token = newToken();
  const page = await open(at('/that', token, 'type=1&amount=100'), (opened) => opened.clock.install());
  await button(page, en('account.copy')).waitFor();
  expect(await textOf(page)).not.toContain(en('account.keepSlip'));
  await page.route('**/api/layar-payments*', (route) =>
    route.fulfill({ status: 401, json: { code: 'layar.signed-out', message: '', data: null } }),
  );
  await page.clock.runFor(5000);
  await button(page, en('account.copy')).waitFor({ state: 'detached' });
});
