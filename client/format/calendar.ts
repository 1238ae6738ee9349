// Days in a market's time zone, whatever the phone's is.
import type { Calendar } from '../../schemas/messages/compiled';
import { clockAt, dayMs, toTimestamp } from './zones';

export const dayAt = (moment: number, timeZone: string): string => clockAt(moment, timeZone).slice(0, 10);

/** The market's day on which a lender's date or time falls, as `2027-01-31`. */
export function marketDay(value: string, timeZone: string): string | null {
  const moment = toTimestamp(value, timeZone);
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
