const anyDigit = /\p{Nd}/u;

/** `८१` as `81`. Unicode lays each script's digits out from 0 to 9, so a digit is its distance from the start of its run. */
export function withPlainDigits(value: string): string {
  return value.replace(/(?!\d)\p{Nd}/gu, (digit) => {
    const code = digit.codePointAt(0) ?? 0;
    let distance = 0;
    while (anyDigit.test(String.fromCodePoint(code - distance - 1))) distance++;
    return String(distance % 10);
  });
}

export const onlyDigits = (value: string): string => withPlainDigits(value).replace(/\D/g, '');

/** An identifier as it is sent: ` abcpe-1234 f` is `ABCPE1234F`. */
export const bare = (value: string): string =>
  withPlainDigits(value)
    .replace(/[\s.]|\p{Pd}|\p{Cf}/gu, '')
    .toUpperCase();

/** For a draft: a PAN, or a number of nine digits or more, becomes `•••`. A text that is nothing else becomes empty. */
export function withoutLongNumbers(text: string): string {
  if (/^(([-\s./]*\p{Nd}){9,}|\s*[a-z]{5}\s?\d{4}\s?[a-z]?)[-\s.]*$/iu.test(text)) return '';
  return text.replace(/\b[a-z]{5}\d{4}[a-z]\b|\p{Nd}{9,}|\d{4}([ -]\d{3,4}){2,}/giu, '•••');
}

export function inFours(value: string): string {
  return value.replace(/\s/g, '').replace(/.{4}(?=.)/g, '$& ');
}

/** By code points, so that an emoji counts once and is never cut in half. */
export function truncate(value: string, count: number): string {
  return Array.from(value).slice(0, Math.max(0, count)).join('');
}

/** Hex in the pattern 8-4-4-4-12. Old web views lack `crypto.randomUUID`. */
export function randomId(): string {
  const bytes = Array.from(crypto.getRandomValues(new Uint8Array(16)));
  const hex = bytes.map((byte) => byte.toString(16).padStart(2, '0')).join('');
  return hex.replace(/(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
}

/** Names a write in storage without putting its payload, which may hold a card number, there. */
export function fingerprint(text: string): string {
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++)
    hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return (hash >>> 0).toString(36);
}
