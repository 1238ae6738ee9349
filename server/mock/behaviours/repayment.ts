import { createHash } from 'node:crypto';
import { asList, asObject, asText, type JsonObject } from '../../../schemas/values';
import { dateOf, fillIn, LenderRefusal, say, type Behaviour, type World } from './behaviour';
import { loanOf, pendingPeriods } from './loan';
import { loanNames } from './loans';

const overdueStatus = 500;
const miniMarket = 2;

/** init-pay-type's fixture lists banks and mini markets together; a mini market has no methods. */
function channels(world: World, payType: unknown): JsonObject[] {
  const all = asList(world.fixture('init-pay-type')).map(asObject);
  return all.filter(({ methods }) => (asList(methods).length === 0) === (payType === miniMarket));
}

export const repaymentBehaviours: Record<string, Behaviour> = {
  'loan-play-detail'(_, world) {
    const loan = loanOf(world);
    const rows = loan.periods.map(({ amount, dueAt, isPaid }, index) => {
      const isOverdue = !isPaid && world.now > dueAt;
      return {
        periodNo: `${index + 1}/${loan.periods.length}`,
        totalAmount: amount,
        canClick: Number(!isPaid),
        check: 0,
        periodStatus: isPaid ? 200 : isOverdue ? overdueStatus : 100,
        repayDes: say(world, isPaid ? 'periodPaid' : isOverdue ? 'periodOverdue' : 'periodPending'),
        dueTime: dateOf(dueAt),
      };
    });
    return {
      ...asObject(world.fixture('loan-play-detail')),
      repayPlanDetail: {
        repayWaitDetail: rows.filter(({ canClick }) => canClick),
        repayYetDetail: rows.filter(({ canClick }) => !canClick),
      },
      repayWaitCount: pendingPeriods(loan).length,
    };
  },

  'delay-detail': (_, world) => world.fixture('delay-detail', loanNames(world)),

  'init-pay-type': ({ payload }, world) => channels(world, payload.pay_type),

  'generate-vcode'({ payload }, world) {
    const offered = channels(world, payload.pay_type);
    const channel = payload.payCode
      ? offered.find(({ bankName }) => bankName === payload.payCode)
      : offered[0];
    if (!channel) throw new LenderRefusal('4201', say(world, 'unknownChannel'));
    const [payCode, amount] = [asText(channel.bankName), asText(payload.amount)];
    loanOf(world).bill = { amount, isExtension: payload.is_display === 1 };

    // Each channel has its own prefix to the account number, as banks do.
    const prefix = String(createHash('sha256').update(payCode).digest().readUInt16BE() % 10_000).padStart(
      4,
      '0',
    );
    const vcode = prefix + asText(asObject(world.fixture('generate-vcode')).vcode).slice(prefix.length);
    const account = asObject(world.fixture('generate-vcode', { payCode, vcode }));
    const isMiniMarket = payload.pay_type === miniMarket;
    return {
      ...account,
      amount,
      vcode,
      payCode,
      payType: isMiniMarket ? miniMarket : 1,
      specificNum: asText(payload.specific_num) || asText(asList(channel.methods)[0]),
      payStep: isMiniMarket
        ? fillIn(say(world, 'miniMarketSteps').split('\n'), world.now, { payCode })
        : (account.payStep ?? []),
    };
  },
};
