import { sumMoney } from '../../../client/format/money';
import { formatQuery } from '../../../client/format/query';
import { dayMs } from '../../../client/format/zones';
import { asList, asObject, asText, type JsonObject } from '../../../schemas/values';
import { toDate, fillIn, LenderRefusal, say, type Behaviour, type World } from './behaviour';
import { daysLate, sumLateCharges, owedFor } from './lateCharges';
import { confirmLoan, getLoan, pendingPeriods, statuses, getStatus, whyNoExtension } from './loan';

/** What a fixture can say about the borrower's loan, as `{orderId}` and the like. */
export function loanNames(world: World): Record<string, string> {
  const loan = getLoan(world);
  const dueAt = (pendingPeriods(loan)[0] ?? loan.periods.at(-1))?.dueAt ?? world.now;
  return {
    orderId: world.market.loan.orderId,
    startDate: toDate(loan.paidOutAt),
    dueDate: toDate(dueAt),
    extendedDate: toDate(dueAt + world.market.loan.extensionDays * dayMs),
  };
}

/** The name and logo of the recommended product that a call names, if it names one. */
export function findProduct({ productId }: JsonObject, world: World): JsonObject | undefined {
  const product = asList(world.fixture('recommend-product-list'))
    .map(asObject)
    .find(({ id }) => id === productId);
  return product && { productName: asText(product.productName), productLogo: asText(product.productLogo) };
}

function arrears(world: World): JsonObject {
  const late = pendingPeriods(getLoan(world)).filter((period) => daysLate(world, period) > 0);
  if (!late[0]) return {};
  return {
    amountDue: sumMoney([...late.map((period) => owedFor(world, period)), `-${getLoan(world).credit}`]),
    overdueDays: daysLate(world, late[0]),
    lateCharges: sumMoney(late.map((period) => sumLateCharges(world, period))),
  };
}

export const loanBehaviours: Record<string, Behaviour> = {
  'loan-detail-confirm': ({ payload }, world) => ({
    ...asObject(world.fixture('loan-detail-confirm')),
    ...findProduct(payload, world),
  }),

  'contract-jump'({ payload }, world) {
    const title = asObject(asList(world.fixture('contract'))[Number(payload.position)]).title;
    if (!title) throw new LenderRefusal('4104', say(world, 'noSuchAgreement'));
    // The second agreement is the statement for this offer.
    if (payload.position === 1)
      return { contract_url: `/keyFacts?${formatQuery({ productId: payload.productId })}` };
    return world.fixture('contract-jump');
  },

  'loan-detail-push'({ payload }, world) {
    if (payload.amount !== asObject(world.fixture('loan-detail-confirm')).amount)
      throw new LenderRefusal('4102', say(world, 'otherAmount'));
    confirmLoan(world);
    return world.fixture('loan-detail-push', {
      loan: formatQuery({ productId: asText(payload.productId), orderId: world.market.loan.orderId }),
    });
  },

  'loan-details'({ payload }, world) {
    const status = getStatus(world);
    const names = loanNames(world);
    const notice = fillIn(
      world.market.notices[status] ?? { title: String(status), text: '' },
      world.now,
      names,
    );
    return {
      ...asObject(world.fixture('loan-details', names)),
      ...findProduct(payload, world),
      ...arrears(world),
      ...(whyNoExtension(world) && { isDelay: 0 }),
      orderStatus: status,
      noticeStatusText: notice.title,
      noticeDesText: notice.text,
      // A borrower is asked once, when the loan is behind them.
      isScore: Number(
        status === statuses.settled && getLoan(world).heldStatus === undefined && !getLoan(world).isRated,
      ),
    };
  },

  'google-score'(_, world) {
    getLoan(world).isRated = true;
    return {};
  },
};
