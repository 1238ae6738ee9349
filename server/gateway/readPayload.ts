import { isLosslessNumber } from 'lossless-json';
import { canonicalMoney } from '../../client/format/money';
import { own, type ValueSchema } from '../../schemas/values';
import { isWireObject, type Wire, type WireObject } from '../profile/fieldMap';
import { Refusal } from './outcome';

export class Upload {
  constructor(
    readonly filename: string,
    readonly contentType: string,
    readonly bytes: Buffer,
  ) {}
}

const expectations: Record<string, string> = {
  id: 'a string',
  money: 'an amount such as "1500000" or "1250.50"',
  file: 'a file, sent as multipart/form-data',
  string: 'a string',
};

/** Takes a number for an id or an amount, where that is exact. Nothing else is converted. */
function readField(schema: ValueSchema, value: Wire): Wire {
  const literal = isLosslessNumber(value) || typeof value === 'number' ? value.toString() : undefined;
  const text = typeof value === 'string' ? value : undefined;
  if (schema.format === 'file') return value instanceof Upload ? value : undefined;
  if (schema.format === 'id') return text ?? (literal && /^\d+$/.test(literal) ? literal : undefined);
  if (schema.format === 'money') {
    // As text, "1.500" may well mean 1500.
    const amount = literal ?? (text && /^\d+(\.\d\d?)?$/.test(text) ? text : '');
    return (!amount.startsWith('-') && canonicalMoney(amount)) || undefined;
  }
  if (schema.type !== 'integer') return text;
  const number = Number(literal);
  return Number.isSafeInteger(number) &&
    number >= (schema.minimum ?? -Infinity) &&
    number <= (schema.maximum ?? Infinity)
    ? number
    : undefined;
}

/** Holds the browser's payload against the contract, and gives it in the contract's order. */
export function readPayload(schema: ValueSchema, body: Wire): WireObject {
  if (!isWireObject(body)) throw new Refusal('layar.bad-request', 'The body must be a JSON object.');
  if (schema.additionalProperties) return body;
  const stranger = Object.keys(body).find((name) => !own(schema.properties, name));
  if (stranger !== undefined)
    throw new Refusal('layar.bad-request', `This endpoint has no field "${stranger.slice(0, 64)}".`);

  const payload: WireObject = {};
  for (const [name, field] of Object.entries(schema.properties ?? {})) {
    const given = own(body, name);
    if (given === undefined) {
      if (schema.required?.includes(name))
        throw new Refusal('layar.bad-request', `The field "${name}" is required.`);
      if (field.default !== undefined) payload[name] = field.default;
      continue;
    }
    payload[name] = readField(field, given);
    if (payload[name] === undefined) {
      const range = field.minimum === undefined ? '' : ` from ${field.minimum} to ${field.maximum}`;
      throw new Refusal(
        'layar.bad-request',
        `The field "${name}" must be ${expectations[field.format ?? String(field.type)] ?? `an integer${range}`}.`,
      );
    }
  }
  return payload;
}
