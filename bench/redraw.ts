import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { countRedraws, longList, takeRedraws } from './longList';
import { launchBrowser, openPhone } from './phone';
import { interleave, median, printTable, withSpread } from './report';
import { copyOfScreens, startLayar, startLender } from './setUp';

const sizes = [10, 500];

/** Runs in the page: the script time of one keystroke or tap, until React has nothing left to do. */
async function act([kind, turn]: readonly [string, number]): Promise<number> {
  const input = document.querySelector('input') as HTMLInputElement;
  const row = document.querySelectorAll<HTMLElement>('main > button')[1 + (turn % 9)];
  const started = performance.now();
  if (kind === 'tap') row?.click();
  else {
    // Through the prototype, as the browser does, or React would not see a change.
    Reflect.set(HTMLInputElement.prototype, 'value', `${input.value}a`, input);
    input.dispatchEvent(new Event('input', { bubbles: true }));
  }
  for (let ticks = 0; ticks < 20; ticks++) await Promise.resolve();
  return performance.now() - started;
}

export async function redraw(): Promise<void> {
  const screens = copyOfScreens();
  const routes = JSON.parse(readFileSync(join(screens, 'routes.json'), 'utf8')) as object[];
  for (const rows of sizes) {
    writeFileSync(join(screens, `system/list-${rows}.json`), JSON.stringify(longList(rows)));
    routes.push({ path: `/list-${rows}`, screen: `list-${rows}` });
  }
  writeFileSync(join(screens, 'routes.json'), JSON.stringify(routes));
  const { origin } = await startLayar(await startLender(0), screens);
  const browser = await launchBrowser();

  const cases = [];
  for (const rows of sizes) {
    const { page } = await openPhone(browser);
    await page.addInitScript(countRedraws);
    await page.goto(`${origin}/list-${rows}`);
    await page.waitForSelector('main > button:enabled');
    for (const kind of ['keystroke', 'tap']) {
      let turn = 0;
      const run = async (): Promise<[number, number]> => {
        await page.evaluate(takeRedraws);
        const ms = await page.evaluate(act, [kind, turn++] as const);
        await page.waitForTimeout(100);
        return [ms, await page.evaluate(takeRedraws)];
      };
      cases.push({ name: `a ${kind}, ${rows} rows`, run });
    }
  }
  const results = await interleave(
    15,
    cases.map(({ run }) => run),
  );
  printTable(
    ['', 'script time, ms', 'widgets redrawn'],
    cases.map(({ name }, index) => {
      const runs = results[index] ?? [];
      return [
        name,
        withSpread(
          runs.map(([ms]) => ms),
          1,
        ),
        median(runs.map(([, widgets]) => widgets)),
      ];
    }),
  );
}
