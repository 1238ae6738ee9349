import { randomUUID } from 'node:crypto';
import { stringify } from 'lossless-json';
import { formatQuery, keyedLaunch } from '../../client/format/query';
import {
  commonLaunchNames,
  headerLaunchNames,
  sessionLaunchNames,
  type Launch,
  type LaunchName,
} from '../../schemas/launch';
import { isWireObject, toTheirNames, type Wire, type WireObject } from '../profile/fieldMap';
import { denormalise } from '../profile/normalise';
import type { Profile } from '../profile/profile';
import type { Wiring } from '../profile/wiring';
import { remember } from '../remember';
import { Refusal } from './outcome';
import { Upload } from './readPayload';

export interface Call {
  wiring: Wiring;
  market: string;
  launch: Launch;
  payload: WireObject;
  /** The lender's own cookies, as a Cookie header. */
  cookie?: string | undefined;
}

export interface LenderRequest {
  method: 'GET' | 'POST';
  origin: string;
  path: string;
  query: string;
  headers: Record<string, string>;
  body?: string | Buffer;
}

/** Nested values as forms spell them: `order[id]`. */
function flatten(value: Wire, name = '', flat: WireObject = {}): WireObject {
  if (value instanceof Upload || (!isWireObject(value) && !Array.isArray(value))) flat[name] = value;
  else
    for (const [key, member] of Object.entries(value)) flatten(member, name ? `${name}[${key}]` : key, flat);
  return flat;
}

function encodeMultipart(fields: WireObject): [type: string, body: Buffer] {
  const boundary = `layar-${randomUUID()}`;
  const quoted = (text: string): string => `"${text.replace(/[^\w. [\]-]/g, '_')}"`;
  const parts = Object.entries(fields).flatMap(([name, value]) => {
    const start = `--${boundary}\r\nContent-Disposition: form-data; name=${quoted(name)}`;
    if (!(value instanceof Upload)) return [`${start}\r\n\r\n${String(value)}\r\n`];
    const type = /^[\w.+-]+\/[\w.+-]+$/.test(value.contentType)
      ? value.contentType
      : 'application/octet-stream';
    return [
      `${start}; filename=${quoted(value.filename)}\r\nContent-Type: ${type}\r\n\r\n`,
      value.bytes,
      '\r\n',
    ];
  });
  return [
    `multipart/form-data; boundary=${boundary}`,
    Buffer.concat([...parts, `--${boundary}--\r\n`].map((part) => Buffer.from(part))),
  ];
}

function encodeBody(client: Wiring['client'], fields: WireObject): [type: string, body: string | Buffer] {
  if (client === 'multipart') return encodeMultipart(flatten(fields));
  if (client === 'form') return ['application/x-www-form-urlencoded', formatQuery(flatten(fields))];
  return ['application/json', stringify(fields) ?? '{}'];
}

function headersOf({ wiring: { client }, launch, cookie }: Call): Record<string, string> {
  const headers: Record<string, string> = {
    accept: client === 'image' ? 'image/*' : 'application/json',
    // Many firewalls refuse a request without one.
    'user-agent': 'Layar',
    'x-requested-with': 'XMLHttpRequest',
  };
  for (const name of headerLaunchNames[client === 'form' || client === 'multipart' ? 'form' : 'json']) {
    const value = (headers[name] = launch[name] ?? '');
    if (/[^\x20-\x7e]/.test(value))
      throw new Refusal(
        'layar.bad-request',
        `The parameter "${name}" becomes a header, so it must be printable ASCII.`,
      );
  }
  if (cookie) headers.cookie = cookie;
  return headers;
}

interface Destination {
  origin: string;
  basePath: string;
  headers: Record<string, string>;
}

/** Where a profile sends each market's calls. The empty name is for a market that it doesn't list. */
const destinationsOf = remember((profile: Profile): Map<string, Destination> => {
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

/** Our call as the lender's wire. The one place where its address is built. */
export function encodeRequest(call: Call, profile: Profile): LenderRequest {
  const { wiring, launch } = call;
  const { endpoint, method, client } = wiring;
  const destinations = destinationsOf(profile);
  const destination = (destinations.get(call.market) ?? destinations.get('')) as Destination;

  const ours = denormalise(endpoint.request, call.payload, wiring);
  const fields = {
    ...(toTheirNames(endpoint.request, wiring.requestMap, ours) as WireObject),
    ...wiring.constants,
  };
  const isInQuery = method === 'GET' || endpoint.payloadInQuery;
  const launchFields = keyedLaunch(
    launch,
    profile.launchKeys ?? {},
    endpoint.session ? loanLaunch : plainLaunch,
  );
  const request: LenderRequest = {
    method,
    origin: destination.origin,
    path: destination.basePath + wiring.path,
    query: formatQuery(isInQuery ? Object.assign(flatten(fields), launchFields) : launchFields),
    headers: Object.assign(headersOf(call), destination.headers),
  };
  if (method === 'POST')
    [request.headers['content-type'], request.body] = encodeBody(client, isInQuery ? {} : fields);
  return request;
}
