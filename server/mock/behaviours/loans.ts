import { formatQuery } from '../../../client/format/query';
import { asObject, asText } from '../../../schemas/values';
import { dateOf, dayMs, fillIn, LenderRefusal, say, type Behaviour, type World } from './behaviour';
import { confirmLoan, loanOf, pendingPeriods, statuses, statusOf } from './loan';

/** What a fixture can say about the borrower's loan, as `{orderId}` and the like. */
export function loanNames(world: World): Record<string, string> {
  const loan = loanOf(world);
  const dueAt = (pendingPeriods(loan)[0] ?? loan.periods.at(-1))?.dueAt ?? world.now;
  return {
    orderId: world.market.loan.orderId,
    startDate: dateOf(loan.paidOutAt),
    dueDate: dateOf(dueAt),
    extendedDate: dateOf(dueAt + world.market.loan.extensionDays * dayMs),
  };
}

export const loanBehaviours: Record<string, Behaviour> = {
  'loan-detail-push'({ payload }, world) {
    if (payload.amount !== asObject(world.fixture('loan-detail-confirm')).amount)
      throw new LenderRefusal('4102', say(world, 'otherAmount'));
    confirmLoan(world);
    return world.fixture('loan-detail-push', {
      loan: formatQuery({ productId: asText(payload.productId), orderId: world.market.loan.orderId }),
    });
  },

  'loan-details'(_, world) {
    const status = statusOf(world);
    const names = loanNames(world);
    const notice = fillIn(
      world.market.notices[status] ?? { title: String(status), text: '' },
      world.now,
      names,
    );
    return {
      ...asObject(world.fixture('loan-details', names)),
      orderStatus: status,
      noticeStatusText: notice.title,
      noticeDesText: notice.text,
      // A borrower is asked once, when the loan is behind them.
      isScore: Number(
        status === statuses.settled && loanOf(world).heldStatus === undefined && !loanOf(world).isRated,
      ),
    };
  },

  'google-score'(_, world) {
    loanOf(world).isRated = true;
    return {};
  },
};
