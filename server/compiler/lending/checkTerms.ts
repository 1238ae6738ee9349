import { india, lendingRules } from '../../../schemas/files/lendingRules';
import { locate, type Place } from '../../base/json/places';
import type { Audit } from './audit';

export function checkTerms(audit: Audit): void {
  const { terms } = audit.market;
  const at = (key: string): Place => (terms ? locate(terms, key) : locate(audit.market));

  if (terms?.lateChargeKind === 'interest') {
    audit.find(
      'penal-interest',
      at('lateChargeKind'),
      'Late charges are stated as interest. Set "lateChargeKind" to "charge".',
    );
  }
  const { days: shortest } = lendingRules['short-term'].limits;
  if (terms?.minDays !== undefined && terms.minDays <= shortest) {
    audit.find(
      'short-term',
      at('minDays'),
      `A loan can be due in ${shortest} days or less. Set "minDays" to ${shortest + 1} or more.`,
    );
  }
  const { days: coolingOff } = lendingRules['cooling-off'].limits;
  if ((terms?.coolingOffDays ?? 0) < coolingOff) {
    audit.find(
      'cooling-off',
      at('coolingOffDays'),
      `There is no penalty-free exit. Set "coolingOffDays" to ${coolingOff} or more.`,
    );
  }
}

export function checkLateCharges({ market, find }: Audit): void {
  const { terms = {}, phone } = market;
  const { limits } = lendingRules['late-charge-cap'];
  const { lateCharges = [], lateChargeCapPercent: cap = 0, maxDays = Infinity } = terms;
  const found = (key: string, message: string): void => find('late-charge-cap', locate(terms, key), message);
  const isIndia = phone.countryCode === india;

  const inIndonesia =
    maxDays <= limits.shortTermDays ? limits.shortTermDailyPercent : limits.longTermDailyPercent;
  const daily = isIndia ? limits.indiaDailyPercent : inIndonesia;
  const whose = isIndia ? " RBI asks only that they be reasonable, and this limit is Layar's own." : '';
  if (lateCharges.some(({ percentPerDay }) => Number(percentPerDay) > daily))
    found(
      'lateCharges',
      `Late charges are above ${daily}% a day.${whose} Set every "percentPerDay" to "${daily}" or less.`,
    );

  const isUncapped = lateCharges.length > 0 && cap === 0;
  if (isIndia) {
    if (isUncapped)
      found('lateChargeCapPercent', `Late charges have no cap.${whose} Set "lateChargeCapPercent".`);
    return;
  }
  // A flat penalty weighs most on the smallest loan. Without "minAmount" it counts as 1%.
  const penalty = Math.max(0, ...Object.values(terms.defaultPenalty ?? {}));
  const penaltyPercent = terms.minAmount ? Math.ceil((100 * penalty) / terms.minAmount) : Math.sign(penalty);
  const room = limits.totalPercent - penaltyPercent;
  const passes = `can pass ${limits.totalPercent}% of the loan.`;
  if (room < (lateCharges.length > 0 ? 1 : 0))
    found('defaultPenalty', `On the smallest loan, the default penalty ${passes} Lower "defaultPenalty".`);
  else if (isUncapped || (lateCharges.length > 0 && cap > room))
    found(
      'lateChargeCapPercent',
      `Late charges${penalty ? ' and the default penalty' : ''} ${passes} Set "lateChargeCapPercent" to ${room} or less.`,
    );
}
