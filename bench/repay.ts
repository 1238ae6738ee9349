// From a cold cache until the bill's number shows, beside the same pages in hand-written React.
import { randomUUID } from 'node:crypto';
import type { Browser } from 'playwright';
import { launchBrowser, openPhone } from './phone';
import { startRole, type Server } from './processes';
import { interleave, median, printTable, ratio, withSpread } from './report';
import { billNumber, confirmAddress, launch, startLayar, startLender } from './setUp';

const rounds = 9;
const warmUps = 1;

/** Runs in each document, before its own scripts. Ten times a second it fills what is empty and taps the main button. */
function keepGoing({ number, phone }: { number: string; phone: string }): void {
  const began = Number(sessionStorage.getItem('began') ?? performance.timeOrigin);
  sessionStorage.setItem('began', String(began));
  const tapped = new Set<string>();
  function act(): void {
    for (const [hint, text] of Object.entries({ tel: phone, 'one-time-code': '123456' })) {
      const box = document.querySelector<HTMLInputElement>(`input[autocomplete=${hint}]`);
      if (!box || box.value) continue;
      // Through the prototype, as the browser does, or React would not see a change.
      Reflect.set(HTMLInputElement.prototype, 'value', text, box);
      box.dispatchEvent(new Event('input', { bubbles: true }));
    }
    const control = document.querySelector<HTMLElement>('a.button-primary, button.button-primary:enabled');
    // Once each, since a second tap on a link would start its navigation again.
    if (!control || tapped.has(control.textContent) || location.pathname === '/that') return;
    tapped.add(control.textContent);
    control.click();
  }
  // A thumb can tap only what has been painted.
  setInterval(() => requestAnimationFrame(() => setTimeout(act)), 100);
  const observer = new MutationObserver(() => {
    if (!document.getElementById('app')?.textContent.includes(number)) return;
    observer.disconnect();
    requestAnimationFrame(() =>
      Object.assign(window, { tookMs: performance.timeOrigin + performance.now() - began }),
    );
  });
  observer.observe(document, { subtree: true, childList: true, characterData: true });
}

let borrowers = 0;

async function reachBill(
  browser: Browser,
  address: string,
): Promise<[ms: number, requests: number, kB: number]> {
  const { page, transfers } = await openPhone(browser);
  await page.addInitScript(keepGoing, { number: billNumber, phone: `0${81_200_000_000 + ++borrowers}` });
  // A new borrower and loan, so that no earlier round's bill is found.
  await page.goto(`${address.replace('token=bench', `token=${randomUUID()}`)}&orderId=${borrowers}`, {
    waitUntil: 'commit',
  });
  const took = await page.waitForFunction(() => Reflect.get(window, 'tookMs') as unknown, undefined, {
    polling: 250,
    timeout: 90_000,
  });
  const ms = Number(await took.jsonValue());
  await page.context().close();
  return [ms, transfers.length, transfers.reduce((sum, { bytes }) => sum + bytes, 0) / 1000];
}

export async function repay(): Promise<void> {
  const lender = await startLender(100);
  const layar = await startLayar(lender);
  const startPeer = (billsAtTap: string): Promise<Server> =>
    startRole('repayPeer', lender.origin, layar.origin + confirmAddress, billsAtTap);
  const servers = {
    'hand-written React': await startPeer(''),
    'the same, with the bill made at the tap': await startPeer('yes'),
    Layar: layar,
  };
  const browser = await launchBrowser();
  const starts = {
    "from the loan's status": `/loanDetails?${launch}&productId=1`,
    'from a payment link, through sign-in': '/repayment?type=2&productId=1',
  };
  for (const [name, path] of Object.entries(starts)) {
    const contenders = Object.values(servers).map(
      ({ origin }) =>
        () =>
          reachBill(browser, origin + path),
    );
    await interleave(warmUps, contenders);
    const results = await interleave(rounds, contenders);
    const column = (index: number, at: number): number[] =>
      results[index]?.map((one) => one[at] ?? NaN) ?? [];
    printTable(
      [name, "until the bill's number, ms", '× React', 'requests finished', 'kB'],
      Object.keys(servers).map((contender, index) => [
        contender,
        withSpread(column(index, 0)),
        ratio(column(index, 0), column(0, 0)),
        median(column(index, 1)),
        median(column(index, 2)).toFixed(1),
      ]),
    );
    console.log();
  }
}
