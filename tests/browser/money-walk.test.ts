// A loan from its offer to its receipts, on the mock, with seeded mishaps on the way.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { button, link, open, textOf } from '../support/browser';
import { callApi } from '../support/projects';
import { newToken, startServer } from '../support/servers';
import { en, id, inOrder } from '../support/texts';
import { accountNumber, comeBack, expectNoDeadEnd, sees, startWalk } from './mishaps';

const server = await startServer();

test.each([
  {
    type: 1,
    text: en,
    scenario: 'default',
    apr: '50.13%',
    owed: '₹16,510.50',
    seed: 1,
    loses: ['generate-vcode'],
  },
  {
    type: 2,
    text: id,
    scenario: 'default',
    apr: '67,69%',
    owed: 'Rp1.066.000',
    seed: 2,
    loses: ['loan-detail-push', 'repayment-huichao'],
  },
  { type: 1, text: en, scenario: 'no-optional-fields', seed: 3, loses: ['repayment-commit'] },
  { type: 2, text: id, scenario: 'no-optional-fields', seed: 4, loses: [] },
])(
  'market $type, $scenario: confirm, fall behind, extend and pay in each way, with mishaps',
  async ({ type, text, scenario, apr, owed, seed, loses }) => {
    const token = newToken();
    const { orderId } = JSON.parse(
      readFileSync(`fixtures/markets/${type === 1 ? 'india' : 'indonesia'}.json`, 'utf8'),
    ).loan;
    const page = await open(
      `${server.origin}/loanConfirm?token=${token}&type=${type}&productId=1&orderId=${orderId}&userId=${token}&scenario=${scenario}`,
    );
    const { tap, unlost } = await startWalk(page, {
      seed,
      loses,
      retry: text('system.retry'),
      panels: [[text('confirm.doubtTitle'), text('cards.checkLoan')]],
    });
    const pay = () => server.control('POST', `/borrowers/${token}/pay`).then(() => comeBack(page));

    if (apr)
      expect(await textOf(page)).toMatch(
        inOrder(text('cost.apr'), apr, text('cost.received'), text('cost.total')),
      );
    else expect(await textOf(page)).not.toContain(text('cost.apr'));
    await tap(link(page, text('keyFacts.title')));
    await sees(page, text('keyFacts.lateTitle'));
    await page.goBack();
    await tap(button(page, text('confirm.submit')));
    await button(page, text('details.refresh')).waitFor();
    await server.control('POST', `/borrowers/${token}/clock`, { seconds: 3600 });
    await comeBack(page);
    await sees(page, text('details.moneySent'));
    await server.control('POST', `/borrowers/${token}/clock`, { days: 33 });
    await comeBack(page);
    await link(page, text('details.extend')).waitFor();
    if (owed)
      await expect
        .poll(() => textOf(page))
        .toMatch(inOrder(owed, text('details.daysLate'), '3', text('details.lateCharges')));

    await tap(link(page, text('details.extend')));
    await tap(link(page, text('repay.payNow')));
    await accountNumber(page).waitFor();
    await pay();
    await sees(page, text('receipt.extended'));
    await tap(link(page, text('cards.checkLoan')));

    await tap(link(page, text('details.repay')));
    await tap(link(page, text('repay.payNow')));
    await accountNumber(page).waitFor();
    await pay();
    await sees(page, text('receipt.paid'));
    await page.reload();
    await sees(page, text('receipt.paid'));
    expect(await accountNumber(page).count()).toBe(0);
    // From the middle of the term, the agreement allows paying early.
    await server.control('POST', `/borrowers/${token}/clock`, { days: 30 });
    await tap(link(page, text('cards.checkLoan')));

    await tap(link(page, text('details.repay')));
    await tap(link(page, text('instalments.byCard')));
    await tap(button(page, text('repay.payNow')), () => page.getByRole('radio').last().check());
    await sees(page, text('receipt.paid'));
    // A page that never heard its answer shows the receipt itself.
    if (loses.includes('repayment-commit')) await tap(link(page, text('cards.checkLoan')));

    await tap(link(page, text('details.repay')));
    await tap(link(page, text('instalments.byCard')));
    await tap(link(page, text('cards.alternative')));
    await page.locator('svg:root').waitFor();
    await server.control('POST', `/borrowers/${token}/pay`);
    for (const path of [/alipayrepayment/, /repaymentWay/]) {
      await page.goBack();
      await page.waitForURL(path);
      await sees(page, text('receipt.paid'));
      expect(await button(page, text('repay.payNow')).count()).toBe(0);
      await expectNoDeadEnd(page);
    }

    expect([...unlost]).toEqual([]);
    for (const endpoint of ['loan-detail-push', 'repayment-commit', 'repayment-huichao'])
      expect(await server.sentTo(endpoint, token)).toHaveLength(1);
    const plan = await callApi(
      server.origin,
      'loan-play-detail',
      {},
      `token=${token}&type=${type}&scenario=${scenario}`,
    );
    expect(plan.data.repayWaitCount).toBe(1);
    expect(plan.data.repayPlanDetail.repayWaitDetail[0].breakdown ?? []).toHaveLength(apr ? 2 : 0);
  },
);
