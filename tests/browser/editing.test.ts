import { readFileSync, renameSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { fixturesAlone } from '../editor/fewScreens';
import { link, open, textOf } from '../support/browser';
import { fixedScreens } from '../support/released';
import { loan, period, plan } from '../support/replies';
import { editFile, editJson } from '../support/screens';
import { startLive, startServer } from '../support/servers';

const liveScreens = fixedScreens();
const live = await startLive(undefined, { screens: liveScreens, fixtures: fixturesAlone() });

async function startOnCopy() {
  const screens = fixedScreens();
  const server = await startServer({ screens });
  const markup = async (path: string, type: number) =>
    /<main.*<\/main>/s.exec(
      await (await fetch(`${server.origin}${path}?token=t&productId=1&type=${type}`)).text(),
    )![0];
  return { ...server, screens, markup };
}

test("changing a label for one market shows on the open page, and leaves the other market's alone", async () => {
  const { origin, screens, markup } = await startOnCopy();
  const page = await open(`${origin}/repayment?token=t&type=2`);
  editJson(`${screens}/markets/indonesia.json`, (market) =>
    Object.assign(market, { text: { id: { 'repay.payNow': 'Bayar Sekarang' } } }),
  );
  await link(page, 'Bayar Sekarang').waitFor();
  expect(await (await fetch(`${origin}/repayment?token=t&type=1&lang=id`)).text()).toContain(
    '>Bayar Segera<',
  );
  expect(await markup('/repayment', 1)).toContain('Pay now');
});

test("moving a section in one market's variant changes that market alone", async () => {
  const { screens, markup } = await startOnCopy();
  const indonesia = await markup('/loanConfirm', 2);
  editFile(`${screens}/loans/loan-confirm.json`, (text) =>
    text.replace('"india": [', '"india": [{ "move": "plan", "before": "details" },'),
  );
  await expect.poll(() => markup('/loanConfirm', 1)).toMatch(/Repayment plan.*Loan details/s);
  expect(await markup('/loanConfirm', 2)).toBe(indonesia);
});

test('theme colours and the app name come from config', async () => {
  const { origin, screens } = await startOnCopy();
  const page = await open(`${origin}/loanDetails?type=1`);
  editJson(`${screens}/markets/india.json`, (market) =>
    Object.assign(market, { appName: 'Monsoon', theme: { accent: '#123456' } }),
  );
  await page.getByText('only inside Monsoon').waitFor();
  expect(
    await page.locator('.button-primary').evaluate((element) => getComputedStyle(element).backgroundColor),
  ).toBe('rgb(18, 52, 86)');
});

test('a broken edit is reported while the last good release serves; a save by rename is then picked up', async () => {
  const { screens, markup, notices } = await startOnCopy();
  const file = `${screens}/repayment/delay.json`;
  const whole = readFileSync(file, 'utf8');
  writeFileSync(`${screens}/.DS_Store`, '\0');
  writeFileSync(`${file}~`, '{');
  writeFileSync(file, '{\n  "title": "Half');
  await expect.poll(() => notices.join()).toMatch(/delay\.json:2:12 bad-json/);
  expect(await markup('/repaymentDelay', 2)).toContain('Detail Tagihan');

  writeFileSync(`${file}.tmp`, whole.replace("{{ t('delay.title') }}", 'Whole again'));
  renameSync(`${file}.tmp`, file);
  await expect.poll(() => markup('/repaymentDelay', 2)).toContain('Whole again');
});

test('on a live server, an open page keeps the release it started with', async () => {
  live.lender.answer('loan-details', loan());
  live.lender.answer('loan-play-detail', plan([period(1, 5)]));
  const page = await open(`${live.origin}/loanDetails?token=t&type=2`);
  editFile(`${liveScreens}/text/id.json`, (text) => text.replace('Bayar Segera', 'Bayar Sekarang'));
  await expect.poll(() => live.notices.join()).toContain('Reloaded');
  await link(page, 'Bayar').click();
  await link(page, 'Bayar Segera').waitFor();
  await page.reload();
  expect(await textOf(page)).toContain('Bayar Sekarang');
});
