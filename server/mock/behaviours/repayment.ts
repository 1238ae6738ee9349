import { createHash } from 'node:crypto';
import { formatMoney, sumMoney } from '../../../client/format/money';
import { dayMs } from '../../../client/format/zones';
import { asList, asObject, asText, type JsonObject } from '../../../schemas/values';
import { toDate, fillIn, LenderRefusal, say, type Behaviour, type World } from './behaviour';
import { daysLate, sumLateCharges, owedFor } from './lateCharges';
import { checkPayable, getLoan, pendingPeriods, whyNoExtension } from './loan';
import { loanNames, findProduct } from './loans';

const overdueStatus = 500;
const miniMarket = 2;
const billCount = (): { opened: number } => ({ opened: 0 });

/** init-pay-type's fixture lists banks and mini markets together; a mini market has no methods. */
function channels(world: World, payType: unknown): JsonObject[] {
  const all = asList(world.fixture('init-pay-type')).map(asObject);
  return all.filter(({ methods }) => (asList(methods).length === 0) === (payType === miniMarket));
}

/** An amount as the market's lender writes it in a line. */
function written({ market: { currency } }: World, amount: string): string {
  return currency ? formatMoney(amount, currency) : amount;
}

/** An extension costs its fee, and the late charges so far. */
function extensionBill(world: World): JsonObject {
  const refusal = whyNoExtension(world);
  if (refusal) throw new LenderRefusal('4202', say(world, refusal));
  const charges =
    sumMoney(pendingPeriods(getLoan(world)).map((period) => sumLateCharges(world, period))) ?? '0';
  const bill = asObject(
    world.fixture('delay-detail', {
      ...loanNames(world),
      lateCharges: charges === '0' ? charges : written(world, charges),
    }),
  );
  return { ...bill, delayShouldPayAmount: sumMoney([asText(bill.delayShouldPayAmount), charges]) };
}

export const repaymentBehaviours: Record<string, Behaviour> = {
  'loan-play-detail'({ payload }, world) {
    const loan = getLoan(world);
    const product = findProduct(payload, world);
    const rows = loan.periods.map((period, index) => {
      const { amount, dueAt, isPaid } = period;
      const [isOverdue, charges] = [daysLate(world, period) > 0, sumLateCharges(world, period)];
      const line = (word: string, value: string): JsonObject => ({
        text: say(world, word),
        value: written(world, value),
      });
      const credit = period === pendingPeriods(loan)[0] ? loan.credit : '0';
      const breakdown = [
        line('principalAndInterest', amount),
        line('lateCharges', charges),
        ...(credit === '0' ? [] : [line('paidSoFar', credit)]),
      ];
      return {
        periodNo: `${index + 1}/${loan.periods.length}`,
        totalAmount: sumMoney([owedFor(world, period), `-${credit}`]),
        ...(!world.scenario?.omitsBreakdown && { breakdown }),
        canClick: Number(!isPaid),
        check: 0,
        periodStatus: isPaid ? 200 : isOverdue ? overdueStatus : 100,
        repayDes: say(world, isPaid ? 'periodPaid' : isOverdue ? 'periodOverdue' : 'periodPending'),
        dueTime: toDate(dueAt),
      };
    });
    return {
      ...asObject(world.fixture('loan-play-detail')),
      ...(product && { productName: asText(product.productName) }),
      repayPlanDetail: {
        repayWaitDetail: rows.filter(({ canClick }) => canClick),
        repayYetDetail: rows.filter(({ canClick }) => !canClick),
      },
      repayWaitCount: pendingPeriods(loan).length,
    };
  },

  'delay-detail': ({ payload }, world) => ({ ...extensionBill(world), ...findProduct(payload, world) }),

  'init-pay-type': ({ payload }, world) => channels(world, payload.pay_type),

  'generate-vcode'({ payload }, world) {
    const offered = channels(world, payload.pay_type);
    const channel = payload.payCode
      ? offered.find(({ bankName }) => bankName === payload.payCode)
      : offered[0];
    if (!channel) throw new LenderRefusal('4201', say(world, 'unknownChannel'));
    const [payCode, amount] = [asText(channel.bankName), asText(payload.amount)];
    const isExtension = payload.is_display === 1;
    if (isExtension) extensionBill(world);
    else checkPayable(world, amount);
    const first = asText(asObject(world.fixture('generate-vcode')).cardNo);
    const count = world.state(billCount).opened++;
    const reference = /^\d+$/.test(first)
      ? String(BigInt(first) + BigInt(count)).padStart(first.length, '0')
      : first;
    getLoan(world).bill = { amount, isExtension, reference };

    // Each channel has its own prefix to the account number, as banks do.
    const prefix = String(createHash('sha256').update(payCode).digest().readUInt16BE() % 10_000).padStart(
      4,
      '0',
    );
    const vcode = prefix + asText(asObject(world.fixture('generate-vcode')).vcode).slice(prefix.length);
    const account = asObject(
      world.fixture('generate-vcode', {
        payCode,
        vcode,
        amount,
        expiresAt: new Date(world.now + dayMs).toISOString(),
      }),
    );
    const isMiniMarket = payload.pay_type === miniMarket;
    return {
      ...account,
      amount,
      vcode,
      cardNo: reference,
      payCode,
      payType: isMiniMarket ? miniMarket : 1,
      specificNum: asText(payload.specific_num) || asText(asList(channel.methods)[0]),
      payStep: isMiniMarket
        ? fillIn(say(world, 'miniMarketSteps').split('\n'), world.now, { payCode })
        : (account.payStep ?? []),
    };
  },
};
