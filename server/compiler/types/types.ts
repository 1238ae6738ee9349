// The types of expressions. Any value may also be missing at run time, so null fits everywhere.
import { isObject, mapValues, own, type Json, type ValueSchema } from '../../../schemas/values';

export type Type =
  // `any` stands for a value whose mistake is already reported, and fits everything.
  | { kind: 'any' | 'null' | 'id' | 'money' | 'boolean' | 'icon' | 'document' | 'file' }
  // A picture's address holds the token, so it can go to a widget and nowhere else.
  | { kind: 'picture' }
  | {
      kind: 'text';
      /** The only texts that it can be. */ options?: readonly string[];
      /** How a literal must be written. Otherwise a date and a decimal are texts like any other. */
      form?: 'date' | 'decimal';
      isImage?: true;
      takesPicture?: true;
      takesMoney?: true;
    }
  | { kind: 'integer' }
  | { kind: 'list'; item: Type }
  | { kind: 'object'; fields: Record<string, Type>; required?: readonly string[] };

export const anyType: Type = { kind: 'any' };
export const nullType: Type = { kind: 'null' };
export const textType: Type = { kind: 'text' };
export const integerType: Type = { kind: 'integer' };
export const booleanType: Type = { kind: 'boolean' };

export const namedTypes: Record<string, Type> = {
  text: textType,
  id: { kind: 'id' },
  integer: integerType,
  money: { kind: 'money' },
  decimal: { kind: 'text', form: 'decimal' },
  date: { kind: 'text', form: 'date' },
  boolean: booleanType,
  image: { kind: 'text', isImage: true },
  icon: { kind: 'icon' },
};

export function typeOfSchema(schema: ValueSchema): Type {
  switch (schema.type) {
    case 'array':
      return { kind: 'list', item: typeOfSchema(schema.items ?? {}) };
    case 'object':
      return {
        kind: 'object',
        fields: mapValues(schema.properties ?? {}, typeOfSchema),
        required: schema.required ?? [],
      };
    case 'string':
      if (schema.enum) return { kind: 'text', options: schema.enum.map(String) };
      if (schema.format === 'document' || schema.format === 'file') return { kind: schema.format };
      if (schema.format === 'image') return { kind: 'text', isImage: true, takesPicture: true };
      return own(namedTypes, schema.format ?? 'text') ?? textType;
    default:
      return schema.type ? { kind: schema.type } : anyType;
  }
}

export function typeOfValue(value: Json): Type {
  if (Array.isArray(value)) {
    return {
      kind: 'list',
      item: value.map(typeOfValue).reduce((all, item) => unite(all, item) ?? anyType, nullType),
    };
  }
  if (isObject(value)) return { kind: 'object', fields: mapValues(value, typeOfValue) };
  if (typeof value === 'string') return { kind: 'text', options: [value] };
  if (typeof value === 'number') return Number.isInteger(value) ? integerType : textType;
  return value === null ? nullType : booleanType;
}

export const isOpen = (type: Type): boolean => type.kind === 'any' || type.kind === 'null';
export const isTextual = (type: Type): boolean => type.kind === 'text' || type.kind === 'id';

/** Forgets which texts a first value happened to be. */
export function widen(type: Type): Type {
  if (type.kind === 'text') return textType;
  if (type.kind === 'list') return { kind: 'list', item: widen(type.item) };
  return type.kind === 'object' ? { kind: 'object', fields: mapValues(type.fields, widen) } : type;
}

/** The type of a value that is one or the other; undefined if they don't go together. */
export function unite(left: Type, right: Type): Type | undefined {
  if (left.kind === 'any' || right.kind === 'null') return left;
  if (isOpen(left) || right.kind === 'any') return right;
  if (left.kind === 'text' && right.kind === 'text' && left.options && right.options) {
    return { kind: 'text', options: [...new Set([...left.options, ...right.options])] };
  }
  if (isTextual(left) && isTextual(right)) return textType;
  if ([left, right].every((type) => isTextual(type) || type.kind === 'picture')) return { kind: 'picture' };
  if (left.kind === 'list' && right.kind === 'list') {
    const item = unite(left.item, right.item);
    return item && { kind: 'list', item };
  }
  if (left.kind === 'object' && right.kind === 'object') {
    const fields = { ...left.fields };
    for (const [name, type] of Object.entries(right.fields)) {
      const both = unite(own(left.fields, name) ?? nullType, type);
      if (!both) return undefined;
      fields[name] = both;
    }
    return { kind: 'object', fields };
  }
  return left.kind === right.kind ? left : undefined;
}

/** Whether `actual` can be used where `wanted` is. An object may have more fields than are wanted. */
export function fits(actual: Type, wanted: Type): boolean {
  if (isOpen(actual) || isOpen(wanted)) return true;
  if (actual.kind === 'picture') return wanted.kind === 'text' && !!wanted.takesPicture;
  if (actual.kind === 'money' && wanted.kind === 'text') return !!wanted.takesMoney;
  if (wanted.kind === 'text' && wanted.options) {
    return actual.kind === 'text' && !!actual.options?.every((option) => wanted.options?.includes(option));
  }
  if (actual.kind === 'list' && wanted.kind === 'list') return fits(actual.item, wanted.item);
  if (actual.kind === 'object' && wanted.kind === 'object') {
    return Object.entries(wanted.fields).every(([name, type]) => {
      const field = own(actual.fields, name);
      return field ? fits(field, type) : wanted.required !== undefined && !wanted.required.includes(name);
    });
  }
  return actual.kind === wanted.kind || (isTextual(actual) && isTextual(wanted));
}

const phrases = {
  any: 'a value',
  null: 'null',
  id: 'an id',
  money: 'money',
  boolean: 'true or false',
  icon: 'an icon',
  document: 'a document',
  file: 'a file',
  picture: 'a picture from the lender',
  integer: 'a whole number',
  text: 'text',
};

export function describe(type: Type): string {
  if (type.kind === 'list') return isOpen(type.item) ? 'a list' : `a list, each item ${describe(type.item)}`;
  if (type.kind === 'object')
    return `an object with ${Object.keys(type.fields).join(', ') || 'nothing in it'}`;
  return phrases[type.kind];
}
