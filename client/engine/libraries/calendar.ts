import { asText, type Json } from '../../../schemas/values';
import {
  addDays,
  dayOf,
  daysBetween,
  inWords,
  momentOf,
  timeOfDay,
  yearsBetween,
} from '../../format/calendar';
import type { FunctionLibrary } from '../functions';

export const calendar: FunctionLibrary = ({ timeZone = 'UTC', calendar: names }) => {
  const day = (value: Json | undefined): string | null => dayOf(asText(value), timeZone);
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
      const moment = momentOf(asText(value), timeZone);
      return moment === null ? null : timeOfDay(moment, timeZone);
    },
  };
};
