// Days and moments in a market's time zone, whatever the phone's is.
import type { Calendar } from '../../schemas/compiled';

const dayMs = 86_400_000;
const lenderMoment =
  /^\s*(\d{4})[-/](\d\d?)[-/](\d\d?)(?:[ T](\d\d?):(\d\d)(?::(\d\d)(?:\.\d+)?)?\s*(Z|[+-]\d\d(?::?\d\d)?)?)?\s*$/;
const clocks = new Map<string, Intl.DateTimeFormat>();

/** What a clock on the wall in that zone shows, as if it were UTC. */
function wallTime(moment: number, timeZone: string): number {
  const numeric = {
    year: 'numeric',
    month: 'numeric',
    day: 'numeric',
    hour: 'numeric',
    minute: 'numeric',
    second: 'numeric',
  } as const;
  const clock =
    clocks.get(timeZone) ?? new Intl.DateTimeFormat('en-US', { ...numeric, timeZone, hour12: false });
  clocks.set(timeZone, clock);
  const [month = 1, day, year = 0, hour = 0, minute, second] = (clock.format(moment).match(/\d+/g) ?? []).map(
    Number,
  );
  // Some engines call midnight 24.
  return Date.UTC(year, month - 1, day, hour % 24, minute, second);
}

const isoDay = (time: number): string => new Date(time).toISOString().slice(0, 10);

export const dayAt = (moment: number, timeZone: string): string => isoDay(wallTime(moment, timeZone));

/** A lender's time in milliseconds since 1970. Without an offset it is in the market's zone. Null if it is no time. */
export function momentOf(value: string, timeZone: string): number | null {
  if (/^\d{10}(\d{3})?$/.test(value)) return Number(value.padEnd(13, '0'));
  const [, ...parts] = lenderMoment.exec(value) ?? [];
  const [year = NaN, month = 1, day, hour, minute, second] = parts
    .slice(0, 6)
    .map((part) => Number(part || 0));
  const wall = Date.UTC(year, month - 1, day, hour, minute, second);
  if (new Date(Date.UTC(year, month - 1, day)).getUTCMonth() !== month - 1) return null;
  const offset = parts[6]?.replace(':', '');
  if (offset === 'Z') return wall;
  if (offset)
    return (
      wall - Number(`${offset[0]}1`) * (Number(offset.slice(1, 3)) * 60 + Number(offset.slice(3))) * 60_000
    );
  const guess = 2 * wall - wallTime(wall, timeZone);
  return guess + wall - wallTime(guess, timeZone);
}

/** The market's day on which a lender's date or time falls, as `2027-01-31`. */
export function dayOf(value: string, timeZone: string): string | null {
  const moment = momentOf(value, timeZone);
  return moment === null ? null : dayAt(moment, timeZone);
}

export const daysBetween = (from: string, to: string): number => (Date.parse(to) - Date.parse(from)) / dayMs;
export const addDays = (day: string, count: number): string | null =>
  new Date(Date.parse(day) + count * dayMs).toJSON()?.slice(0, 10) ?? null;

/** Whole years. Someone born on 29 February is a year older on 1 March. */
export const yearsBetween = (from: string, to: string): number =>
  parseInt(to) - parseInt(from) - Number(to.slice(5) < from.slice(5));

export function inWords(day: string, { months, pattern }: Calendar): string {
  const [year, month = 1, date] = day.split('-').map(Number);
  return pattern
    .replace('{year}', String(year))
    .replace('{day}', String(date))
    .replace('{month}', months[month - 1] ?? '');
}

export const timeOfDay = (moment: number, timeZone: string): string =>
  new Date(wallTime(moment, timeZone)).toISOString().slice(11, 16);
