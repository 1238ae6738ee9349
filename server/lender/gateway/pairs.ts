// Writes fields as the names and values of a query, a form or a multipart body.
import { randomUUID } from 'node:crypto';
import { stringify } from 'lossless-json';
import { encodePart } from '../../../client/format/query';
import { own } from '../../../schemas/values';
import type { EndpointBinding } from '../profile/binding';
import { isWireObject, type Wire, type WireObject } from '../profile/fieldMap';
import { Refusal } from './outcome';
import { Upload } from './readPayload';

type Pair = [name: string, value: Wire, form?: 'joined' | 'json'];

/** By field style. */
export const delimiters = { comma: ',', space: ' ', pipe: '|', tab: '\t' };

const isPlain = (value: Wire): boolean =>
  value instanceof Upload || (!isWireObject(value) && !Array.isArray(value));

/** A list as `a,b`, and an object as `key,value,key,value`. */
function join(name: string, value: Wire, delimiter: string): Pair[] {
  const parts = (Array.isArray(value) ? value : Object.entries(value as object).flat()).map(String);
  if (parts.some((part) => part.includes(delimiter)))
    throw new Refusal(
      'layar.bad-request',
      `The values of "${name}" are joined by ${JSON.stringify(delimiter)}, so none can contain it.`,
    );
  return parts.length > 0 ? [[name, parts.join(delimiter), 'joined']] : [];
}

/** Without a style: `order[id]=7` and `tag=a&tag=b`, or `tag[0]=a&tag[1]=b` in an open contract. */
export function toPairs(fields: WireObject, { styles, endpoint }: EndpointBinding): Pair[] {
  const pairs: Pair[] = [];
  function add(name: string, value: Wire, style: string | undefined): void {
    if (isPlain(value)) pairs.push([name, value]);
    else if (style !== 'indexed' && Array.isArray(value) && value.every(isPlain))
      for (const item of value) pairs.push([style === 'brackets' ? `${name}[]` : name, item]);
    else for (const [key, member] of Object.entries(value as object)) add(`${name}[${key}]`, member, style);
  }
  for (const [name, value] of Object.entries(fields)) {
    const style = own(styles, name) ?? (endpoint.request.additionalProperties ? 'indexed' : '');
    const delimiter = own(delimiters, style);
    if (style === 'json') pairs.push([name, stringify(value), 'json']);
    else if (delimiter && !isPlain(value)) pairs.push(...join(name, value, delimiter));
    else if (style === 'flat' && isWireObject(value))
      for (const [key, member] of Object.entries(value)) add(key, member, style);
    else add(name, value, style);
  }
  return pairs;
}

export const formatPairs = (pairs: Pair[]): string =>
  pairs
    .filter(([, value]) => value !== null && value !== undefined)
    .map(([name, value, form]) => {
      const text = encodePart(String(value));
      return `${encodePart(name)}=${form === 'joined' ? text.replaceAll('%2C', ',') : text}`;
    })
    .join('&');

/** Written by hand, since FormData copies a file three times on its way to bytes. */
export function encodeMultipart(pairs: Pair[]): [type: string, body: Buffer] {
  const boundary = `layar-${randomUUID()}`;
  const pieces = pairs.flatMap(([name, value, form]) => {
    const file = value instanceof Upload ? value : undefined;
    const type = file?.contentType.replace(/[^ -~]/g, '') ?? (form === 'json' ? 'application/json' : '');
    const head =
      `--${boundary}\r\nContent-Disposition: form-data; name="${name.replace(/["\r\n]/g, encodeURIComponent)}"` +
      (file ? `; filename="${file.filename.replace(/[^\w. -]/g, '_') || 'file'}"` : '') +
      (type && `\r\nContent-Type: ${type}`);
    return [
      Buffer.from(`${head}\r\n\r\n`),
      ...(file?.chunks ?? [Buffer.from(String(value))]),
      Buffer.from('\r\n'),
    ];
  });
  return [
    `multipart/form-data; boundary=${boundary}`,
    Buffer.concat([...pieces, Buffer.from(`--${boundary}--\r\n`)]),
  ];
}
