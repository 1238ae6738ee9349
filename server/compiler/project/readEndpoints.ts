import { existsSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import {
  answersBytes,
  hasFile,
  listFields,
  pathParameters,
  type Endpoint,
} from '../../../schemas/endpoints/definition';
import { endpointSchema, type EndpointFile } from '../../../schemas/files/endpoint';
import { own } from '../../../schemas/values';
import type { Endpoints } from '../../../schemas/endpoints/vocabulary';
import { readFolder, type Files } from '../../base/readFolder';
import { parseJsonFile } from '../../base/json/parse';
import { placeInString, locate, locateKey, fileStart } from '../../base/json/places';
import { suggest, type Report } from '../../base/json/problems';
import { validate } from '../../base/json/validate';
import { isFile, readRequest, readResponse } from './readContract';

/** A name is part of an address, `/api/<name>`. */
const isName = (name: string): boolean => /^[A-Za-z0-9][\w-]{0,99}$/.test(name);
/** What a file may not change of a shipped endpoint whose contract is known. */
const fixedKeys = ['kind', 'method', 'path', 'client', 'public', 'movesMoneyFor', 'forwarded'] as const;
const flags = ['public', 'session', 'older', 'repeatable', 'imported', 'serverKeyOnly'] as const;
/** Keys that the endpoint takes as the file gives them. */
const copiedKeys = [
  'description',
  'kind',
  'method',
  'path',
  'basePath',
  'query',
  'styles',
  'unquoted',
  'quoted',
  'movesMoneyFor',
  'success',
  'assumed',
  'forwarded',
] as const;

/** In endpoints/: a line for each file that `layar import` wrote, with its digest and its path. */
export const importRecordName = '.imported';

/** Whether a file may take this name in this way. */
function checkName(name: string, file: EndpointFile, catalogue: Endpoints, report: Report): boolean {
  const shipped = own(catalogue, name);
  const refuse = (key: string, ...problem: [Parameters<Report>[1], string]): false => {
    report(locate(file, key), ...problem);
    return false;
  };
  if (!isName(name))
    return refuse('', 'bad-value', 'An endpoint is named by its file: up to 100 letters, digits, - and _.');
  if (shipped?.forwarded === 'never')
    return refuse('', 'duplicate-name', `"${name}" is never forwarded, and no file can change that.`);
  if (shipped && !file.extend)
    return refuse(
      '',
      'duplicate-name',
      `Layar ships an endpoint "${name}". Say "extend": true to add to it, or rename this file.`,
    );
  if (!shipped && file.extend)
    return refuse(
      'extend',
      'unknown-reference',
      `There is no shipped endpoint "${name}" to extend.${suggest(name, Object.keys(catalogue))}`,
    );

  const missing = shipped ? undefined : (['kind', 'method', 'path'] as const).find((key) => !file[key]);
  if (missing) return refuse('', 'missing-property', `A new endpoint needs "${missing}".`);
  const changed =
    shipped &&
    !shipped.request.additionalProperties &&
    fixedKeys.find((key) => file[key] !== undefined && file[key] !== (shipped[key] ?? false));
  if (changed)
    return refuse(
      changed,
      'bad-value',
      `"${changed}" of a shipped endpoint stays as it is. A profile can give it another path, method or client.`,
    );
  return true;
}

/** What no single key shows to be wrong. */
function checkEndpoint(endpoint: Endpoint, file: EndpointFile, report: Report): void {
  const { kind, method, client, request, body, movesMoneyFor } = endpoint;
  const scalars = Object.entries(request.properties ?? {}).flatMap(([name, field]) =>
    field.items || field.properties || isFile(field) ? [] : [name],
  );
  const noField = (name: string): string =>
    `The request has no plain field "${name}".${suggest(name, scalars)}`;
  const path = file.path ?? '';
  for (const name of pathParameters(path).filter((one) => !scalars.includes(one)))
    report(placeInString(locate(file, 'path'), path.indexOf(`{${name}}`) + 1), 'unknown-name', noField(name));
  if (/[{}]|(^|\/)\.\.?(\/|$)/.test(path.replace(/\{[^{}/]+\}/g, 'x')))
    report(
      locate(file, 'path'),
      'bad-value',
      'A path has { and } only in pairs, around a name, and no . or .. as a step.',
    );
  if (movesMoneyFor && !scalars.includes(movesMoneyFor))
    report(locate(file, 'movesMoneyFor'), 'unknown-name', noField(movesMoneyFor));
  const fields = Object.keys(request.properties ?? {});
  if (body && !fields.includes(body))
    report(
      locate(file, 'body'),
      'unknown-name',
      `The request has no field "${body}".${suggest(body, fields)}`,
    );
  for (const name of Object.keys(file.headers ?? {}).filter((one) => !/^[\w-]+$/.test(one)))
    report(locateKey(file.headers ?? {}, name), 'bad-value', `"${name}" cannot be the name of a header.`);

  const isInQuery = method === 'GET' || !!endpoint.payloadInQuery || body === false;
  const files = Object.entries(request.properties ?? {}).filter(([, field]) => isFile(field));
  const faults: [isWrong: unknown, key: keyof EndpointFile, message: string][] = [
    [kind === 'read' && movesMoneyFor, 'kind', 'What moves money is a write.'],
    [endpoint.repeatable && movesMoneyFor, 'repeatable', 'What moves money is never repeatable.'],
    [
      kind === 'read' && !['GET', 'POST'].includes(method),
      'kind',
      `A ${method} changes something, so it is a write.`,
    ],
    [
      client === 'image' && movesMoneyFor,
      'client',
      'A picture is fetched again and again, so it cannot move money.',
    ],
    [client === 'file' && kind !== 'read', 'kind', 'A download can be asked for again, so it is a read.'],
    [
      files.length > 0 && (client === 'form' || answersBytes(endpoint)),
      'client',
      'A file travels with "client": "multipart", or in base64 with "json".',
    ],
    [
      (client === 'multipart' || files.length > 0) && (isInQuery || kind === 'read'),
      'method',
      'An upload is a write with a body.',
    ],
    [
      files.some(([name]) => endpoint.query?.includes(name) || (body && body !== name)),
      'request',
      'A file cannot go in the query.',
    ],
    [
      body && (isInQuery || client === 'form' || client === 'multipart'),
      'body',
      'Only a JSON client with a body can send one field as that body.',
    ],
    [
      Object.values(request.properties ?? {}).some((field) => !isFile(field) && hasFile(field)),
      'request',
      'A file, or a list of files, stands at the top of the request.',
    ],
    [file.payloadInQuery === false && method === 'GET', 'payloadInQuery', 'A GET has no body.'],
  ];
  for (const [isWrong, key, message] of faults) if (isWrong) report(locate(file, key), 'bad-value', message);
  for (const [name, { default: value, minimum, maximum, enum: options }] of Object.entries(
    file.constraints ?? {},
  )) {
    const { type } = listFields(request).get(name) ?? {};
    const fits =
      ((minimum ?? maximum) === undefined || type === 'integer') &&
      (!options || type === 'string') &&
      (value === undefined || typeof value === (type === 'integer' ? 'number' : type));
    if (type && !fits)
      report(
        locateKey(file.constraints ?? {}, name),
        'wrong-type',
        `This does not fit the type of "${name}".`,
      );
  }
}

function toEndpoint(file: EndpointFile, shipped: Endpoint | undefined, report: Report): Endpoint {
  const { method, path, body, headers } = file;
  const request = readRequest(file, shipped?.request, pathParameters(path ?? ''), report);
  const isOpen = !!shipped?.request.additionalProperties;
  const isUpload = hasFile(request) && (isOpen || !shipped) && !body;
  const endpoint = {
    description: '',
    ...shipped,
    // An open endpoint's path and contract were guesses, until this file gave them.
    ...(isOpen && { assumed: undefined, description: '' }),
    ...(isOpen && path && { forwarded: undefined, older: undefined }),
    ...(isOpen && (file.request ?? file.response) !== undefined && { hasOwnContract: true }),
    ...(body !== undefined && body !== true && { body }),
    ...(headers && {
      headers: Object.fromEntries(
        Object.entries(headers).map(([name, value]) => [name.toLowerCase(), value]),
      ),
    }),
    client: file.client ?? (isUpload ? 'multipart' : (shipped?.client ?? 'json')),
    payloadInQuery:
      (file.payloadInQuery ?? shipped?.payloadInQuery ?? (method === 'DELETE' && !body)) || undefined,
    request,
    response: readResponse(file, shipped?.response, report),
  };
  const given = [...copiedKeys, ...flags].filter((key) => file[key] !== undefined);
  return {
    ...endpoint,
    ...Object.fromEntries(given.map((key) => [key, file[key] === false ? undefined : file[key]])),
  } as Endpoint;
}

/**
 * A file that gives an open endpoint a contract replaces both sides of the assumed one: the side that it leaves out
 * takes any fields.
 */
function withoutAssumedFields(shipped: Endpoint | undefined, file: EndpointFile): Endpoint | undefined {
  const open = { type: 'object', properties: {}, additionalProperties: true } as const;
  const isReplaced = shipped?.request.additionalProperties && (file.request ?? file.response) !== undefined;
  return isReplaced ? { ...shipped, request: open, response: open } : shipped;
}

/** The catalogue with a project's files laid over it. A file with a problem is reported and left out. */
export function readEndpoints(
  files: Files,
  catalogue: Endpoints,
  report: Report,
  importedNames: string[] = [],
): Endpoints {
  const endpoints = { ...catalogue };
  const seen = new Set<string>();
  for (const [path, bytes] of files) {
    if (!path.endsWith('.json')) continue;
    const name = basename(path, '.json');
    if (seen.has(name))
      report(fileStart(path), 'duplicate-name', `Another endpoint's file is named "${name}" too.`);
    seen.add(name);
    if (!(bytes instanceof Uint8Array)) report(fileStart(path), bytes.code, bytes.message);
    const file =
      bytes instanceof Uint8Array
        ? (parseJsonFile(path, bytes, report) as EndpointFile | undefined)
        : undefined;
    if (!file || !validate(endpointSchema, file, report) || !checkName(name, file, catalogue, report))
      continue;
    if (importedNames.includes(name) && !file.extend) file.imported ??= true;
    const endpoint = toEndpoint(file, withoutAssumedFields(own(catalogue, name), file), report);
    checkEndpoint(endpoint, file, report);
    endpoints[name] = endpoint;
  }
  return endpoints;
}

/** As `readEndpoints`, for a project's folder. Files from an earlier import lack `imported`, so its record says. */
export async function readEndpointsFolder(
  folder: string,
  catalogue: Endpoints,
  report: Report,
): Promise<Endpoints> {
  const path = join(folder, importRecordName);
  const record = existsSync(path) ? readFileSync(path, 'utf8') : '';
  const names = record.match(/(?<= endpoints\/)[\w-]+(?=\.json)/g) ?? [];
  return readEndpoints(await readFolder(folder), catalogue, report, names);
}
