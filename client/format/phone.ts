import type { PhoneRule } from '../../schemas/compiled';
import { digitsOf } from './text';

/** The national form. Only a plus sign marks a country code: India's `9198765432` is ten digits. */
export function nationalNumber(typed: string, rule: PhoneRule): string {
  const digits = digitsOf(typed);
  if (!/^\s*\+/.test(typed) || !digits.startsWith(rule.countryCode)) return digits;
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
