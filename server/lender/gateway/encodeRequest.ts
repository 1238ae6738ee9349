import { stringify } from 'lossless-json';
import { encodePart, keyedLaunch } from '../../../client/format/query';
import {
  commonLaunchNames,
  headerLaunchNames,
  sessionLaunchNames,
  type Launch,
  type LaunchName,
} from '../../../schemas/values/launch';
import { memoize } from '../../../schemas/values/memoize';
import { asText, mapValues, own, type Json } from '../../../schemas/values';
import { listQueryKeys, type EndpointBinding } from '../profile/binding';
import { toTheirNames, type Wire, type WireObject } from '../profile/fieldMap';
import { denormalise } from '../profile/normalise';
import type { Profile } from '../profile/profile';
import { Refusal } from './outcome';
import { encodeMultipart, formatPairs, toPairs } from './pairs';
import { Upload } from './readPayload';

export interface Call {
  binding: EndpointBinding;
  market: string;
  launch: Launch;
  payload: WireObject;
  /** The lender's own cookies, as a Cookie header. */
  cookie?: string | undefined;
  /** A write's key, by which the lender can tell a repeat. */
  idempotencyKey?: string | undefined;
  traceparent?: string | undefined;
}

export interface LenderRequest {
  method: EndpointBinding['method'];
  origin: string;
  path: string;
  query: string;
  headers: Record<string, string>;
  body?: string | Buffer;
}

/** A value stays one step of the path, even for a server that decodes it first. */
function fillPath({ path, inPath }: EndpointBinding, payload: WireObject): string {
  return inPath.reduce((filled, name) => {
    const value = asText(payload[name] as Json);
    if (!value || /(^|[/\\])\.\.?($|[/\\;])/.test(value))
      throw new Refusal(
        'layar.bad-request',
        `The field "${name}" goes in the path, so it cannot be empty, or have . or .. as a step.`,
      );
    return filled.replaceAll(`{${name}}`, () => encodePart(value));
  }, path);
}

function asHeader(name: LaunchName, launch: Launch): string {
  const value = launch[name] ?? '';
  if (/[^\x20-\x7e]/.test(value))
    throw new Refusal(
      'layar.bad-request',
      `The parameter "${name}" becomes a header, so it must be printable ASCII.`,
    );
  return value;
}

function tokenHeaders({ binding: { tokenHeader }, launch }: Call): Record<string, string> {
  if (!tokenHeader || !launch.token) return {};
  return { [tokenHeader.name.toLowerCase()]: (tokenHeader.prefix ?? '') + asHeader('token', launch) };
}

function usualHeaders({
  binding: { client, endpoint },
  launch,
  cookie,
  traceparent,
}: Call): Record<string, string> {
  const headers: Record<string, string> = {
    accept: client === 'image' ? 'image/*' : client === 'file' ? '*/*' : 'application/json',
    // Many firewalls refuse a request without one.
    'user-agent': 'Layar',
    'x-requested-with': 'XMLHttpRequest',
  };
  for (const name of headerLaunchNames[client === 'form' || client === 'multipart' ? 'form' : 'json']) {
    headers[name] = asHeader(name, launch);
  }
  if (launch.lang && /^[A-Za-z0-9-]{1,35}$/.test(launch.lang)) headers['accept-language'] = launch.lang;
  if (cookie) headers.cookie = cookie;
  if (traceparent) headers.traceparent = traceparent;
  return Object.assign(headers, endpoint.headers);
}

interface Destination {
  origin: string;
  basePath: string;
  headers: Record<string, string>;
}

/** Where a profile sends each market's calls. The empty name is for a market that it doesn't list. */
const listDestinations = memoize((profile: Profile): Map<string, Destination> => {
  const markets: NonNullable<Profile['markets']> = { '': {}, ...profile.markets };
  return new Map(
    Object.entries(markets).map(([name, market]) => {
      const { origin, pathname } = new URL(market.baseUrl ?? profile.baseUrl);
      const headers = Object.entries({ ...profile.headers, ...market.headers }).map(
        ([header, value]): [string, string] => [header.toLowerCase(), value],
      );
      return [name, { origin, basePath: pathname.replace(/\/$/, ''), headers: Object.fromEntries(headers) }];
    }),
  );
});

const plainLaunch: LaunchName[] = [...commonLaunchNames, 'scenario'];
const loanLaunch: LaunchName[] = [...commonLaunchNames, ...sessionLaunchNames, 'scenario'];

/** The fields that the path does not take, in the lender's names and forms, by where they travel. */
function placeFields({ binding, payload }: Call): { inQuery: WireObject; inBody: WireObject } {
  const {
    endpoint: { request, body },
    inQuery: query,
    constants,
  } = binding;
  function theirs(isWanted: (name: string) => boolean): WireObject {
    const ours: WireObject = {};
    for (const name of Object.keys(payload))
      if (name !== '__proto__' && !binding.inPath.includes(name) && isWanted(name))
        ours[name] = denormalise(own(request.properties, name) ?? {}, payload[name], binding, name);
    return toTheirNames(request, binding.requestMap, ours) as WireObject;
  }
  if (binding.isInQuery || body)
    return {
      inQuery: { ...theirs((name) => name !== body), ...constants },
      inBody: body ? theirs((name) => name === body) : {},
    };
  return {
    inQuery: query.length > 0 ? theirs((name) => query.includes(name)) : {},
    inBody: { ...theirs((name) => !query.includes(name)), ...constants },
  };
}

/** Where a contract has a query field such as `type`, the launch parameter of that name would be taken for it. */
function withLaunch(
  fields: WireObject,
  launch: Record<string, string>,
  binding: EndpointBinding,
  profile: Profile,
): WireObject {
  const tokenKey = profile.launchKeys?.token ?? 'token';
  const declared = listQueryKeys(binding);
  if (!binding.tokenHeader && declared.includes(tokenKey) && fields[tokenKey] !== undefined)
    throw new Refusal(
      'layar.bad-request',
      `"${tokenKey}" in the query is the borrower's token. Rename the field in the profile.`,
    );
  for (const key of Object.keys(launch))
    if (key === tokenKey || !declared.includes(key)) fields[key] = launch[key];
  return fields;
}

const inBase64 = (value: Wire): Wire =>
  value instanceof Upload
    ? Buffer.concat(value.chunks).toString('base64')
    : Array.isArray(value)
      ? value.map(inBase64)
      : value;

/** Undefined for a request without a body. */
function encodeBody(
  fields: WireObject,
  binding: EndpointBinding,
): [type: string, body: string | Buffer] | undefined {
  const { method, client, isInQuery, endpoint } = binding;
  if (method === 'GET' || (method === 'DELETE' && isInQuery) || endpoint.body === false) return undefined;
  if (client === 'multipart') return encodeMultipart(toPairs(fields, binding));
  if (client === 'form') return ['application/x-www-form-urlencoded', formatPairs(toPairs(fields, binding))];
  const type = endpoint.headers?.['content-type'];
  const [whole] = endpoint.body ? Object.values(fields) : [mapValues(fields, inBase64)];
  if (whole instanceof Upload) return [type ?? whole.contentType, Buffer.concat(whole.chunks)];
  return whole === undefined ? undefined : [type ?? 'application/json', stringify(inBase64(whole)) ?? ''];
}

/** Builds the HTTP request for a call: address, headers and body. */
export function encodeRequest(call: Call, profile: Profile): LenderRequest {
  const { binding, launch } = call;
  const { endpoint, method } = binding;
  const destinations = listDestinations(profile);
  const destination = (destinations.get(call.market) ?? destinations.get('')) as Destination;

  const { inQuery, inBody } = placeFields(call);
  const { token: _token, ...withoutToken } = launch;
  const launchFields = keyedLaunch(
    binding.tokenHeader ? withoutToken : launch,
    profile.launchKeys ?? {},
    endpoint.session ? loanLaunch : plainLaunch,
  );
  const request: LenderRequest = {
    method,
    origin: destination.origin,
    path: (destination.basePath || binding.basePath) + fillPath(binding, call.payload),
    query: formatPairs(toPairs(withLaunch(inQuery, launchFields, binding, profile), binding)),
    headers: Object.assign(usualHeaders(call), destination.headers, tokenHeaders(call)),
  };
  if (call.idempotencyKey && binding.idempotencyHeader)
    request.headers[binding.idempotencyHeader] = call.idempotencyKey;
  const body = encodeBody(inBody, binding);
  if (body) [request.headers['content-type'], request.body] = body;
  else delete request.headers['content-type'];
  return request;
}
