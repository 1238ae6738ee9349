import type { FastifyRequest } from 'fastify';
import { asObject } from '../../client/engine/functions';
import { own } from '../../schemas/values';
import { isWireObject, toOurNames, type Wire, type WireObject } from '../profile/fieldMap';
import { normalise } from '../profile/normalise';
import { parseWire } from '../profile/parseWire';
import type { Wiring } from '../profile/wiring';
import { LenderRefusal, type MockCall, type MockFile } from './behaviours/behaviour';

const badRequestCode = '4000';

/** A form or a query, with `order[id]` nested again. */
function parseForm(text: string): WireObject {
  const fields: WireObject = Object.create(null) as WireObject;
  for (const [name, value] of new URLSearchParams(text)) {
    const steps = name.split(/\]?\[|\]$/).filter(Boolean);
    const holder = steps
      .slice(0, -1)
      .reduce(
        (outer, step) =>
          isWireObject(outer[step]) ? outer[step] : (outer[step] = Object.create(null) as WireObject),
        fields,
      );
    holder[steps.at(-1) ?? ''] = value;
  }
  return fields;
}

async function readFields(
  request: FastifyRequest,
  { method, client, endpoint }: Wiring,
): Promise<{ fields: Wire; file?: MockFile | undefined }> {
  if (method === 'GET' || endpoint.payloadInQuery)
    return { fields: parseForm(request.url.split('?')[1] ?? '') };
  const wanted =
    { form: 'application/x-www-form-urlencoded', multipart: 'multipart/form-data' }[client as string] ??
    'application/json';
  const body = typeof request.body === 'string' ? request.body : '';
  if ((body || client === 'multipart') && !request.headers['content-type']?.startsWith(wanted))
    throw new LenderRefusal(badRequestCode, `The body must be ${wanted}.`);
  if (client === 'form') return { fields: parseForm(body) };
  try {
    if (client !== 'multipart') return { fields: parseWire(body || '{}') };
    const part = await request.file();
    return {
      fields: part ? { [part.fieldname]: 'a file' } : {},
      file: part && { contentType: part.mimetype, bytes: await part.toBuffer() },
    };
  } catch (error) {
    throw new LenderRefusal(badRequestCode, `The body cannot be read: ${(error as Error).message}.`);
  }
}

/** Reads a lender-side request, and refuses one that breaks the contract, naming the field. */
export async function readCall(request: FastifyRequest, wiring: Wiring): Promise<MockCall> {
  const schema = wiring.endpoint.request;
  const { fields, file } = await readFields(request, wiring);
  const refuse = (field: string, cause: string): never => {
    throw new LenderRefusal(
      badRequestCode,
      `The field "${own(wiring.requestMap, field) ?? field}" ${cause}.`,
    );
  };

  const { value, mismatches } = normalise(schema, toOurNames(schema, wiring.requestMap, fields), wiring);
  const fault = mismatches.find(({ kind }) => kind !== 'absent');
  if (fault) refuse(fault.path, fault.kind === 'missing' ? 'is required' : `must be ${fault.expected}`);
  const payload = asObject(value);
  for (const [name, { minimum = -Infinity, maximum = Infinity }] of Object.entries(schema.properties ?? {})) {
    const number = payload[name];
    if (typeof number === 'number' && (number < minimum || number > maximum))
      refuse(name, `must be from ${minimum} to ${maximum}`);
  }
  return { payload, file };
}
