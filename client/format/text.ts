export function digitsOf(value: string): string {
  return value.replace(/\D/g, '');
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
