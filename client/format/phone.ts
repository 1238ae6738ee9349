import type { PhoneRule } from '../../schemas/compiled';
import { digitsOf } from './text';

/**
 * The national form. Only a plus sign marks a country code: India's `9198765432` is ten digits.
 * Another country's number keeps its plus sign, or its digits could pass for a stranger's number here.
 */
export function nationalNumber(typed: string, rule: PhoneRule): string {
  const digits = digitsOf(typed);
  if (!/^\s*\+/.test(typed)) return digits;
  if (!digits.startsWith(rule.countryCode)) return `+${digits}`;
  const rest = digits.slice(rule.countryCode.length);
  return rest.startsWith(rule.trunkPrefix) ? rest : rule.trunkPrefix + rest;
}

export function isPhone(typed: string, rule: PhoneRule): boolean {
  const number = nationalNumber(typed, rule);
  return (
    number.length >= rule.minLength &&
    number.length <= rule.maxLength &&
    rule.startsWith.some((start) => number.startsWith(start))
  );
}
