// Moments on the market's clock, whatever the phone's time zone is.

export const dayMs = 86_400_000;

const lenderMoment =
  /^\s*(\d{4})[-/](\d\d?)[-/](\d\d?)(?:[ T](\d\d?):(\d\d)(?::(\d\d)(?:\.\d+)?)?\s*(Z|UTC|GMT|[+-]\d\d(?::?\d\d)?)?(?:\[.*\])?)?\s*$/i;
/** Seconds or milliseconds since 1970. */
const timestamp = /^\d{10}(\d{3})?$/;
const clocks = new Map<string, Intl.DateTimeFormat>();

/** Whether a lender's time names one moment everywhere, as `2027-02-13T18:30:00Z` does. */
export const hasZone = (value: string): boolean => timestamp.test(value) || !!lenderMoment.exec(value)?.[7];

/** What a clock on the wall in that zone shows, as if it were UTC. */
function wallTime(moment: number, timeZone: string): number {
  const n = 'numeric';
  const parts = { year: n, month: n, day: n, hour: n, minute: n, second: n } as const;
  const clock =
    clocks.get(timeZone) ?? new Intl.DateTimeFormat('en-US', { ...parts, timeZone, hour12: false });
  clocks.set(timeZone, clock);
  const numbers = (clock.format(moment).match(/\d+/g) ?? []).map(Number);
  const [month = 1, day, year = 0, hour = 0, minute, second] = numbers;
  // Some engines call midnight 24.
  return Date.UTC(year, month - 1, day, hour % 24, minute, second);
}

/** `2027-02-14 00:00:00`. */
export const clockAt = (moment: number, timeZone: string): string =>
  new Date(wallTime(moment, timeZone)).toISOString().slice(0, 19).replace('T', ' ');

/** A lender's time in milliseconds since 1970. Without an offset it is in the market's zone. Null if it is no time. */
export function toTimestamp(value: string, timeZone: string): number | null {
  if (timestamp.test(value)) return Number(value.padEnd(13, '0'));
  const [, ...parts] = lenderMoment.exec(value) ?? [];
  const [year = NaN, month = 1, day, hour, minute, second] = parts
    .slice(0, 6)
    .map((part) => Number(part || 0));
  const wall = Date.UTC(year, month - 1, day, hour, minute, second);
  if (new Date(Date.UTC(year, month - 1, day)).getUTCMonth() !== month - 1) return null;
  if (parts[6]) {
    const [, sign = '+', hours = 0, minutes = 0] = /([+-])(\d\d):?(\d\d)?/.exec(parts[6]) ?? [];
    return wall - Number(`${sign}60000`) * (Number(hours) * 60 + Number(minutes));
  }
  const guess = 2 * wall - wallTime(wall, timeZone);
  return guess + wall - wallTime(guess, timeZone);
}
