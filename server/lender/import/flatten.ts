// Reduces a JSON Schema's references and unions to one plain schema.
import { asList, asObject, asText, type Json, type JsonObject } from '../../../schemas/values';
import { target } from './references';

/** One schema out of its `$ref`, `allOf`, `oneOf` and `anyOf`. Only what every alternative requires is required. */
export function flatten(schema: JsonObject, document: JsonObject, used: Set<object>): JsonObject {
  if (used.has(schema)) return {};
  used.add(schema);
  const { $ref: reference, allOf, oneOf, anyOf, ...rest } = schema;
  const inner = (part: Json): JsonObject => flatten(asObject(part), document, used);
  const parts = [
    ...(typeof reference === 'string' ? [target(document, reference)] : []),
    ...asList(allOf),
  ].map(inner);
  const options = [...asList(oneOf), ...asList(anyOf)].map((option) => {
    const seen = new Set(used);
    return { flat: flatten(asObject(option), document, seen), seen };
  });
  for (const { seen } of options) for (const one of seen) used.add(one);
  // Some APIs let "" stand for "nothing" in place of any type.
  const isNothing = ({ type, enum: values }: JsonObject): boolean =>
    type === 'null' || JSON.stringify(values) === '[""]';
  const choices = options.map(({ flat }) => flat).filter((flat) => !isNothing(flat));

  const all = [...parts, ...choices, rest];
  const properties: JsonObject = {};
  for (const part of all) {
    // A field that alternatives give different types may have any of them.
    const joiner = choices.indexOf(part) > 0 ? 'anyOf' : 'allOf';
    for (const [name, field] of Object.entries(asObject(part.properties)).filter(
      ([key]) => key !== '__proto__',
    ))
      properties[name] = Object.hasOwn(properties, name)
        ? { [joiner]: [properties[name] ?? {}, field] }
        : field;
  }
  const types = new Set(choices.flatMap(({ type }) => type ?? []));
  const requiredByAll = asList(choices[0]?.required).filter((name) =>
    choices.every(({ required }) => asList(required).includes(name)),
  );
  return {
    ...(Object.assign({}, ...all) as JsonObject),
    ...(types.size > 1 && { type: [...types] }),
    ...(choices.length < options.length && { nullable: true }),
    properties,
    required: [...[...parts, rest].flatMap(({ required }) => asList(required)), ...requiredByAll],
  };
}

/** Undefined where a value may be of several kinds that no one word covers. */
export function findType(schema: JsonObject): string | undefined {
  const { type, properties, items, enum: options, const: constant, format, contentMediaType: media } = schema;
  const isBinary =
    format === 'binary' || (media && !schema.contentEncoding && !/json|^text/.test(asText(media)));
  if (isBinary && type !== 'array') return 'file';
  const types = [type ?? []]
    .flat()
    .map((one) => asText(one).trim().toLowerCase())
    .filter((one) => one !== 'null');
  if (types.some((one) => !/^(string|number|integer|boolean|array|object|file)$/.test(one))) return undefined;
  if (types.length === 1) return types[0];
  if (types.some((one) => one === 'object' || one === 'array')) return undefined;
  if (types.length > 1) return types.includes('string') || types.includes('boolean') ? 'string' : 'number';
  if (Object.keys(asObject(properties)).length > 0) return 'object';
  if (items) return 'array';
  const sample = constant ?? asList(options)[0];
  return sample === undefined ? undefined : Number.isInteger(sample) ? 'integer' : typeof sample;
}
