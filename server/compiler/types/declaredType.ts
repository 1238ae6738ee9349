// Reads a type as files spell it: a word, `[item]` or `{ "field": type }`.
import { isObject, mapValues, own, type Json, type ValueSchema } from '../../../schemas/values';
import { locate } from '../../base/json/places';
import { suggest, type Report } from '../../base/json/problems';
import { anyType, namedTypes, type Type } from './types';

/** What the words and the two containers become. */
interface Builder<Result> {
  words: Readonly<Record<string, Result>>;
  list(item: Result): Result;
  object(fields: Record<string, Result>): Result;
  /** Stands for a mistake, after its report. */
  unknown: Result;
}

function parseType<Result>(holder: object, key: string, builder: Builder<Result>, report: Report): Result {
  const written = Reflect.get(holder, key) as Json;
  if (Array.isArray(written) && written.length === 1)
    return builder.list(parseType(written, '0', builder, report));
  if (isObject(written))
    return builder.object(mapValues(written, (_, name) => parseType(written, name, builder, report)));
  const word = typeof written === 'string' ? written : '';
  const named = own(builder.words, word);
  if (named) return named;
  const hint = Array.isArray(written)
    ? ' A list names the type of its items once, as in ["text"].'
    : suggest(word, Object.keys(builder.words));
  report(locate(holder, key), 'bad-value', `${JSON.stringify(written)} is not a type.${hint}`);
  return builder.unknown;
}

const types: Builder<Type> = {
  words: namedTypes,
  list: (item) => ({ kind: 'list', item }),
  object: (fields) => ({ kind: 'object', fields }),
  unknown: anyType,
};

/** `holder[key]` as the type of an expression. */
export const declaredType = (holder: object, key: string, report: Report): Type =>
  parseType(holder, key, types, report);

/** `holder[key]` as a schema made of these words. An object's fields are all optional. */
export function declaredSchema(
  holder: object,
  key: string,
  words: Readonly<Record<string, ValueSchema>>,
  report: Report,
): ValueSchema {
  const schemas: Builder<ValueSchema> = {
    words,
    list: (items) => ({ type: 'array', items }),
    object: (properties) => ({ type: 'object', properties, required: [], additionalProperties: false }),
    unknown: { type: 'string' },
  };
  return parseType(holder, key, schemas, report);
}
