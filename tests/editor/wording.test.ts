import { expect, test } from 'vitest';
import { button } from '../support/browser';
import {
  changeText,
  choose,
  field,
  htmlOf,
  openEditor,
  previewOf,
  publish,
  settled,
  sourceIn,
} from '../support/editor';
import { startServer } from '../support/servers';
import { fewScreens, fixturesAlone } from './fewScreens';

const fixtures = fixturesAlone();
const screens = fewScreens(['loan-confirm', 'card-repayment', 'delay', 'instalments']);
const server = await startServer({ screens, fixtures });
const repayment = (query: string) => htmlOf(`${server.origin}/repayment?token=t&${query}`);

test('the two-minute task: Bayar Segera becomes Bayar Sekarang in Indonesia only, and is taken back', async () => {
  const before = sourceIn(screens, 'markets/indonesia.json');
  const page = await openEditor(server.origin);
  await page.getByPlaceholder('Search text').fill('bayar segera');
  await previewOf(page).getByText('Bayar Segera').waitFor();
  expect(await page.getByRole('article').innerText()).toMatch(/Card repayment\s+Delay\s+Instalments/);
  expect(await field(page, 'English').inputValue()).toBe('Pay now');

  await choose(page, 'Indonesia only');
  await field(page, 'Indonesian').fill('Bayar Sekarang');
  await previewOf(page).getByText('Bayar Sekarang').waitFor();
  expect(await repayment('type=2')).toContain('Bayar Segera');

  expect(await publish(page, 'Plainer words')).toBe(
    'Wording: Changed a text in Indonesian Indonesia only Bayar Segera → Bayar Sekarang Take back',
  );
  expect(await repayment('type=2')).toContain('Bayar Sekarang');
  expect(await repayment('type=1&lang=id')).toContain('Bayar Segera');
  expect(sourceIn(screens, 'markets/indonesia.json')).toBe(
    before.replace('mulai {salary}"', '$&, "repay.payNow": "Bayar Sekarang"'),
  );

  await button(page, 'History').click();
  expect(await page.getByRole('article', { name: 'Release 2' }).innerText()).toMatch(
    /Plainer words[^]*20\d\d[^]*Bayar Sekarang/,
  );
  await page.getByRole('article', { name: 'Release 1' }).getByRole('button', { name: 'Restore' }).click();
  await page.getByText(/^Restored/).waitFor();
  await previewOf(page).getByText('Bayar Segera').waitFor();
  expect(await repayment('type=2')).toContain('Bayar Segera');
  expect(sourceIn(screens, 'markets/indonesia.json')).toBe(before);
});

test('a change made for all markets can be narrowed to one, and a publish taken back from its toast', async () => {
  const page = await openEditor(server.origin);
  await changeText(page, 'Bayar Segera', 'Lunasi');
  await choose(page, 'Indonesia only');
  await button(page, 'Make that change in Indonesia only').click();
  expect(await publish(page)).toBe(
    'Wording: Changed a text in Indonesian Indonesia only Bayar Segera → Lunasi Take back',
  );
  await button(page, 'Take it back').click();
  await page.getByText(/^Restored/).waitFor();
  expect(await repayment('type=2')).toContain('Bayar Segera');
});

test('a click in the preview finds its words, filled-in placeholder and all', async () => {
  const page = await openEditor(server.origin);
  await previewOf(page).getByText('120 days').click();
  await expect.poll(() => field(page, 'English').first().inputValue()).toBe('{count} days');
});

test('undo and redo go by whole edits; a draft survives a reload and a restart', async () => {
  const folder = fewScreens(['loan-confirm', 'instalments']);
  const first = await startServer({ screens: folder, fixtures });
  const page = await openEditor(first.origin);
  await field(page, 'Search text').fill('Bayar Segera');
  await field(page, 'English').fill('Pay');
  await field(page, 'Indonesian').fill('Lunasi');
  await page.keyboard.press('Control+z');
  expect([await field(page, 'English').inputValue(), await field(page, 'Indonesian').inputValue()]).toEqual([
    'Pay',
    'Bayar Segera',
  ]);
  await button(page, 'Redo').click();
  await settled(page);

  await first.close();
  await field(page, 'English').fill('Pay it');
  await page.getByText('Your last change is not saved.').waitFor();
  await startServer({ screens: folder, fixtures, port: Number(new URL(first.origin).port) });
  await page.evaluate(() => dispatchEvent(new Event('focus')));
  await page.getByText('Draft saved').waitFor();
  await page.reload();
  await field(page, 'Search text').fill('Lunasi');
  expect(await field(page, 'English').first().inputValue()).toBe('Pay it');
  expect(sourceIn(folder, 'text/id.json')).toContain('Bayar Segera');
});

test('a broken draft is refused in plain words, and the preview keeps the last good version', async () => {
  const page = await openEditor(server.origin);
  await changeText(page, '{count} hari', '{jumlah} hari');
  await page.getByText('This can’t be published yet.').waitFor();
  await button(page, 'Publish').click();
  const dialog = page.getByRole('dialog');
  expect(await dialog.getByRole('alert').innerText()).toMatch(/Wording in Indonesian:.*jumlah/);
  await field(page, 'Note').fill('Try anyway');
  expect(await button(page, 'Publish now').isDisabled()).toBe(true);
  await dialog.getByRole('alert').getByRole('button', { name: 'Show' }).first().click();
  expect(await field(page, 'Indonesian').first().inputValue()).toBe('{jumlah} hari');
  expect(await previewOf(page).locator('main').innerText()).not.toContain('{jumlah}');

  await button(page, 'Publish').click();
  page.once('dialog', (question) => void question.accept());
  await button(page, 'Discard my draft').click();
  await page.getByText('No changes').waitFor();
  expect(sourceIn(screens, 'text/id.json')).not.toContain('{jumlah}');
});
