// The request and response of an endpoint's file, as schemas.
import { childPath, hasFile, listFields } from '../../../schemas/endpoints/definition';
import { fieldTypes, type EndpointFile } from '../../../schemas/files/endpoint';
import { mapValues, own, type ValueSchema } from '../../../schemas/values';
import { locate, locateKey } from '../../base/json/places';
import { suggest, type Report } from '../../base/json/problems';
import { declaredSchema } from '../types/declaredType';

function describeType({ type, format, items }: ValueSchema): string {
  if (items) return `a list of ${describeType(items)}`;
  return type === 'object' ? 'an object' : (format ?? (type === 'string' ? 'text' : String(type)));
}

/** The shipped contract with the file's fields added. A shipped field may be named again, but keeps its type. */
function addFields(
  shipped: ValueSchema,
  holder: object,
  key: string,
  path: string,
  report: Report,
): ValueSchema {
  const added = declaredSchema(holder, key, fieldTypes, report);
  const written = Reflect.get(holder, key) as object;
  if (shipped.items && added.items)
    return { ...shipped, items: addFields(shipped.items, written, '0', `${path}[]`, report) };
  if (describeType(shipped) !== describeType(added)) {
    const message = `"${path || key}" is ${describeType(shipped)} in the shipped endpoint, and screens rely on that. It cannot become ${describeType(added)}.`;
    report(path ? locateKey(holder, key) : locate(holder, key), 'wrong-type', message);
    return shipped;
  }
  if (!added.properties) return shipped;
  const properties = mapValues(added.properties, (field, name): ValueSchema => {
    const earlier = own(shipped.properties, name);
    return earlier
      ? addFields(earlier, written, name, childPath(path, name), report)
      : { ...field, isAdded: true };
  });
  return { ...shipped, properties: { ...shipped.properties, ...properties } };
}

/** A copy of the schema with `change` applied to each field, which it is given with its path. */
function mapFields(
  schema: ValueSchema,
  change: (field: ValueSchema, path: string) => ValueSchema,
  path = '',
): ValueSchema {
  const { items, properties } = schema;
  const inner = {
    ...(items && { items: mapFields(items, change, `${path}[]`) }),
    ...(properties && {
      properties: mapValues(properties, (field, name) => mapFields(field, change, childPath(path, name))),
    }),
  };
  return change({ ...schema, ...inner }, path);
}

function requiring(field: ValueSchema, path: string, paths: readonly string[]): ValueSchema {
  const names = Object.keys(field.properties ?? {}).filter((name) => paths.includes(childPath(path, name)));
  return names.length > 0
    ? { ...field, required: [...new Set([...(field.required ?? []), ...names])] }
    : field;
}

/** Reports each name in a list, or key of a table, that is not among `known`. */
function checkNames(names: object | undefined, known: Iterable<string>, noun: string, report: Report): void {
  const options = [...known].filter(Boolean);
  for (const [key, value] of Object.entries(names ?? {})) {
    const isList = Array.isArray(names);
    const name = isList ? String(value) : key;
    const place = isList ? locate(names, key) : locateKey(names ?? {}, key);
    if (!options.includes(name))
      report(place, 'unknown-name', `There is no ${noun} "${name}".${suggest(name, options)}`);
  }
}

/** An open contract has no field to keep, so the file's replaces it. */
function readSide(
  file: EndpointFile,
  side: 'request' | 'response',
  shipped: ValueSchema | undefined,
  report: Report,
): ValueSchema {
  if (file[side] === undefined)
    return shipped ?? { type: 'object', properties: {}, required: [], additionalProperties: false };
  return shipped && !shipped.additionalProperties
    ? addFields(shipped, file, side, '', report)
    : declaredSchema(file, side, fieldTypes, report);
}

/** `inPath` are the fields that the path needs, and so every call too. */
export function readRequest(
  file: EndpointFile,
  shipped: ValueSchema | undefined,
  inPath: string[],
  report: Report,
): ValueSchema {
  const schema = readSide(file, 'request', shipped, report);
  const fields = listFields(schema);
  for (const names of [file.required, file.constraints])
    checkNames(names, fields.keys(), 'request field', report);
  for (const names of [file.query, file.styles])
    checkNames(names, Object.keys(schema.properties ?? {}), 'request field', report);
  const withFormat = (...formats: ValueSchema['format'][]): string[] =>
    [...fields].flatMap(([path, { format, items }]) =>
      formats.includes(format) ? [path] : formats.includes(items?.format) ? [`${path}[]`] : [],
    );
  checkNames(file.unquoted, withFormat('id'), 'id field', report);
  checkNames(file.quoted, withFormat('money', 'decimal'), 'money or decimal field', report);
  const required = [...(file.required ?? []), ...inPath, ...(file.movesMoneyFor ? [file.movesMoneyFor] : [])];
  return mapFields(schema, (field, path) => ({
    ...requiring(field, path, required),
    ...own(file.constraints, path),
  }));
}

export function readResponse(
  file: EndpointFile,
  shipped: ValueSchema | undefined,
  report: Report,
): ValueSchema {
  const schema = readSide(file, 'response', shipped, report);
  const { requiredInResponse = [], nullable = [] } = file;
  if (hasFile(schema))
    report(
      locate(file, 'response'),
      'bad-value',
      'A reply cannot hold a file. Use "text" for its address, or "client": "file" if the whole reply is one.',
    );
  if (requiredInResponse.length + nullable.length === 0) return schema;
  for (const names of [requiredInResponse, nullable])
    checkNames(names, listFields(schema).keys(), 'response field', report);
  return mapFields(schema, (field, path) => ({
    ...requiring(field, path, requiredInResponse),
    ...(nullable.includes(path) && { nullable: true }),
  }));
}

export const isFile = ({ format, items }: ValueSchema): boolean =>
  format === 'file' || items?.format === 'file';
