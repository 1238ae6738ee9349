import { asText, type Json } from '../../../schemas/values';
import { addDays, marketDay, daysBetween, inWords, yearsBetween } from '../../format/calendar';
import { inMarketZone } from '../../format/dates';
import { clockAt, toTimestamp } from '../../format/zones';
import type { FunctionLibrary } from '../functions';

export const calendar: FunctionLibrary = (locale) => {
  const { timeZone = 'UTC', calendar: names } = locale;
  const day = (value: Json | undefined): string | null => marketDay(asText(value), timeZone);
  const between =
    (count: typeof daysBetween) =>
    (from?: Json, to?: Json): Json => {
      const [first, last] = [day(from), day(to)];
      return first && last ? count(first, last) : null;
    };
  return {
    daysBetween: between(daysBetween),
    yearsBetween: between(yearsBetween),
    addDays(value, count) {
      const from = day(value);
      return from && typeof count === 'number' ? addDays(from, count) : null;
    },
    dateInWords(value) {
      const known = day(value);
      return known && names ? inWords(known, names) : asText(value);
    },
    timeOfDay(value) {
      const moment = toTimestamp(asText(value), timeZone);
      return moment === null
        ? null
        : clockAt(moment, timeZone).slice(11, 16) + inMarketZone(asText(value), locale)[1];
    },
  };
};
