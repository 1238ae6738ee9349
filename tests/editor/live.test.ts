import { expect, test } from 'vitest';
import { button } from '../support/browser';
import {
  addAccounts,
  changeText,
  choose,
  field,
  openEditor,
  previewOf,
  publish,
  signIn,
  sourceIn,
} from '../support/editor';
import { startLive } from '../support/servers';
import { fewScreens, fixturesAlone } from './fewScreens';

const screens = fewScreens(['loan-confirm', 'loan-details', 'instalments']);
await addAccounts(screens, 'editor-a', 'editor-b');
const { origin, lender } = await startLive(undefined, { screens, fixtures: fixturesAlone() });

test('a loan is previewed and confirmed on a live server, and the live lender receives nothing', async () => {
  const page = await openEditor(origin, 'editor-a');
  const preview = previewOf(page);
  await choose(page, 'Try it');
  expect(
    await preview
      .locator('img')
      .first()
      .evaluate((image: HTMLImageElement) => image.naturalWidth),
  ).toBeGreaterThan(0);
  await preview.getByRole('button', { name: 'Confirm', exact: true }).click();
  await preview.getByText('Under review').first().waitFor();
  await expect.poll(() => field(page, 'Screen').inputValue()).toBe('loan-details');

  const refused = page.waitForEvent('console', (message) => message.text().includes('frame-src'));
  await preview.locator('body').evaluate(() => location.assign('/loanDetails?token=preview&orderId=1'));
  await refused;
  await button(page, 'Start again').click();
  await preview.locator('html[data-interactive]').waitFor();
  expect(lender.received).toEqual([]);
  expect((await fetch(`${origin}/_editor/preview/loanConfirm?token=t&productId=1`)).status).toBe(401);
});

test('two editors: what differs is merged, and a clash is settled side by side', async () => {
  const [first, second] = [await openEditor(origin, 'editor-a'), await openEditor(origin, 'editor-b')];
  await changeText(first, 'Bayar Segera', 'Bayar Sekarang');
  await changeText(first, 'Batal', 'Batalkan');
  await changeText(second, 'Bayar Segera', 'Lunasi');
  await changeText(second, 'Tutup', 'Selesai');
  await publish(first);

  await button(second, 'Publish').click();
  const clash = second.getByRole('group', { name: 'Wording in Indonesian › Repay › Pay now' });
  await clash.waitFor();
  expect(await clash.locator('label').allInnerTexts()).toEqual([
    'Keep mine\nLunasi',
    'Keep theirs\nBayar Sekarang',
  ]);
  const [mine, theirs] = await Promise.all(
    (await clash.locator('label').all()).map((side) => side.boundingBox()),
  );
  expect(mine!.y).toBe(theirs!.y);
  await second.getByText('Published since: editor-a: A change').waitFor();
  await field(second, 'Note').fill('Shorter');
  expect(await button(second, 'Publish now').isDisabled()).toBe(true);
  await clash.getByRole('radio', { name: /Keep mine/ }).check();
  await button(second, 'Publish now').click();
  await second.getByText(/^Published\./).waitFor();
  expect(sourceIn(screens, 'text/id.json')).toMatch(/"Batalkan"[^]*"Selesai"[^]*"payNow": "Lunasi"/);

  await button(first, 'Take it back').click();
  await first.getByText('Someone has published since, so nothing was taken back.').waitFor();
  await button(first, 'History').click();
  expect(await first.getByRole('article', { name: 'Release 3' }).innerText()).toMatch(/Shorter[^]*editor-b/);
});

test('work that is unsaved when a sign-in runs out is saved after the next', async () => {
  const page = await openEditor(origin, 'editor-b');
  await page.context().clearCookies();
  await field(page, 'Search text').fill('Kembali Ke Beranda');
  await field(page, 'Indonesian').first().fill('Ke Beranda');
  await signIn(page, 'editor-b');
  await page.getByText('Draft saved').waitFor();
  expect(await publish(page)).toContain('Kembali Ke Beranda → Ke Beranda');
});
