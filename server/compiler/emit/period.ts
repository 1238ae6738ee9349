// A node's `showFrom` and `showUntil`, as a condition on the server's clock.
import { toTimestamp } from '../../../client/format/zones';
import type { Written } from '../../../schemas/files/shapes';
import type { Expression } from '../../../schemas/messages/compiled';
import { locate } from '../../base/json/places';
import { fail, type Context } from './context';
import { needTimeZone } from './pieces';

const now: Expression = ['get', 'page', 'now'];

/** In milliseconds since 1970. A date alone means `timeOfDay` on it. */
function readMoment(written: Written, key: string, timeOfDay: string, context: Context): number | undefined {
  const value = written[key];
  if (typeof value !== 'string') return undefined;
  const place = locate(written, key);
  needTimeZone(place, context);
  const [, day, time = timeOfDay] =
    /^\s*(\d{4}-\d\d-\d\d)(?:[ T]((?:[01]\d|2[0-3]):[0-5]\d))?\s*$/.exec(value) ?? [];
  const moment = day ? toTimestamp(`${day} ${time}`, context.locale.timeZone ?? 'UTC') : null;
  if (moment === null)
    fail(
      context,
      place,
      'bad-value',
      `"${value}" is not a time such as "2027-03-01 09:00", or a date such as "2027-03-01".`,
    );
  return moment ?? undefined;
}

/** True for a node that has neither. */
export function compilePeriod(written: Written, context: Context): Expression {
  const [from, until] = [
    readMoment(written, 'showFrom', '00:00', context),
    readMoment(written, 'showUntil', '24:00', context),
  ];
  if (from === undefined) return until === undefined || ['<', now, until];
  if (until === undefined) return ['>=', now, from];
  if (until <= from)
    fail(
      context,
      locate(written, 'showUntil'),
      'bad-value',
      'This ends before it starts, so it would never show.',
    );
  return ['&&', ['>=', now, from], ['<', now, until]];
}
