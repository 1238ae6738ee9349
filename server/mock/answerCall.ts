import { LosslessNumber, stringify } from 'lossless-json';
import { isObject, own, type Json, type ValueSchema } from '../../schemas/values';
import { wrap, type EnvelopeNames } from '../lender/profile/envelope';
import { toTheirNames, type Wire } from '../lender/profile/fieldMap';
import { denormalise } from '../lender/profile/normalise';
import { fillIn, LenderRefusal, Picture, type MockCall, type World } from './behaviours/behaviour';
import { dataFor, findEntry } from './fixtures/overlay';
import { entryFor, type Lender } from './lender';
import type { Route } from './routeTable';
import { usualAnswer } from './usualAnswer';

export interface Answer {
  status: number;
  code: string;
  contentType: string;
  body: string | Uint8Array;
}

function inJson(status: number, code: string | number | boolean, body: Wire): Answer & { body: string } {
  return {
    status,
    code: String(code),
    contentType: 'application/json; charset=utf-8',
    body: stringify(body) ?? '',
  };
}

/** A lender without an envelope refuses by its HTTP status. */
export function refusal(
  names: EnvelopeNames | undefined,
  code: string | number,
  message: string,
  status = 200,
): Answer {
  if (!names) return inJson(status < 300 ? 422 : status, code, { code, message });
  return inJson(status, code, wrap(names, { code, message, data: null }));
}

/** The same data in the forms that careless lenders send. */
function makeSloppy(schema: ValueSchema, value: Json): Wire {
  if (schema.additionalProperties) return value;
  if (Array.isArray(value))
    return value.length > 0 ? value.map((item) => makeSloppy(schema.items ?? {}, item)) : '';
  if (isObject(value)) {
    const members = Object.entries(value).filter(([, member]) => member !== '');
    return members.length > 0
      ? Object.fromEntries(
          members.map(([name, member]) => [name, makeSloppy(own(schema.properties, name) ?? {}, member)]),
        )
      : [];
  }
  if (typeof value === 'number') return String(value);
  if (typeof value !== 'string') return value ?? '';
  if (schema.format === 'id' && /^[1-9]\d*$/.test(value)) return new LosslessNumber(value);
  if (schema.format !== 'money') return value;
  const [whole = '', fraction] = value.split('.');
  return fraction
    ? `${Number(whole).toLocaleString('en-IN')}.${fraction}`
    : `Rp ${Number(whole).toLocaleString('id-ID')}`;
}

/** A one-page PDF that names its endpoint, for the mock's downloads. */
function samplePdf(endpoint: string): { contentType: string; bytes: Uint8Array } {
  const page = `BT /F1 16 Tf 72 760 Td (A sample file from the mock lender: ${endpoint}) Tj ET`;
  const objects = [
    '<< /Type /Catalog /Pages 2 0 R >>',
    '<< /Type /Pages /Kids [3 0 R] /Count 1 >>',
    '<< /Type /Page /Parent 2 0 R /MediaBox [0 0 595 842] /Contents 4 0 R /Resources << /Font << /F1 5 0 R >> >> >>',
    `<< /Length ${page.length} >>\nstream\n${page}\nendstream`,
    '<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>',
  ];
  let text = '%PDF-1.4\n';
  let table = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
  for (const [index, object] of objects.entries()) {
    table += `${String(text.length).padStart(10, '0')} 00000 n \n`;
    text += `${index + 1} 0 obj\n${object}\nendobj\n`;
  }
  const trailer = `trailer\n<< /Size ${objects.length + 1} /Root 1 0 R >>\nstartxref\n${text.length}\n%%EOF\n`;
  return { contentType: 'application/pdf', bytes: Buffer.from(text + table + trailer) };
}

/** Acts on a call, and words the answer as the profile's lender would. */
export function answerCall(
  call: MockCall,
  world: World,
  { binding, dialect }: Route,
  lender: Lender,
): Answer {
  const market = { id: world.marketId, like: world.market.like };
  const { name, endpoint } = binding;
  const scripted = entryFor(world.scenario?.replies, name) ?? {};
  const message =
    (typeof scripted.message === 'object' ? findEntry(scripted.message, market) : scripted.message) ?? '';
  if (scripted.code !== undefined) return refusal(binding.envelope, scripted.code, message, scripted.status);
  if (endpoint.client === 'file') {
    const { contentType, bytes } = samplePdf(name);
    return { status: 200, code: 'file', contentType, body: bytes };
  }

  let usual: Json | Picture;
  try {
    usual = usualAnswer(call, world, binding, lender);
  } catch (error) {
    if (error instanceof LenderRefusal) return refusal(binding.envelope, error.code, error.message);
    throw error;
  }
  if (usual instanceof Picture)
    return { status: 200, code: 'picture', contentType: usual.file.contentType, body: usual.file.bytes };

  const data = scripted.data ? dataFor(fillIn(scripted.data, world.now), market, usual) : usual;
  const isSloppy = world.scenario?.sloppy && binding.minorUnits.length === 0;
  const ours = isSloppy ? makeSloppy(endpoint.response, data) : denormalise(endpoint.response, data, binding);
  const [ownCode] = own(dialect.endpoints, name)?.successCodes ?? dialect.successCodes ?? [];
  const code = ownCode ?? (isSloppy ? 0 : (endpoint.success ?? '00'));
  const theirs = toTheirNames(endpoint.response, binding.responseMap, ours);
  const said = message || (world.market.words[`${name}:done`] ?? 'success');
  const names = binding.envelope;
  const body = names ? wrap(names, { code, message: said, data: theirs }) : theirs;
  const answer = inJson(scripted.status ?? 200, code, body);
  return isSloppy ? { ...answer, contentType: 'text/html', body: `\ufeff${answer.body}` } : answer;
}
