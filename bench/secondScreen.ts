import type { Page } from 'playwright';
import { latencyMs, launchBrowser, openPhone } from './phone';
import { median, printTable, withSpread } from './report';
import { launch, startLayar, startLender } from './setUp';

const rounds = 15;

/** Runs in the page, each frame: the time since the tap or the navigation, once the screen is ready. */
function readyAfter(heading: string): number | false {
  const shown = document.querySelector('html[data-interactive] main[aria-busy=false] h1')?.textContent;
  const tapped = performance.getEntriesByName('tap')[0]?.startTime ?? 0;
  return !!shown?.includes(heading) && performance.now() - tapped;
}

function tap(selector: string): void {
  performance.mark('tap');
  document.querySelector<HTMLElement>(selector)?.click();
}

/** What it takes to go on from the first screen, and to open the app again. */
export async function secondScreen(): Promise<void> {
  const { origin } = await startLayar(await startLender(100));
  const browser = await launchBrowser();
  const details = `${origin}/loanDetails?${launch}&productId=1`;
  const steps: [name: string, take: (page: Page) => Promise<unknown>, heading: string][] = [
    ['a tap to the instalments', (page) => page.evaluate(tap, 'a[href^="/repayment?"]'), 'Pembayaran'],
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
      await take(page);
      const ready = await page.waitForFunction(readyAfter, heading);
      results[index]?.times.push(Number(await ready.jsonValue()));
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
