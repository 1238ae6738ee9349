// A tap on Pay has the server ask for the bill, so that its number needs no script.
import type { Page } from 'playwright';
import { beforeEach, expect, test } from 'vitest';
import { button, callsEnded, link, open, ready, textOf, usedPage } from '../support/browser';
import { account, loan, period, plan } from '../support/replies';
import { newToken, startLive } from '../support/servers';
import { id } from '../support/texts';

const { origin, lender } = await startLive();
const query = 'type=2&productId=5&orderId=6';
const instalments = () => `${origin}/repayment?token=${newToken()}&${query}`;
const bills = () => lender.callsTo('generate-vcode');
const pay = (page: Page) => link(page, id('repay.payNow')).click();
const number = (page: Page) => page.getByText('0012345678').waitFor();

beforeEach(() => {
  lender.answer('generate-vcode', account());
  lender.answer('loan-details', loan());
  lender.answer('loan-play-detail', plan([period(1, 840000)]));
});

test('the number shows before any script has come, by the stored method, and is the same bill once they do', async () => {
  const page = await open(instalments());
  await page.evaluate(() => {
    const { owner } = Reflect.get(window, 'layar').page;
    localStorage.setItem(`layar:${owner}:payCode`, '"BNI"');
    localStorage.setItem('layar:another:specificNum', '"Teller"');
  });
  await page.route('**/_layar/*.js', () => {});
  await page.reload({ waitUntil: 'commit' });
  await link(page, id('repay.payNow')).evaluate((one: HTMLElement) => one.click());
  await number(page);
  expect(await page.locator('html[data-interactive]').count()).toBe(0);
  expect(bills().map(({ body }) => body)).toEqual([expect.stringContaining('payCode=BNI')]);
  expect(bills()[0]!.body).not.toContain('Teller');

  await page.unrouteAll({ behavior: 'ignoreErrors' });
  await page.reload();
  await number(page);
  await callsEnded(page);
  expect(bills()).toHaveLength(1);
});

test('the phone takes the bill over without asking again, says that it was shown, and keeps it through a reload', async () => {
  const calls: string[] = [];
  const page = await open(instalments());
  page.on('request', (request) => calls.push(...(/(?<=\/api\/)[\w-]+/.exec(request.url()) ?? [])));
  await pay(page);
  await number(page);
  await expect.poll(() => calls).toContain('layar-heard');
  await page.reload();
  await number(page);
  await callsEnded(page);
  expect(calls).not.toContain('generate-vcode');
  expect(bills()).toHaveLength(1);
});

test('a refusal is shown, and the lender is asked again only at a tap', async () => {
  lender.answer('generate-vcode', { code: '9', message: 'The bank is closed.', data: null });
  const page = await open(instalments());
  await pay(page);
  await button(page, id('system.retry')).waitFor();
  await callsEnded(page);
  expect(await textOf(page)).toContain('The bank is closed.');
  expect(bills()).toHaveLength(1);

  lender.answer('generate-vcode', account());
  await button(page, id('system.retry')).click();
  await number(page);
  expect(bills()).toHaveLength(2);
});

test("a bill that is too slow for the page goes to the phone's own call", async () => {
  const page = await open(instalments());
  const asked = page.waitForRequest(/api\/generate-vcode/);
  lender.answer(
    'generate-vcode',
    (response) => void asked.then(() => response.end(JSON.stringify(account()))),
  );
  await pay(page);
  await number(page);
  expect(bills()).toHaveLength(1);
});

test.each(['goBack', 'reload'] as const)(
  'after %s while the server waits for the bill, it is made once',
  async (leave) => {
    const page = await open(instalments());
    const waiting: (() => void)[] = [];
    lender.answer(
      'generate-vcode',
      (response) => void waiting.push(() => response.end(JSON.stringify(account()))),
    );
    await link(page, id('repay.payNow')).evaluate((one: HTMLElement) => one.click());
    await page.waitForURL(/\/that/, { waitUntil: 'commit' });
    await expect.poll(() => waiting).toHaveLength(1);
    await page[leave]({ waitUntil: 'commit' });
    waiting[0]!();
    if (leave === 'goBack') await pay(page);
    await number(page);
    await ready(page);
    await callsEnded(page);
    expect(bills()).toHaveLength(1);
  },
);

test('a document with its bill is hydrated as it was drawn', async () => {
  const page = await usedPage();
  const reports: string[] = [];
  page.on('request', (request) => request.url().includes('/_report') && reports.push(request.postData()!));
  await page.route('**/_layar/main*', () => {}, { times: 1 });
  await page.goto(instalments(), { waitUntil: 'commit' });
  await link(page, id('repay.payNow')).evaluate((one: HTMLElement) => one.click());
  await number(page);
  await ready(page);
  await callsEnded(page);
  expect(await button(page, id('account.copy')).isEnabled()).toBe(true);
  expect([reports, bills().length]).toEqual([[], 1]);
});

test('without a tap on that very link, no request makes a bill', async () => {
  const launched = await fetch(instalments());
  await launched.text();
  const session = launched.headers.getSetCookie().map((line) => line.split(';')[0]);
  const address = `/that?${query}&amount=840000`;
  async function ask(tap: string | undefined, method = 'GET') {
    const cookie = [...session, ...(tap ? [`layar_tap=${encodeURIComponent(tap)}`] : [])].join('; ');
    const response = await fetch(origin + address, { method, headers: { cookie } });
    return { html: await response.text(), cookies: response.headers.getSetCookie() };
  }
  for (const tap of [undefined, '{', '7', JSON.stringify([`${address}0`])]) await ask(tap);
  await ask(JSON.stringify([address]), 'HEAD');
  expect(bills()).toEqual([]);

  const { html, cookies } = await ask(JSON.stringify([address]));
  expect(html).toContain('>0012345678<');
  expect(cookies).toEqual([expect.stringMatching(/^layar_tap=; Max-Age=0/)]);
});
