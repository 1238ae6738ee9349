// What a compiled screen needs beyond the core bundle.
import { libraries } from '../../../client/engine/libraries';
import type { Calendar, Locale, Zone } from '../../../schemas/messages/compiled';
import type { MarketFile } from '../../../schemas/files/market';
import { own } from '../../../schemas/values';
import type { Widgets } from '../../../schemas/endpoints/vocabulary';
import type { Place } from '../../base/json/places';
import { fail, type CompileTarget } from './context';

const pieceOfFunction = new Map(
  Object.entries(libraries).flatMap(([piece, library]) =>
    Object.keys(library({} as Locale)).map((name) => [name, piece] as const),
  ),
);

/** By what is left after constants have been worked out. */
export function listPieces(compiled: object, widgets: Widgets): string[] {
  const pieces = new Set<string | undefined>();
  function visit(part: unknown): void {
    if (!part || typeof part !== 'object') return;
    if (Array.isArray(part) && part[0] === 'const') return;
    if (Array.isArray(part) && part[0] === 'call') pieces.add(pieceOfFunction.get(String(part[1])));
    if ('widget' in part && typeof part.widget === 'string') pieces.add(own(widgets, part.widget)?.piece);
    for (const inner of Object.values(part)) visit(inner);
  }
  visit(compiled);
  return [...pieces].filter((piece) => piece !== undefined);
}

export const usesCalendar = (name: string): boolean => pieceOfFunction.get(name) === 'calendar';

export function needTimeZone(place: Place, target: CompileTarget): void {
  if (!target.locale.timeZone)
    fail(
      target,
      place,
      'missing-property',
      `This needs a known "timeZone" in markets/${target.marketId}.json, such as "Asia/Kolkata".`,
    );
}

/** Undefined for a name that is no time zone. */
function knownTimeZone(timeZone: string | undefined): string | undefined {
  try {
    return timeZone && new Intl.DateTimeFormat('en', { timeZone }) && timeZone;
  } catch {
    return undefined;
  }
}

/** By country code, for a market that names no zone. */
const usualZones: Record<string, Zone> = {
  91: { timeZone: 'Asia/Kolkata' },
  62: { timeZone: 'Asia/Jakarta', timeZoneName: 'WIB' },
};

export function pickTimeZone({ timeZone, timeZoneName, phone }: MarketFile): Zone {
  return timeZone
    ? { timeZone: knownTimeZone(timeZone), timeZoneName }
    : (own(usualZones, phone.countryCode) ?? {});
}

/** A language's months, and their place in a date, so that every phone writes dates alike. English puts the day first. */
export function buildCalendar(language: string): Calendar | undefined {
  try {
    const format = new Intl.DateTimeFormat(language === 'en' ? 'en-GB' : language, {
      dateStyle: 'long',
      timeZone: 'UTC',
      calendar: 'gregory',
    });
    const formatMonth = (month: number): Intl.DateTimeFormatPart[] =>
      format.formatToParts(Date.UTC(2027, month, 15));
    return {
      months: Array.from(
        { length: 12 },
        (_, month) => formatMonth(month).find(({ type }) => type === 'month')?.value ?? '',
      ),
      pattern: formatMonth(0)
        .map(({ type, value }) => (['day', 'month', 'year'].includes(type) ? `{${type}}` : value))
        .join(''),
    };
  } catch {
    // A project may call a language anything. Its dates then stay as the lender wrote them.
    return undefined;
  }
}
