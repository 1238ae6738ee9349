// The application form in docs/example.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from 'playwright';
import { expect, test } from 'vitest';
import { addressOf, button, callsEnded, open, ready, textOf } from '../support/browser';
import { png } from '../support/photos';
import { newToken, scratchFolder, startServer } from '../support/servers';

const server = await startServer({ screens: join(scratchFolder('docs/example'), 'screens') });
const errorsOf = (page: Page) => page.getByRole('alert').allInnerTexts();
const hasFocus = (page: Page, label: string) =>
  page.getByLabel(label, { exact: true }).evaluate((input) => input === document.activeElement);

test.each([
  {
    type: 1,
    language: 'en',
    amount: '150000',
    grouped: '1,50,000',
    received: '₹1,46,250',
    identity: 'pan',
    number: 'ABCPE1234F',
  },
  {
    type: 2,
    language: 'id',
    amount: '1500000',
    grouped: '1.500.000',
    received: 'Rp1.462.500',
    identity: 'nik',
    number: '3171010101900001',
  },
])(
  'an application in market $type, with mistakes, Back and a reload',
  async ({ type, language, amount, grouped, received, identity, number }) => {
    const text = JSON.parse(readFileSync(`docs/example/screens/text/${language}.json`, 'utf8')).apply;
    const token = newToken();
    const page = await open(`${server.origin}/?token=${token}&type=${type}`);
    const field = (name: string) => page.getByLabel(text[name], { exact: true });
    const sum = page.getByRole('textbox', { name: text.amount });
    const reaches = (step: string) => page.getByRole('heading', { name: text[step] }).waitFor();

    await sum.pressSequentially('10');
    await button(page, text.next).click();
    expect(await errorsOf(page)).toEqual([expect.stringMatching(/\d/), text.purposeMissing]);
    await sum.clear();
    await sum.pressSequentially(amount);
    expect([await sum.inputValue(), await errorsOf(page)]).toEqual([grouped, [text.purposeMissing]]);
    expect(await textOf(page)).toContain(received);
    await page.getByRole('checkbox').nth(1).check();
    await page.getByRole('slider').fill('180');
    await button(page, text.next).click();

    await reaches('identityStep');
    await field('born').fill('2020-01-01');
    await field(identity).fill('12345');
    await field('email').fill('asha@');
    await button(page, text.next).click();
    expect(await errorsOf(page)).toEqual([
      text.nameMissing,
      text.age,
      text[`${identity}Wrong`],
      text.emailWrong,
    ]);
    expect([await hasFocus(page, text.name), await field('name').getAttribute('aria-describedby')]).toEqual([
      true,
      'name-error',
    ]);
    expect((await field('name').boundingBox())!.width).toBeGreaterThan(300);
    await field('name').fill('A Borrower');
    await field('born').fill('1990-01-01');
    await field(identity).fill(number);
    await field('email').clear();
    expect(await errorsOf(page)).toEqual([]);

    await page.goBack();
    await reaches('loanStep');
    expect(await sum.inputValue()).toBe(grouped);
    await button(page, text.next).click();
    await button(page, text.next).click();
    await reaches('bankStep');
    await page.getByRole('combobox').fill('west wil');
    await page.getByRole('option', { name: 'Willow Western Bank' }).click();
    if (type === 1) await field('ifsc').fill('HDFC0000001');
    await field('account').fill('123456789012');
    await field('again').fill('123456789012');
    await page.locator('input[type=file]:enabled').setInputFiles(png);
    await button(page, `${text.photo} 1`).waitFor();
    await field('consent').check();

    await page.reload();
    await ready(page);
    await reaches('bankStep');
    await button(page, text.send).click();
    expect(await errorsOf(page)).toEqual([text.againWrong, text.consentMissing]);
    await field('again').fill('123456789012');
    await field('consent').check();
    await button(page, text.send).dblclick();
    await expect.poll(() => addressOf(page)).toMatchObject({ path: '/application', id: 'A-1001' });
    await callsEnded(page);
    const sent = await server.sentTo('application-send', token);
    expect(sent).toHaveLength(1);
    expect(sent[0]).toMatchObject({
      purposes: ['school'],
      name: 'A Borrower',
      born: '1990-01-01',
      identity: number,
      bankId: '500',
      consent: true,
    });
    expect([String(sent[0]!.amount), String(sent[0]!.days)]).toEqual([amount, '180']);

    await page.goBack();
    expect(page.url()).toBe('about:blank');
    await page.goto(`${server.origin}/?token=${token}&type=${type}`);
    await ready(page);
    expect(await sum.inputValue()).toBe('');
  },
);
