// What an operation answers when it works.
import { isSuccess } from '../../../schemas/values/envelope';
import { asList, asObject, asText, type Json, type JsonObject } from '../../../schemas/values';
import type { Operation } from './listOperations';
import { resolve, Unsupported } from './references';
import { findJsonType } from './request';
import { emptyObject, filesToText, isFileShape, readShape, type Shape } from './shapes';

export interface Reply {
  shape: Shape;
  example?: Json | undefined;
  /** Set for a reply that is bytes. */
  client?: 'image' | 'file';
  /** Set where the lender does not offer application/json. */
  accept?: string | undefined;
  /** The profile's `envelope` and `successCodes`, where the reply shows them. */
  settings: JsonObject;
}

/** The gateway unwraps a lender's envelope, so only its `data` is the contract. */
function unwrap(shape: Shape, given: Json | undefined): Reply {
  const fields = shape.kind === 'object' ? shape.fields : new Map<string, Shape>();
  const names = [...fields.keys()];
  const example = asObject(given ?? shape.example);
  const isWrapped =
    fields.has('code') && (fields.has('data') || names.every((name) => /^(code|message|msg)$/.test(name)));
  // A code beside the data may tell of a failure under HTTP 200.
  const code = isWrapped
    ? 'code'
    : names.find((name) => /^(status_?code|response_?code|success)$/i.test(name));
  if (!code) return { shape, example: given, settings: { envelope: 'none' } };

  const message = names.find((name) => /^((status|response)_?)?(message|msg)$/i.test(name)) ?? 'message';
  const field = fields.get(code);
  const sample =
    field?.kind === 'scalar' && field.word === 'boolean' ? true : (example[code] ?? field?.example);
  const isUsual = isWrapped && message === 'message';
  const settings = {
    envelope: isUsual ? {} : { code, message, data: isWrapped ? 'data' : '.' },
    ...(asText(sample) && !isSuccess(asText(sample)) && { successCodes: [sample ?? ''] }),
  };
  if (!isWrapped) return { shape, example: given, settings };
  return { shape: fields.get('data') ?? emptyObject(), example: example.data, settings };
}

function readBytes({ method, notes }: Operation, types: string[]): Reply {
  const nothing = { shape: emptyObject(), settings: {} };
  const isText = types.every((type) => /^text\/plain|^(application|text)\/(xml|jose|jwt)/.test(type));
  if (method === 'GET' && isText)
    throw new Unsupported(`it answers ${types.join(' or ')}, and not JSON or a file`);
  if (method === 'GET')
    return { ...nothing, client: types.every((type) => type.startsWith('image/')) ? 'image' : 'file' };
  notes.push(
    isText
      ? `it answers ${types.join(' or ')}, which no screen gets`
      : 'it answers a file, which a write does not hand on: if it changes nothing, say "kind": "read" and "client": "file"',
  );
  return { ...nothing, accept: '*/*' };
}

export function readReply(operation: Operation): Reply {
  const { document, definition, notes } = operation;
  const responses = asObject(definition.responses);
  const successes = Object.keys(responses).filter((code) => code.startsWith('2'));
  if (successes.length === 0 && !responses.default) notes.push('it describes no successful reply');
  const content = (successes.length > 0 ? successes : ['default'])
    .map((status) => asObject(resolve(document, responses[status]).content))
    .find((one) => Object.keys(one).length > 0);
  if (!content) return { shape: emptyObject(), settings: {} };

  const types = Object.keys(content);
  const type = findJsonType(types);
  if (!type) return readBytes(operation, types);
  const media = asObject(content[type]);
  const shape = readShape(operation, media.schema, '', 'response') ?? emptyObject();
  if (shape.kind === 'scalar' && isFileShape(shape)) return readBytes(operation, types);
  filesToText(shape);
  const [first] = Object.values(asObject(media.examples));
  const example = media.example ?? (first && resolve(document, first).value) ?? asList(media.examples)[0];
  return { ...unwrap(shape, example), accept: /^application\/json\b|\*/i.test(type) ? undefined : type };
}
