import type { Page } from 'playwright';
import { latencyMs, launchBrowser, openPhone } from './phone';
import { median, printTable, withSpread } from './report';
import { launch, startLayar, startLender } from './setUp';

const rounds = 15;
const shown = (page: Page, heading: string): Promise<unknown> =>
  page.waitForSelector(`html[data-interactive] main[aria-busy=false] h1:has-text("${heading}")`);

/** What it takes to go on from the first screen, and to open the app again. */
export async function secondScreen(): Promise<void> {
  const { origin } = await startLayar(await startLender(100));
  const browser = await launchBrowser();
  const details = `${origin}/loanDetails?${launch}&productId=1`;
  const steps: [name: string, take: (page: Page) => Promise<unknown>, heading: string][] = [
    [
      'a tap to the instalments',
      (page) => page.locator('a[href^="/repayment?"]').evaluate((link: HTMLElement) => link.click()),
      'Pembayaran',
    ],
    ['the app opened again', (page) => page.goto(details), 'Pinjaman'],
    [
      'opened at a screen with extra widgets',
      (page) => page.goto(`${origin}/complainPageNext?${launch}`),
      '',
    ],
  ];
  const results = steps.map(() => ({
    times: [] as number[],
    requests: [] as number[],
    scripts: [] as number[],
  }));

  for (let round = 0; round < rounds; round++) {
    const { page, transfers } = await openPhone(browser);
    await page.goto(details, { waitUntil: 'networkidle' });
    for (const [index, [, take, heading]] of steps.entries()) {
      await page.waitForTimeout(3 * latencyMs);
      transfers.length = 0;
      const started = performance.now();
      await take(page).then(() => shown(page, heading));
      results[index]?.times.push(performance.now() - started);
      results[index]?.requests.push(transfers.filter(({ kind }) => kind !== 'Image').length);
      results[index]?.scripts.push(transfers.filter(({ address }) => address.includes('/_layar/')).length);
    }
    await page.context().close();
  }
  printTable(
    ['', 'until interactive, ms', 'requests, without pictures', 'scripts and styles among them'],
    results.map(({ times, requests, scripts }, index) => [
      steps[index]?.[0] ?? '',
      withSpread(times),
      median(requests),
      Math.max(...scripts),
    ]),
  );
}
