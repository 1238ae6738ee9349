// Converts and combines values that are already compiled.
import type { Expression } from '../../../schemas/messages/compiled';
import { mapValues } from '../../../schemas/values';
import type { Place } from '../../base/json/places';
import { suggest } from '../../base/json/problems';
import { describe, fits, isTextual, nullType, textType, unite, type Type } from '../types/types';
import { fail, fold, type Context, type Typed } from './context';

/** Holds a compiled value against the type that is wanted. A whole number may stand for text. */
export function coerce(value: Typed, wanted: Type, place: Place, context: Context): Typed {
  if (fits(value.type, wanted)) return value;
  if (wanted.kind === 'text' && wanted.options) {
    const stray =
      value.type.kind === 'text'
        ? value.type.options?.find((option) => !wanted.options?.includes(option))
        : undefined;
    const message =
      stray === undefined
        ? `This must be one of ${wanted.options.join(', ')}.`
        : `This cannot be "${stray}".${suggest(stray, wanted.options)}`;
    return fail(context, place, 'wrong-type', message);
  }
  if (value.type.kind === 'integer' && isTextual(wanted)) {
    // A missing number stays missing, so that a payload leaves it out.
    const code: Expression = ['?', ['==', value.code, null], null, ['text', value.code]];
    return { code: fold(context, code, [value.code]), type: textType };
  }
  const hint = value.type.kind === 'money' && isTextual(wanted) ? ' Show it with money(…).' : '';
  return fail(
    context,
    place,
    'wrong-type',
    `This is ${describe(value.type)}, but it must be ${describe(wanted)}.${hint}`,
  );
}

export function joinTexts(parts: Expression[], context: Context): Typed {
  const kept = parts.filter((part) => part !== '');
  return { code: fold(context, ['text', ...kept], kept), type: textType };
}

export function typedList(items: Typed[], place: Place, context: Context): Typed {
  let item = nullType;
  for (const { type } of items) {
    const both = unite(item, type);
    if (!both)
      return fail(
        context,
        place,
        'wrong-type',
        `A list cannot mix ${describe(item)} with ${describe(type)}.`,
      );
    item = both;
  }
  const codes = items.map(({ code }) => code);
  return { code: fold(context, ['list', ...codes], codes), type: { kind: 'list', item } };
}

export function typedObject(members: Record<string, Typed>, context: Context): Typed {
  const codes = mapValues(members, ({ code }) => code);
  return {
    code: fold(context, ['object', codes], Object.values(codes)),
    type: { kind: 'object', fields: mapValues(members, ({ type }) => type) },
  };
}
