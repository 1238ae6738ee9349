import type { CompiledField, Locale, PhoneRule } from '../../schemas/messages/compiled';
import type { Json } from '../../schemas/values';
import { readTypedAmount } from './amounts';
import { hasPlusSign, nationalNumber } from './phone';
import { bare, onlyDigits, inFours, truncate } from './text';

function inGroups(digits: string, groups: readonly number[]): string {
  const parts: string[] = [];
  let start = 0;
  groups.forEach((size, index) =>
    parts.push(digits.slice(start, index === groups.length - 1 ? undefined : (start += size))),
  );
  return parts.filter(Boolean).join(' ');
}

function phoneValue(typed: string, rule: PhoneRule): string {
  const digits = onlyDigits(typed);
  // While a country code is still being typed, the plus sign has to stay.
  if (hasPlusSign(typed) && digits.length <= rule.countryCode.length) return `+${digits}`;
  const number = nationalNumber(typed, rule);
  // A number that is too long stays too long, so that it is refused and never becomes a stranger's.
  const isFull = rule.stopsAtMaxLength && rule.startsWith.some((start) => number.startsWith(start));
  return number.slice(0, isFull ? rule.maxLength : rule.maxLength + 10);
}

/** The one place that tidies a field's text. `maxLength` counts what is left. */
export function maskedValue(
  typed: string,
  { mask, maxLength, isIdentifier }: CompiledField,
  phone: PhoneRule,
): string {
  let value = typed;
  if (mask === 'phone') value = phoneValue(typed, phone);
  else if (mask === 'identifier') value = bare(typed);
  // A space inside an address stays, to be refused: without it the address could be someone else's.
  else if (mask === 'address') value = typed.replace(/\p{Cf}/gu, '').trim();
  else if (mask === 'digits' || mask === 'bankCard') value = onlyDigits(typed);
  return maxLength && !isIdentifier ? truncate(value, maxLength) : value;
}

/** What a field holds after this was typed into it. Text that is no clear amount is held as `{ typed }`. */
export function typedValue(typed: string, field: CompiledField, { currency, phone }: Locale): Json {
  if (!field.isMoney && field.mask !== 'amount') return maskedValue(typed, field, phone);
  if (!typed.trim()) return field.isMoney ? null : '';
  return readTypedAmount(typed, currency) ?? { typed };
}

/** How a masked value is shown. */
export function maskedText(value: string, { mask }: CompiledField, phone: PhoneRule): string {
  if (mask === 'bankCard') return inFours(value);
  return mask === 'phone' && !value.startsWith('+') ? inGroups(value, phone.groups) : value;
}

/** The position in `text` just after its first `count` characters that are not spaces. */
export function caretAfter(text: string, count: number): number {
  let position = 0;
  for (let seen = 0; position < text.length && seen < count; position++) if (text[position] !== ' ') seen++;
  return position;
}

/** A money keypad's amount after a digit or the point. A key that does not fit changes nothing. */
export function withKey(amount: string, key: string, maxLength = Infinity): string {
  const next = (amount + key).replace(/^\./, '0.').replace(/^0(?=\d)/, '');
  return /^\d+(\.\d{0,2})?$/.test(next) && next.length <= maxLength ? next : amount;
}
