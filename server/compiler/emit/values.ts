// Compiles JSON values, in which any string may hold `{{ expressions }}`.
import type { Expression } from '../../../schemas/messages/compiled';
import { isObject, mapValues, own, type Json, type JsonObject } from '../../../schemas/values';
import { locate, locateKey, type Place } from '../../base/json/places';
import { nearestName, suggest } from '../../base/json/problems';
import { anyType, isOpen, textType, typeOfValue, type Type } from '../types/types';
import { fail, invalid, isConstant, constantValue, type Context, type Typed } from './context';
import { compileHole, resolveLiteral } from './expressions';
import { splitTemplate } from './templates';
import { coerce, joinTexts, typedList, typedObject } from './typed';

function compileString(text: string, wanted: Type, place: Place, context: Context): Typed {
  if (!text.includes('{{'))
    return coerce(resolveLiteral(text, wanted, place, context), wanted, place, context);
  const parts = splitTemplate(text, place, context);
  if (!parts) return invalid;
  const [only] = parts;
  if (parts.length === 1 && typeof only === 'object') return compileHole(only, wanted, place, context);
  const texts = parts.map((part) =>
    typeof part === 'string' ? part : compileHole(part, textType, place, context).code,
  );
  return coerce(joinTexts(texts, context), wanted, place, context);
}

/** A number as it is written, since parsing may have changed its digits. */
const literalAt = ({ source, offset }: Place): string =>
  /^[\w.+-]*/.exec(source.text.slice(offset))?.[0] ?? '';

/** Compiles `holder[key]`, reporting at its place if it is not of the wanted type. */
export function compileValue(holder: object, key: string | number, wanted: Type, context: Context): Typed {
  const value = (Reflect.get(holder, key) ?? null) as Json;
  const place = locate(holder, key);
  if (typeof value === 'string') return compileString(value, wanted, place, context);
  if (typeof value === 'number' && wanted.kind === 'text' && wanted.form === 'decimal')
    return compileString(literalAt(place), wanted, place, context);
  if (typeof value === 'number' && !Number.isSafeInteger(value)) {
    return fail(
      context,
      place,
      'wrong-type',
      "Numbers are whole here. Write money as amount('12.50'), and a long id in quotes.",
    );
  }
  let result: Typed;
  if (Array.isArray(value)) {
    const item = wanted.kind === 'list' ? wanted.item : anyType;
    result = typedList(
      value.map((_, index) => compileValue(value, index, item, context)),
      place,
      context,
    );
  } else if (isObject(value)) {
    if (wanted.kind === 'object')
      return typedObject(
        compileMembers(
          value,
          wanted.fields,
          wanted.required ?? Object.keys(wanted.fields),
          place,
          'field',
          context,
        ),
        context,
      );
    result = typedObject(
      mapValues(value, (_, name) => compileValue(value, name, anyType, context)),
      context,
    );
  } else result = { code: value, type: typeOfValue(value) };
  return coerce(result, wanted, place, context);
}

/** Compiles an object whose keys must be among `fields`: a payload, params, new values. */
export function compileMembers(
  written: JsonObject,
  fields: Record<string, Type>,
  required: readonly string[],
  place: Place,
  noun: string,
  context: Context,
): Record<string, Typed> {
  const members: Record<string, Typed> = {};
  const meant = new Set<string | undefined>();
  for (const name of Object.keys(written)) {
    const wanted = own(fields, name);
    meant.add(wanted ? name : nearestName(name, Object.keys(fields)));
    if (wanted) members[name] = compileValue(written, name, wanted, context);
    else
      context.report(
        locateKey(written, name),
        'unknown-property',
        `There is no ${noun} "${name}" here.${suggest(name, Object.keys(fields))}`,
      );
  }
  for (const name of required) {
    if (!meant.has(name)) context.report(place, 'missing-property', `The ${noun} "${name}" is missing.`);
  }
  return members;
}

/** Compiles the object under `holder[key]`, which may be absent, against an object type. */
export function compilePayload(
  holder: JsonObject,
  key: string,
  wanted: Type,
  noun: string,
  context: Context,
): Expression {
  if (wanted.kind !== 'object') return null;
  const written = holder[key];
  const members = compileMembers(
    isObject(written) ? written : {},
    wanted.fields,
    wanted.required ?? [],
    locate(holder, key),
    noun,
    context,
  );
  return typedObject(members, context).code;
}

/** A text that must be known when the screen is compiled. */
export function compileFixedText(holder: object, key: string, context: Context): string {
  const { code, type } = compileValue(holder, key, textType, context);
  if (!isConstant(code) && !isOpen(type)) {
    context.report(
      locate(holder, key),
      'bad-value',
      `"${key}" is needed before there is any data, so it can use only texts and market.`,
    );
  }
  const value = constantValue(code);
  return typeof value === 'string' ? value : '';
}
