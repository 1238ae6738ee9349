// What befalls a borrower on a seeded walk: Back and Forward, reloads, double taps and dropped lines.
import fc from 'fast-check';
import type { Locator, Page } from 'playwright';
import { expect } from 'vitest';
import { button, callsEnded, ready } from '../support/browser';

export const sees = (page: Page, text: string) => page.getByText(text, { exact: true }).waitFor();
export const accountNumber = (page: Page) => page.getByText(/^\d{16}$/).first();

export const comeBack = (page: Page) =>
  page.evaluate(() => document.dispatchEvent(new Event('visibilitychange')));

/** The top bar's arrow does not count as a way on. */
export async function expectNoDeadEnd(page: Page) {
  const waysOn = page.locator('main :is(a[href], button:enabled):not(header *):visible');
  await expect.poll(() => waysOn.count(), { message: `A dead end: ${page.url()}` }).toBeGreaterThan(0);
}

/** A tap on a link to a bill gets the bill with its page. */
function writeAnsweredAt(address: string) {
  const { pathname } = new URL(address);
  return /^\/_page\/\w+\/that$/.test(pathname) ? 'generate-vcode' : pathname.slice('/api/'.length);
}

interface Walk {
  seed: number;
  /** The writes that reach the lender, and whose first answer then never reaches the phone. */
  loses: string[];
  retry: string;
  /** The title of each panel that may get in the way, and the link that leads on from it. */
  panels: [title: string, link: string][];
}

/** Gives `tap`, which meets one mishap. Its `prepare` brings back what a reload may take, such as an open list. */
export async function startWalk(page: Page, { seed, loses, retry, panels }: Walk) {
  const toLose = new Set(loses);
  let isOffline = false;
  await page.route(/\/(api|_page)\//, async (route) => {
    if (isOffline || !toLose.delete(writeAnsweredAt(route.request().url()))) return route.fallback();
    await route.fetch();
    return route.abort();
  });
  await page.addLocatorHandler(button(page, retry), (again) => again.click(), { noWaitAfter: true });
  for (const [title, name] of panels)
    await page.addLocatorHandler(page.getByRole('heading', { name: title }), () =>
      page.getByRole('link', { name }).click(),
    );

  const picks = fc.sample(fc.constantFrom('none', 'double', 'reload', 'back', 'offline'), {
    seed,
    numRuns: 40,
    unbiased: true,
  });

  async function tap(control: Locator, prepare?: () => Promise<unknown>) {
    const mishap = picks.pop();
    await (prepare ? ready(page) : control.waitFor());
    await callsEnded(page);
    if (mishap === 'reload') await page.reload();
    if (mishap === 'back') {
      await page.goBack();
      await page.goForward();
    }
    await ready(page);
    await expectNoDeadEnd(page);
    await prepare?.();
    await control.click({ trial: true });
    if (mishap === 'double')
      return void (await control.evaluate((element: HTMLElement) => [element.click(), element.click()]));
    if (mishap === 'offline') {
      const before = page.url();
      await page.context().setOffline((isOffline = true));
      await control.click();
      await callsEnded(page);
      await expectNoDeadEnd(page);
      await page.context().setOffline((isOffline = false));
      // A link has gone on, to a panel with Try again. A write was not sent, and is tapped again.
      if (page.url() !== before) return;
    }
    await control.click();
  }
  return { tap, unlost: toLose };
}
