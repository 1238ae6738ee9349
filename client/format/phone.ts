// The one reader of phone numbers, for every phone field and rule.
import type { PhoneRule } from '../../schemas/messages/compiled';
import { onlyDigits } from './text';

/** Whatever marks or brackets stand before it. */
export const hasPlusSign = (typed: string): boolean => /^\P{Nd}*[+＋]/u.test(typed);

const fits = (number: string, { minLength, maxLength, startsWith }: PhoneRule): boolean =>
  number.length >= minLength &&
  number.length <= maxLength &&
  startsWith.some((start) => number.startsWith(start));

/**
 * The national form: `918123456789` and `08123456789` are India's `8123456789`, but `9198765432` is a number as it
 * stands. Another country's number keeps its plus sign, or its digits could pass for a stranger's number here.
 */
export function nationalNumber(typed: string, rule: PhoneRule): string {
  const { countryCode, trunkPrefix } = rule;
  const digits = onlyDigits(typed);
  const withTrunk = (rest: string): string => trunkPrefix + rest.replace(/^0/, '');
  const abroad = (all: string): string | undefined =>
    all.startsWith(countryCode) ? withTrunk(all.slice(countryCode.length)) : undefined;
  if (hasPlusSign(typed)) return abroad(digits) ?? `+${digits}`;
  const readings = [digits, withTrunk(digits), abroad(digits.replace(/^00?/, '')) ?? ''];
  return readings.find((number) => fits(number, rule)) ?? digits;
}

export const isPhone = (typed: string, rule: PhoneRule): boolean => fits(nationalNumber(typed, rule), rule);

/** Digits alone, from the country code on. Empty unless it is a mobile number. */
export function internationalNumber(typed: string, rule: PhoneRule): string {
  return isPhone(typed, rule)
    ? rule.countryCode + nationalNumber(typed, rule).slice(rule.trunkPrefix.length)
    : '';
}
