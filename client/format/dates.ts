import type { Zone } from '../../schemas/messages/compiled';
import { clockAt, hasZone, toTimestamp } from './zones';

const lenderDate = /^\s*(\d{4})[-/](\d\d?)[-/](\d\d?)(?:[ T](\d\d?):(\d\d)(?::(\d\d))?.*)?\s*$/;

const twoDigits = (part: string | number = 0): string => String(part).padStart(2, '0');

/** A time with a zone, as the market's clock shows it and with the name of that clock. Any other text stays as it is. */
export function inMarketZone(value: string, { timeZone, timeZoneName }: Zone): [time: string, name: string] {
  const moment = timeZone && hasZone(value) ? toTimestamp(value, timeZone) : null;
  if (!timeZone || moment === null) return [value, ''];
  return [clockAt(moment, timeZone), timeZoneName ? ` ${timeZoneName}` : ''];
}

/**
 * `YYYY-MM-DD`, or with `HH:MM:SS`. It is read as text and never through the phone's time zone. Text in any other
 * form is shown as the lender wrote it.
 */
export function formatDate(written: string, withTime: boolean, zone: Zone = {}): string {
  const [value, zoneName] = inMarketZone(written, zone);
  const [, year, month, day, hour, minute, second] = lenderDate.exec(value) ?? [];
  if (!year) return value;
  const date = `${year}-${twoDigits(month)}-${twoDigits(day)}`;
  return withTime ? `${date} ${[hour, minute, second].map(twoDigits).join(':')}${zoneName}` : date;
}

/** `MM/DD`, or `MM/DD HH:MM`, by the phone's clock. */
export function formatToday(now: Date, withTime: boolean): string {
  const date = `${twoDigits(now.getMonth() + 1)}/${twoDigits(now.getDate())}`;
  return withTime ? `${date} ${twoDigits(now.getHours())}:${twoDigits(now.getMinutes())}` : date;
}

/** Whether this is a day of the calendar as ISO 8601 writes it, with or without a time. */
export function isDate(value: string): boolean {
  const [, day] = /^(\d{4}-\d\d-\d\d)([T ]\d\d:\d\d[\d:.Z+-]*)?$/.exec(value) ?? [];
  return !!day && new Date(day).getUTCDate() === Number(day.slice(8));
}
