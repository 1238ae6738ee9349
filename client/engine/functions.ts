import type { Locale } from '../../schemas/messages/compiled';
import type { FunctionName } from '../../schemas/language/functions';
import { memoize } from '../../schemas/values/memoize';
import { asList, asObject, asText, isObject, own, type Json } from '../../schemas/values';
import { formatDate, formatToday } from '../format/dates';
import { formatMoney, fromMinorUnits, groupDigits, sumMoney } from '../format/money';
import { internationalNumber, isPhone, nationalNumber } from '../format/phone';
import { onlyDigits, inFours, randomId, truncate } from '../format/text';
import { ownAddress, vetAddress, type Site } from './addresses';
import type { Session } from './session';

type Value = Json | undefined;
export type Functions = Record<string, (...args: Value[]) => Json>;
export type FindFunction = (name: string) => Functions[string] | undefined;
export interface FunctionLibrary {
  (locale: Locale): Functions;
  /** Joins each screen once its reads are in. */
  onLoaded?(session: Session): void;
}

const member = (item: Value, field: Value): Json => own(asObject(item), asText(field)) ?? null;
export const isEmpty = (value: Value): boolean =>
  Array.isArray(value) ? !value.length : !isObject(value) && !asText(value).trim();

const standardLibrary: FunctionLibrary = (locale) => {
  const { currency, phone } = locale;
  return {
    money: (amount) => formatMoney(asText(amount), currency),
    fromMinor: (value) => fromMinorUnits(asText(value)),
    sum: (list, field) => sumMoney(asList(list).map((item) => asText(member(item, field)) || null)),
    isZero: (amount) => amount === '0',
    number: (value) => groupDigits(asText(value), currency),
    date: (value) => formatDate(asText(value), false, locale),
    dateTime: (value) => formatDate(asText(value), true, locale),
    today: (withTime) => formatToday(new Date(), withTime === true),
    randomId,
    length: (value) => (Array.isArray(value) ? value : Array.from(asText(value))).length,
    isEmpty,
    firstFilled: (value, fallback) => (isEmpty(value) ? fallback : value) ?? null,
    isOneOf: (value, list) => asList(list).includes(value ?? null),
    find: (list, field, value) => asList(list).find((item) => member(item, field) === value) ?? null,
    where: (list, field, values) =>
      asList(list).filter((item) => asList(values).includes(member(item, field))),
    without: (list, field, values) =>
      asList(list).filter((item) => !asList(values).includes(member(item, field))),
    pluck: (list, field) => asList(list).map((item) => member(item, field)),
    take: (list, count) => asList(list).slice(0, Math.max(0, Number(count))),
    append: (list, item) => [...asList(list), item ?? null],
    removeAt: (list, index) => asList(list).filter((_, position) => position !== index),
    join: (list, separator) => asList(list).map(asText).join(asText(separator)),
    trim: (value) => asText(value).trim(),
    truncate: (value, count) => truncate(asText(value), Number(count)),
    lastCharacters: (value, count) => (count ? Array.from(asText(value)).slice(-Number(count)).join('') : ''),
    startsWith: (value, start) => asText(value).startsWith(asText(start)),
    digits: (value) => onlyDigits(asText(value)),
    inFours: (value) => inFours(asText(value)),
    internationalPhone: (value) => internationalNumber(asText(value), phone),
    isPhone: (value) => isPhone(asText(value), phone),
  } satisfies Record<FunctionName, Functions[string]>;
};

/** A library's functions are made once for each locale, since a server opens a screen for every request. */
const cached = memoize((library: FunctionLibrary) => memoize(library));

/** `libraries` may grow meanwhile, since a piece may arrive after the session has begun. */
export function functionFinder(
  locale: Locale,
  site: Site,
  libraries: readonly FunctionLibrary[],
): FindFunction {
  // The compiler emits these for links, assets, texts and fields; a screen can't name them.
  const emitted: Functions = {
    $own: (path, params, launch) => ownAddress(site, asText(path), asObject(params), asObject(launch)),
    $vet: (link, params) => vetAddress(site, asText(link), asObject(params)),
    $phone: (value) => nationalNumber(asText(value), locale.phone),
    $asset: (path) => site.basePath + asText(path),
    $plural: (language, count, forms) =>
      member(forms, new Intl.PluralRules(asText(language)).select(Number(count))) ?? member(forms, 'other'),
  };
  return (name) => {
    const library = libraries.find((candidate) => name in cached(candidate)(locale));
    return emitted[name] ?? cached(library ?? standardLibrary)(locale)[name];
  };
}
