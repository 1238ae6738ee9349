import { add, compare, quotient } from '../../../client/format/arithmetic';
import { daysBetween } from '../../../client/format/calendar';
import { sumMoney } from '../../../client/format/money';
import { toDate, type World } from './behaviour';

export interface Period {
  amount: string;
  dueAt: number;
  isPaid: boolean;
  /** A loan's penalty is charged once, so only its next instalment can bear it, and none after one has. */
  bearsPenalty: boolean;
  /** The late charges that were paid with it. */
  paidCharges?: string;
}

/** The due day itself is not late. */
export const daysLate = ({ now }: World, { dueAt, isPaid }: Period): number =>
  isPaid ? 0 : Math.max(0, daysBetween(toDate(dueAt), toDate(now)));

/** The penalty, and each band's rate for the days that fall in it. */
export function sumLateCharges(world: World, period: Period): string {
  const days = daysLate(world, period);
  if (days === 0) return period.paidCharges ?? '0';
  const { lateCharges = [], latePenalty = '0' } = world.market.loan;
  const daily = lateCharges.map(({ fromDay, percentPerDay }, index) => {
    const lastDay = Math.min(days, (lateCharges[index + 1]?.fromDay ?? Infinity) - 1);
    return quotient(
      [period.amount, percentPerDay, String(Math.max(0, lastDay - fromDay + 1))],
      ['100'],
      'down',
      0,
    );
  });
  return sumMoney([period.bearsPenalty ? latePenalty : '0', ...daily]) ?? '0';
}

export const owedFor = (world: World, period: Period): string =>
  add(period.amount, sumLateCharges(world, period)) ?? period.amount;

export const isMoreThan = (amount: string, limit: string): boolean => (compare(amount, limit) ?? 1) > 0;
