import type { ServerResponse } from 'node:http';
import { beforeEach, expect, test } from 'vitest';
import { addressOf, callsEnded, link, newPage, open, ready, textOf } from '../support/browser';
import { agreements, loan, offer, period, plan } from '../support/replies';
import { startLive, startServer } from '../support/servers';
import { en, id, inOrder, zh } from '../support/texts';

const { origin, lender } = await startLive();
const html = async (address: string) => (await fetch(origin + address)).text();

beforeEach(() => {
  lender.answer('loan-detail-confirm', offer());
  lender.answer('contract', agreements);
  lender.answer('loan-details', loan());
  lender.answer('loan-play-detail', plan([period(1, 1500000)]));
});

test("the first response has the borrower's data, is not stored, and its links work without script", async () => {
  const page = await newPage({ javaScriptEnabled: false });
  const response = await page.goto(`${origin}/loanDetails?token=t&type=2`);
  expect(response?.headers()).toMatchObject({
    'cache-control': 'no-store',
    'referrer-policy': 'no-referrer',
  });
  await link(page, id('details.repay')).click();
  expect(await textOf(page)).toContain('Rp1.500.000');
});

test('the head is sent, and scripts download, before the lender answers; a slow lender gives a skeleton that fills in', async () => {
  const waiting: ServerResponse[] = [];
  lender.answer('loan-details', (response) => waiting.push(response));
  for (const encoding of ['gzip', 'br']) {
    const response = await fetch(`${origin}/loanDetails?token=t&type=2`, {
      headers: { 'accept-encoding': encoding },
    });
    expect(response.headers.get('content-encoding')).toBe(encoding);
    const reader = response.body!.getReader();
    const first = new TextDecoder().decode((await reader.read()).value);
    expect(first).toContain('<script type="module"');
    expect(first).not.toContain('<main');
    await reader.cancel();
  }

  const page = await newPage();
  await page.goto(`${origin}/loanDetails?token=t&type=2`);
  expect(await page.getByRole('progressbar').isVisible()).toBe(true);
  expect(await page.locator('h1').innerText()).toBe(id('details.title'));
  await page.waitForSelector('html[data-interactive]', { state: 'attached' });
  for (const response of waiting) response.end(JSON.stringify(loan()));
  await expect.poll(() => textOf(page)).toContain('Status title');
  // One for each of the three documents: the phone took its page's read over.
  expect(waiting).toHaveLength(3);
});

test("requests side by side never see each other's data", async () => {
  lender.answer('loan-details', (response, { query }) => {
    const token = new URLSearchParams(query).get('token')!;
    setTimeout(
      () => response.end(JSON.stringify(loan({ productName: `loan of ${token}` }))),
      Number(token.slice(5)) % 7,
    );
  });
  const tokens = Array.from({ length: 20 }, (_, index) => `owner${index}`);
  const pages = await Promise.all(tokens.map((token) => html(`/loanDetails?token=${token}&type=2`)));
  expect(pages.map((page) => [...new Set(page.match(/owner\d+/g))])).toEqual(tokens.map((token) => [token]));
});

test('a second screen costs one request, and no script is fetched twice', async () => {
  const page = await newPage();
  const paths: string[] = [];
  page.on(
    'request',
    (request) => request.resourceType() !== 'image' && paths.push(new URL(request.url()).pathname),
  );
  await page.goto(`${origin}/loanDetails?token=t&type=2`);
  await ready(page);
  await callsEnded(page);
  await link(page, id('details.repay')).click();
  await page.getByText(id('repay.payNow')).waitFor();
  expect(paths.filter((path) => !path.startsWith('/_layar/'))).toEqual([
    '/loanDetails',
    expect.stringMatching(/^\/_page\/\w+\/repayment$/),
  ]);
  // A piece that was fetched ahead is asked for again, and must then come from the cache.
  await callsEnded(page);
  const loads = await page.evaluate(() =>
    (performance.getEntriesByType('resource') as PerformanceResourceTiming[])
      .filter(({ name, transferSize }) => name.includes('/_layar/') && transferSize > 0)
      .map(({ name }) => new URL(name).pathname),
  );
  expect(loads.toSorted()).toEqual(
    [...new Set(paths.filter((path) => path.startsWith('/_layar/')))].toSorted(),
  );
});

test.each(['</script><b>x', '{{ session.token }}'])(
  'a product name of %s is shown as that text',
  async (productName) => {
    lender.answer('loan-details', loan({ productName }));
    expect(await html('/loanDetails?token=t&type=2')).not.toContain('<b>');
    expect(
      await (
        await open(`${origin}/loanDetails?token=t&type=2`)
      )
        .getByRole('heading', { name: productName })
        .count(),
    ).toBe(1);
  },
);

test("a lender's date is the same in any time zone", async () => {
  for (const timezoneId of ['Pacific/Kiritimati', 'Pacific/Pago_Pago']) {
    const page = await newPage({ timezoneId });
    await page.goto(`${origin}/loanConfirm?token=t&type=1&productId=1`);
    await ready(page);
    expect(await textOf(page)).toContain('2022-02-10');
  }
});

test('type picks the market, and links and calls carry it', async () => {
  expect(await html('/repayment?token=t&type=1&market=2')).toContain('>₹15,00,000<');
  expect(await html('/repayment?token=t&type=2')).toContain('>Rp1.500.000<');
  lender.received.length = 0;
  expect(await html('/loanDetails?token=t&type=2')).toContain('href="/repayment?type=2&amp;_s=');
  expect(lender.callsTo('loan-details')[0]?.query).toContain('type=2');
});

test("lang overrides the market's language but not its currency, and Chinese falls back to English", async () => {
  expect(await html('/repayment?token=t&type=2&lang=en')).toMatch(
    inOrder('<html lang="en"', '>Rp1.500.000<', `>${en('repay.payNow')}<`),
  );
  expect(await html('/repayment?token=t&type=1&lang=id')).toMatch(
    inOrder('>₹15,00,000<', `>${id('repay.payNow')}<`),
  );
  expect(await html('/repayment?token=t&type=2&lang=zh')).toMatch(
    inOrder(`>${en('instalments.payAll')}<`, `>${zh('repay.payNow')}<`),
  );
  expect(await html('/repayment?token=t&type=2&lang=xx')).toContain(`>${id('repay.payNow')}<`);
});

test('no service worker is registered, and a page works where there can be none', async () => {
  const page = await open(`${origin}/loanDetails?token=t&type=2`);
  expect(await page.evaluate(() => navigator.serviceWorker.getRegistrations())).toEqual([]);
  const bare = await open(`${origin}/loanDetails?token=t&type=2`, (opened) =>
    opened.addInitScript(() => Reflect.deleteProperty(Navigator.prototype, 'serviceWorker')),
  );
  expect(await textOf(bare)).toContain('Status title');
});

test('each page sets the title, on in-app navigation too', async () => {
  const page = await open(`${origin}/loanDetails?token=t&type=2`);
  expect(await page.title()).toBe(id('details.title'));
  await link(page, id('details.repay')).click();
  await expect.poll(() => page.title()).toBe(id('instalments.title'));
});

test.each([
  '/?token=a+b&type=2&orderId=1#/loanDetails?orderId=7',
  '/#/borrowDetail/?token=a+b&type=2&orderId=7',
])('%s opens the page, reads both queries, and never shows the home page', async (address) => {
  const page = await newPage();
  const wasHidden: boolean[] = [];
  await page.exposeFunction('noteHome', (hidden: boolean) => wasHidden.push(hidden));
  await page.addInitScript(() => {
    const note = () =>
      location.hash &&
      document.querySelector('main') &&
      Reflect.get(window, 'noteHome')(document.documentElement.hidden);
    new MutationObserver(note).observe(document, { childList: true, subtree: true });
  });
  await page.goto(origin + address, { waitUntil: 'commit' });
  await page.getByText('Status title').waitFor();
  expect(lender.callsTo('loan-details')[0]?.query).toBe('orderId=7&token=a%2Bb&type=2');
  expect(wasHidden).not.toContain(false);
});

test.each(['#//other.example', '#/\\other.example', '#\\\\other.example'])(
  'the hash %s never leaves this origin',
  async (hash) => {
    const page = await newPage();
    await page.goto(`${origin}/?token=t${hash}`, { waitUntil: 'commit' });
    await page.getByText(en('system.notFoundHeading')).waitFor();
    expect([new URL(page.url()).origin, addressOf(page).path]).toEqual([origin, '/other.example']);
  },
);

test('a site under a base path takes every address from it', async () => {
  const nested = await startServer({ basePath: '/view' });
  const page = await newPage();
  const paths: string[] = [];
  page.on('request', (request) => paths.push(new URL(request.url()).pathname));
  await page.goto(`${nested.origin}/view/?token=t&type=2#/repayment`, { waitUntil: 'commit' });
  await link(page, id('repay.payNow')).click();
  await page.getByText(/^\d{16}$/).waitFor();
  expect(paths.filter((path) => !path.startsWith('/view/'))).toEqual([]);
});
