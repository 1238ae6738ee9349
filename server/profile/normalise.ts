// Turns the forms in which a lender sends values into the contract's four scalars, and back.
import { isLosslessNumber, LosslessNumber } from 'lossless-json';
import { shiftPoint } from '../../client/format/money';
import { own, type Json, type ValueSchema } from '../../schemas/values';
import { childPath, isWireObject, type Wire } from './fieldMap';
import { readAmount, readNumber } from './readAmount';

export interface Mismatch {
  path: string;
  /** `absent`: an optional field that is not there. The other two spoil the whole value. */
  kind: 'missing' | 'unreadable' | 'absent';
  expected: string;
}

export interface Reading {
  minorUnits: readonly string[];
  rewriteText?: (text: string) => string;
}

const expectationOf = ({ format, type }: ValueSchema): string =>
  format ?? { string: 'text', array: 'list' }[String(type)] ?? String(type);

function isBlank(value: Wire): boolean {
  if (typeof value === 'string') return value.trim() === '';
  return (
    value === undefined ||
    value === null ||
    ((Array.isArray(value) || isWireObject(value)) && Object.keys(value).length === 0)
  );
}

/** Undefined if the value can't be read as this scalar. */
function readScalar(schema: ValueSchema, value: Wire, path: string, reading: Reading): Json | undefined {
  const isNumber = isLosslessNumber(value) || typeof value === 'number';
  if (!isNumber && typeof value !== 'string' && typeof value !== 'boolean') return undefined;
  const text = String(value);
  if (schema.type === 'integer') {
    const number =
      typeof value === 'boolean' || /^\s*-?\d+(\.0*)?\s*$/.test(text)
        ? Number(value === true || (value !== false && text))
        : NaN;
    return Number.isSafeInteger(number) ? number : undefined;
  }
  if (schema.format !== 'money') return reading.rewriteText?.(text) ?? text;
  const amount = isNumber ? readNumber(text) : readAmount(text);
  if (amount === null) return undefined;
  return reading.minorUnits.includes(path) ? shiftPoint(amount, -2) : amount;
}

/** Gives every field of the contract a value of its type, and no other field. */
export function normalise(
  schema: ValueSchema,
  wire: Wire,
  reading: Reading,
): { value: Json; mismatches: Mismatch[] } {
  const mismatches: Mismatch[] = [];

  function read(part: ValueSchema, value: Wire, path: string, isRequired: boolean): Json {
    const note = (kind: Mismatch['kind']): null => (
      mismatches.push({ path, kind, expected: expectationOf(part) }),
      null
    );
    const blank = isBlank(value) || (value === false && part.type !== 'integer');
    if (blank && isRequired) return note('missing');
    if (value === undefined && path) note('absent');

    const { items, properties } = part;
    if (items) {
      if (blank) return [];
      if (!Array.isArray(value)) return note('unreadable');
      const isPlainTexts = items.groupsTextsInto && value.every((item) => typeof item === 'string');
      const list: Wire[] = isPlainTexts ? [{ [items.groupsTextsInto ?? '']: value }] : value;
      return list.map((item) => read(items, item, `${path}[]`, false));
    }
    if (properties) {
      if (blank && part.nullable) return null;
      const fields = Object.entries(properties);
      if (part.additionalProperties)
        return JSON.parse(
          JSON.stringify(value ?? null, (_, member: Wire) =>
            isLosslessNumber(member) ? member.value : member,
          ),
        ) as Json;
      if (!blank && !isWireObject(value) && fields.length > 0) return note('unreadable');
      const members = isWireObject(value) ? value : {};
      return Object.fromEntries(
        fields.map(([name, field]) => [
          name,
          read(field, own(members, name), childPath(path, name), !!part.required?.includes(name)),
        ]),
      );
    }
    if (blank) return part.type === 'string' && part.format !== 'money' ? '' : null;
    return readScalar(part, value, path, reading) ?? note('unreadable');
  }

  return { value: read(schema, wire, '', false), mismatches };
}

/** The way out: an amount becomes a number with exactly its digits, in the lender's unit. */
export function denormalise(
  schema: ValueSchema,
  value: Wire,
  forms: { minorUnits: readonly string[]; unquoted: readonly string[] },
  path = '',
): Wire {
  if (Array.isArray(value))
    return value.map((item) => denormalise(schema.items ?? {}, item, forms, `${path}[]`));
  if (schema.properties && isWireObject(value)) {
    const members = Object.entries(value).map(([name, member]) => [
      name,
      denormalise(own(schema.properties, name) ?? {}, member, forms, childPath(path, name)),
    ]);
    return Object.fromEntries(members);
  }
  if (typeof value !== 'string') return value;
  if (schema.format === 'money' && /^-?(0|[1-9]\d*)(\.\d\d?|\.\d*[1-9])?$/.test(value)) {
    return new LosslessNumber(forms.minorUnits.includes(path) ? shiftPoint(value, 2) : value);
  }
  return forms.unquoted.includes(path) && /^(0|[1-9]\d*)$/.test(value) ? new LosslessNumber(value) : value;
}
