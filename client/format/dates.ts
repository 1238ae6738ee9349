// A lender's date is read as text and never through Date, so no time zone can move it.
const lenderDate = /^\s*(\d{4})[-/](\d\d?)[-/](\d\d?)(?:[ T](\d\d?):(\d\d)(?::(\d\d))?.*)?\s*$/;

const twoDigits = (part: string | number = 0): string => String(part).padStart(2, '0');

/** `YYYY-MM-DD`, or with `HH:MM:SS`. Text in any other form is shown as the lender wrote it. */
export function formatDate(value: string, withTime: boolean): string {
  const [, year, month, day, hour, minute, second] = lenderDate.exec(value) ?? [];
  if (!year) return value;
  const date = `${year}-${twoDigits(month)}-${twoDigits(day)}`;
  return withTime ? `${date} ${[hour, minute, second].map(twoDigits).join(':')}` : date;
}

/** `MM/DD`, or `MM/DD HH:MM`, by the phone's clock. */
export function formatToday(now: Date, withTime: boolean): string {
  const date = `${twoDigits(now.getMonth() + 1)}/${twoDigits(now.getDate())}`;
  return withTime ? `${date} ${twoDigits(now.getHours())}:${twoDigits(now.getMinutes())}` : date;
}

/** Whether this is a day of the calendar as ISO 8601 writes it, with or without a time. */
export function isDate(value: string): boolean {
  const [, day] = /^(\d{4}-\d\d-\d\d)([T ]\d\d:\d\d[\d:.Z+-]*)?$/.exec(value) ?? [];
  return !!day && new Date(day).toJSON()?.slice(0, 10) === day;
}
