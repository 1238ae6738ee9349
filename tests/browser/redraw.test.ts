import { expect, test } from 'vitest';
import { countRedraws, longList, takeRedraws } from '../../bench/longList';
import { button, open } from '../support/browser';
import { screensWith } from '../support/screens';
import { startServer } from '../support/servers';

const { origin } = await startServer({ screens: screensWith({ list: longList(500) }) });

test('on a list of 500 rows, a keystroke and a tap redraw only what depends on them', async () => {
  const page = await open(`${origin}/list`, (blank) => blank.addInitScript(countRedraws));
  await page.getByLabel('Type').focus();
  await page.evaluate(takeRedraws);
  await page.keyboard.press('a');
  await page.getByText('Typed: a').waitFor();
  // The box, and the text that repeats it.
  expect(await page.evaluate(takeRedraws)).toBe(2);

  await button(page, 'Row 250').dispatchEvent('click');
  await page.locator('[class*=tint]', { hasText: 'Row 250' }).waitFor();
  // The row that was chosen, and the new one, which is busy for a moment.
  expect(await page.evaluate(takeRedraws)).toBe(3);
});
