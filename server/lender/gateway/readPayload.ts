import { isLosslessNumber } from 'lossless-json';
import { isDate } from '../../../client/format/dates';
import { canonicalMoney, isDecimal } from '../../../client/format/money';
import { childPath } from '../../../schemas/endpoints/definition';
import { own, type ValueSchema } from '../../../schemas/values';
import { isWireObject, type Wire, type WireObject } from '../profile/fieldMap';
import { parseWire } from '../profile/parseWire';
import { Refusal } from './outcome';

export class Upload {
  constructor(
    readonly filename: string,
    readonly contentType: string,
    /** As they came. They are joined only once, into the request's body. */
    readonly chunks: Buffer[],
  ) {}
}

const expectations: Record<string, string> = {
  id: 'a string',
  money: 'an amount such as "1500000" or "1250.50"',
  decimal: 'a number such as "1.25"',
  date: 'a date such as "2027-01-31"',
  file: 'a file, sent as multipart/form-data',
  string: 'a string',
  integer: 'an integer',
  boolean: 'true or false',
  array: 'a list',
  object: 'an object',
};

function describeExpected({ type, format, enum: options, minimum, maximum }: ValueSchema): string {
  if (options) return `one of ${options.join(', ')}`;
  const from = minimum === undefined ? '' : ` from ${minimum}`;
  const to = maximum === undefined ? '' : ` ${from ? 'to' : 'up to'} ${maximum}`;
  return `${expectations[format ?? String(type)]}${from}${to}`;
}

/** Takes a number for an id, an amount or a decimal, where that is exact. Nothing else is converted. */
function readScalar(schema: ValueSchema, value: Wire): Wire {
  const literal = isLosslessNumber(value) || typeof value === 'number' ? value.toString() : undefined;
  const text = typeof value === 'string' ? value : undefined;
  switch (schema.format ?? schema.type) {
    case 'file':
      return value instanceof Upload ? value : undefined;
    case 'boolean':
      return typeof value === 'boolean' ? value : undefined;
    case 'id':
      return text ?? (literal && /^\d+$/.test(literal) ? literal : undefined);
    case 'date':
      return text && isDate(text) ? text : undefined;
    case 'decimal':
      return isDecimal(literal ?? text ?? '') ? (literal ?? text)?.replace(/^(-?)0+(?=\d)/, '$1') : undefined;
    case 'money': {
      // As text, "1.500" may well mean 1500.
      const amount = literal ?? (text && /^\d+(\.\d\d?)?$/.test(text) ? text : '');
      return (!amount.startsWith('-') && canonicalMoney(amount)) || undefined;
    }
    case 'integer': {
      const number = Number(literal);
      const isInRange = number >= (schema.minimum ?? -Infinity) && number <= (schema.maximum ?? Infinity);
      return Number.isSafeInteger(number) && isInRange ? number : undefined;
    }
    case 'string':
      return text !== undefined && (schema.enum?.includes(text) ?? true) ? text : undefined;
    default:
      return undefined;
  }
}

function readField(schema: ValueSchema, value: Wire, path: string): Wire {
  const { items, properties } = schema;
  if (items && Array.isArray(value))
    return value.map((item, index) => readField(items, item, `${path}[${index}]`));
  if (properties && isWireObject(value) && !(value instanceof Upload)) return readObject(schema, value, path);
  const scalar = readScalar(schema, value);
  if (scalar === undefined)
    throw new Refusal('layar.bad-request', `The field "${path}" must be ${describeExpected(schema)}.`);
  return scalar;
}

function readObject(schema: ValueSchema, body: WireObject, path: string): WireObject {
  if (schema.additionalProperties) return body;
  const stranger = Object.keys(body).find((name) => !own(schema.properties, name));
  if (stranger !== undefined)
    throw new Refusal(
      'layar.bad-request',
      `This endpoint has no field "${childPath(path, stranger.slice(0, 64))}".`,
    );

  const payload: WireObject = {};
  for (const [name, field] of Object.entries(schema.properties ?? {})) {
    const given = own(body, name);
    if (given !== undefined) payload[name] = readField(field, given, childPath(path, name));
    else if (field.default !== undefined) payload[name] = field.default;
    else if (schema.required?.includes(name))
      throw new Refusal('layar.bad-request', `The field "${childPath(path, name)}" is required.`);
  }
  return payload;
}

/** Holds the browser's payload against the contract, and gives it in the contract's order. */
export function readPayload(schema: ValueSchema, body: Wire): WireObject {
  if (!isWireObject(body)) throw new Refusal('layar.bad-request', 'The body must be a JSON object.');
  return readObject(schema, body, '');
}

/** A query or a multipart body has only texts and files. There a field of any other type is written as JSON. */
export function fromTexts(schema: ValueSchema, parts: Iterable<[name: string, value: Wire]>): WireObject {
  const body = new Map<string, Wire>();
  for (const [name, value] of parts) {
    const { type = 'string', items } = own(schema.properties, name) ?? {};
    if (items && value instanceof Upload) body.set(name, [body.get(name) ?? [], value].flat());
    else body.set(name, type === 'string' || typeof value !== 'string' ? value : parseOrKeep(value));
  }
  return Object.fromEntries(body);
}

/** What is not JSON stays text, and is then refused with its field's name. */
function parseOrKeep(text: string): Wire {
  try {
    return parseWire(text);
  } catch {
    return text;
  }
}
