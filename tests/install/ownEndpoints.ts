import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { button, open, textOf, toastOf } from '../support/browser';
import { startLayar } from '../support/cli';
import { couponList, writeFiles } from '../support/projects';
import { ok, startRecordingLender } from '../support/recordingLender';
import { loan } from '../support/replies';
import { editFile } from '../support/screens';

const order = { orderId: '{{ params.orderId }}' };
const perks = {
  title: 'Perks',
  params: { orderId: { type: 'id', required: true } },
  data: {
    loan: { endpoint: 'loan-details', with: order },
    coupons: { endpoint: 'coupon-list', with: { ...order, onlyValid: true } },
  },
  sections: [
    { widget: 'text', text: 'Branch: {{ data.loan.branch }}' },
    { widget: 'text', each: '{{ data.coupons }}', text: 'Coupon: {{ money(item.amount) }}' },
    {
      widget: 'button',
      label: 'Remind me',
      onTap: [
        { do: 'call', endpoint: 'reminders-save', with: { ...order, isOn: true, days: [1, 3] } },
        { do: 'toast', text: 'Saved' },
      ],
    },
  ],
};

/** In a project from `init`: a read with a path parameter, a PUT, an added field and a third market, on a new screen. */
export async function useOwnEndpoints(project: string, cli: string) {
  const india = JSON.parse(readFileSync(join(project, 'screens/markets/india.json'), 'utf8'));
  writeFiles(project, {
    'endpoints/coupon-list.json': couponList,
    'endpoints/reminders-save.json': {
      kind: 'write',
      method: 'PUT',
      path: '/loans/{orderId}/reminders',
      request: { orderId: 'id', isOn: 'boolean', days: ['integer'] },
    },
    'endpoints/loan-details.json': { extend: true, response: { branch: 'text' } },
    'fixtures/markets/kenya.json': { type: 3 },
    'fixtures/endpoints/coupon-list.json': { kenya: [{ id: '1', amount: '250' }] },
    'fixtures/endpoints/loan-details.json': { kenya: { branch: 'Nairobi' } },
    'screens/markets/kenya.json': {
      ...india,
      name: 'Kenya',
      type: 3,
      currency: { ...india.currency, symbol: 'KSh' },
    },
    'screens/loans/perks.json': perks,
  });
  editFile(join(project, 'screens/routes.json'), (text) =>
    text.replace('[', '[{ "path": "/perks", "screen": "perks" },'),
  );

  async function expectPerks(flags: string[], shown: RegExp) {
    const { origin } = await startLayar(['serve', ...flags], project, cli);
    const page = await open(`${origin}/perks?token=t&type=3&orderId=7`);
    expect(await textOf(page)).toMatch(shown);
    await button(page, 'Remind me').click();
    await expect.poll(() => toastOf(page)).toBe('Saved');
    return origin;
  }
  const mock = await expectPerks([], /Branch: Nairobi\s+Coupon: KSh250/);
  expect((await (await fetch(`${mock}/_mock/api/log`)).json()).at(-1).payload).toEqual({
    orderId: '7',
    isOn: true,
    days: [1, 3],
  });

  const lender = await startRecordingLender();
  onTestFinished(() => lender.close());
  lender.answer('loan-details', loan({ branch: 'Mombasa' }));
  lender.answer('/loans/7/coupons', ok([{ id: 5, amount: 99.5 }]));
  writeFiles(project, { 'profile.json': { baseUrl: lender.origin } });
  await expectPerks(['--profile', 'profile.json'], /Branch: Mombasa\s+Coupon: KSh99.50/);
  expect(lender.received.at(-1)).toMatchObject({
    method: 'PUT',
    path: '/loans/7/reminders',
    body: '{"isOn":true,"days":[1,3]}',
  });
}
