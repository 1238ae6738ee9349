// Plausible values for a contract that has no fixture. The same field always gets the same one.
import { hash } from 'node:crypto';
import { inWords } from '../../client/authoring/names';
import { mapValues, type Json, type ValueSchema } from '../../schemas/values';

/** By the last word of a field's name. Dates are filled in later, by the borrower's clock. */
const textsByName: [pattern: RegExp, sample: (number: number) => string][] = [
  [/e-?mail$/, (number) => `sample${number % 100}@lender.example`],
  [/(logo|image|photo|icon|picture)( url)?$/, () => '/_mock/files/logo-sail.svg'],
  [/(url|link)$/, (number) => `https://lender.example/sample/${number % 1000}`],
  [/(phone|mobile)( no| number)?$/, (number) => `0800000${String(number % 10_000).padStart(4, '0')}`],
  [/ (no|number|code|reference)$/, (number) => String(100_000 + (number % 900_000))],
];

/** `path` tells fields apart, and `position` the items of a list. */
export function makeSample(schema: ValueSchema, path: string, position = 0): Json {
  const { type, format, items, properties, enum: options } = schema;
  // Lists within lists stay short, or a deep contract would give a huge reply.
  const length = path.includes('[]') ? 1 : 3;
  if (items)
    return Array.from({ length }, (_, index) => makeSample(items, `${path}[]`, position * length + index));
  if (properties)
    return mapValues(properties, (field, name) => makeSample(field, `${path}.${name}`, position));

  const number = hash('sha256', path, 'buffer').readUInt32BE() + position;
  if (options) return options[number % options.length] ?? null;
  if (type === 'boolean') return position % 2 === 0;
  if (type === 'integer') return Math.min(schema.maximum ?? Infinity, (schema.minimum ?? 1) + (number % 12));
  if (format === 'id') return String(1000 + (number % 9000));
  if (format === 'money') return String(500 * (2 + (number % 98)));
  if (format === 'decimal') return `${1 + (number % 20)}.5`;
  if (format === 'date') return `{date+${30 * (position + 1)}}`;
  const words = inWords(path.replaceAll('[]', '').split('.').at(-1) ?? '');
  const special = textsByName.find(([pattern]) => pattern.test(` ${words.toLowerCase()}`));
  return special ? special[1](number) : `${words} ${position + 1}`;
}
