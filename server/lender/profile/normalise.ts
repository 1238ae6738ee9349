// Turns the forms in which a lender sends values into the contract's scalars, and back.
import { isLosslessNumber, LosslessNumber } from 'lossless-json';
import { readAmount } from '../../../client/format/amounts';
import { isDate } from '../../../client/format/dates';
import { canonicalMoney, isDecimal, shiftPoint } from '../../../client/format/money';
import { childPath } from '../../../schemas/endpoints/definition';
import { memoize } from '../../../schemas/values/memoize';
import { asObject, own, type Json, type JsonObject, type ValueSchema } from '../../../schemas/values';
import { asWireList, isWireObject, type Wire } from './fieldMap';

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

const typeName = ({ format, type }: ValueSchema): string =>
  format ?? { string: 'text', array: 'list' }[String(type)] ?? String(type);

function isBlank(value: Wire): boolean {
  if (typeof value === 'string') return value.trim() === '';
  if (Array.isArray(value)) return value.length === 0;
  return value === undefined || value === null || (isWireObject(value) && Object.keys(value).length === 0);
}

const booleans: Record<string, boolean> = { true: true, 1: true, false: false, 0: false };

/** A JSON number is literal, exponent and all. */
export function readNumber(literal: string): string | null {
  if (!/e/i.test(literal)) return canonicalMoney(literal);
  const [digits = '', exponent = '0'] = literal.toLowerCase().split('e');
  const amount = canonicalMoney(digits);
  return amount === null || Math.abs(Number(exponent)) > 30 ? null : shiftPoint(amount, Number(exponent));
}

/** `1233.3199999999999` is a float's spelling of 1233.32. Nothing further than a millionth of a minor unit is moved. */
function withoutFloatNoise(amount: string): string {
  const [, sign = '', whole, hundredths, nines] =
    /^(-?)(\d+)\.(\d\d)(?:(9{6})\d*|0{6}\d+|000001)$/.exec(amount) ?? [];
  return whole ? shiftPoint(sign + String(BigInt(whole + hundredths) + (nines ? 1n : 0n)), -2) : amount;
}

/** Java's servers often send a date as `[2027, 1, 31]`, and a time as `[2027, 1, 31, 9, 30]`. */
function dateFromParts(parts: Wire[]): string | undefined {
  const [year, month, day, hour, minute, second = '00'] = parts.map((part) => String(part).padStart(2, '0'));
  const date = `${year}-${month}-${day}${minute ? `T${hour}:${minute}:${second}` : ''}`;
  return isDate(date) ? date : undefined;
}

/** Undefined if the value can't be read as this scalar. */
function readScalar(schema: ValueSchema, value: Wire, path: string, reading: Reading): Json | undefined {
  // Many dates are declared as text, since a lender may send them in words.
  if (Array.isArray(value) && ['date', 'text'].includes(typeName(schema))) return dateFromParts(value);
  const isNumber = isLosslessNumber(value) || typeof value === 'number';
  if (!isNumber && typeof value !== 'string' && typeof value !== 'boolean') return undefined;
  const text = value.toString();
  if (schema.type === 'boolean') return own(booleans, text.trim().toLowerCase());
  if (schema.format === 'decimal')
    return isDecimal(text.trim()) ? text.trim() : (isNumber && readNumber(text)) || undefined;
  if (schema.type === 'integer') {
    const flag = own(booleans, text.trim().toLowerCase());
    const number = /^\s*-?\d+(\.0*)?\s*$/.test(text) ? Number(text) : Number(flag);
    return Number.isSafeInteger(number) ? number : undefined;
  }
  if (schema.format !== 'money') return reading.rewriteText?.(text) ?? text;
  const amount = isNumber ? readNumber(text) : readAmount(text);
  if (amount === null) return undefined;
  const major = reading.minorUnits.includes(path) ? shiftPoint(amount, -2) : amount;
  return isNumber ? withoutFloatNoise(major) : major;
}

/** Reads one part of a contract, adding to `mismatches` what doesn't fit. */
type Reader = (value: Wire, reading: Reading, mismatches: Mismatch[]) => Json;

const withPlainNumbers = (value: Wire): Json =>
  JSON.parse(
    JSON.stringify(value ?? null, (_, member: Wire) => (isLosslessNumber(member) ? member.value : member)),
  ) as Json;

function createReader(part: ValueSchema, path: string, isRequired: boolean): Reader {
  const { items, properties, type } = part;
  const readItem = items && createReader(items, `${path}[]`, false);
  const fields = Object.entries(properties ?? {}).map(([name, field]) => ({
    name,
    read: createReader(field, childPath(path, name), !!part.required?.includes(name)),
  }));
  // V8 turns an object that gains many computed keys into a slow dictionary, but not a copy that has them already.
  const emptyObject: JsonObject = Object.fromEntries(fields.map(({ name }) => [name, null]));
  const expected = typeName(part);
  function note(kind: Mismatch['kind'], mismatches: Mismatch[]): null {
    mismatches.push({ path, kind, expected });
    return null;
  }

  return (value, reading, mismatches) => {
    const blank = isBlank(value) || (value === false && type !== 'integer' && type !== 'boolean');
    if (blank && isRequired) return note('missing', mismatches);
    if (value === undefined && path) note('absent', mismatches);

    if (readItem) {
      if (blank) return [];
      const given = asWireList(value);
      if (!given) return note('unreadable', mismatches);
      const isPlainTexts = items.groupsTextsInto && given.every((item) => typeof item === 'string');
      const list: Wire[] = isPlainTexts ? [{ [items.groupsTextsInto ?? '']: given }] : given;
      return list.map((item) => readItem(item, reading, mismatches));
    }
    if (properties) {
      if (blank && part.nullable) return null;
      if (part.additionalProperties && fields.length === 0) return withPlainNumbers(value);
      // Fastjson writes `$ref` for an object that it has written before, which would leave a blank row.
      const isReadable = isWireObject(value) && !('$ref' in value);
      if (!blank && !isReadable && fields.length > 0) return note('unreadable', mismatches);
      const members = isWireObject(value) ? value : {};
      const object = { ...emptyObject };
      for (const { name, read } of fields) object[name] = read(own(members, name), reading, mismatches);
      return part.additionalProperties ? { ...asObject(withPlainNumbers(value)), ...object } : object;
    }
    if (blank) return type === 'string' && part.format !== 'money' && part.format !== 'decimal' ? '' : null;
    return readScalar(part, value, path, reading) ?? note('unreadable', mismatches);
  };
}

/** A contract is walked once, not for every reply. */
const cachedReader = memoize((schema: ValueSchema) => createReader(schema, '', false));

/** Gives every field of the contract a value of its type, and no other field. */
export function normalise(
  schema: ValueSchema,
  wire: Wire,
  reading: Reading,
): { value: Json; mismatches: Mismatch[] } {
  const mismatches: Mismatch[] = [];
  return { value: cachedReader(schema)(wire, reading, mismatches), mismatches };
}

/** For a request: the amount `"1250.50"` becomes the JSON number `1250.50`, or `125050` in minor units. */
export function denormalise(
  schema: ValueSchema,
  value: Wire,
  forms: Record<'minorUnits' | 'unquoted' | 'quoted', readonly string[]>,
  path = '',
): Wire {
  if (Array.isArray(value))
    return value.map((item) => denormalise(schema.items ?? {}, item, forms, `${path}[]`));
  if (schema.properties && isWireObject(value)) {
    const members = { ...value };
    for (const name of Object.keys(members))
      members[name] = denormalise(
        own(schema.properties, name) ?? {},
        members[name],
        forms,
        childPath(path, name),
      );
    return members;
  }
  if (typeof value !== 'string') return value;
  const exact = (digits: string): Wire => (forms.quoted.includes(path) ? digits : new LosslessNumber(digits));
  if (schema.format === 'money' && /^-?(0|[1-9]\d*)(\.\d\d?|\.\d*[1-9])?$/.test(value))
    return exact(forms.minorUnits.includes(path) ? shiftPoint(value, 2) : value);
  if (schema.format === 'decimal' && /^-?(0|[1-9]\d*)(\.\d+)?$/.test(value)) return exact(value);
  return forms.unquoted.includes(path) && /^(0|[1-9]\d*)$/.test(value) ? new LosslessNumber(value) : value;
}
