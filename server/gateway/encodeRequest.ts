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
import { own } from '../../schemas/values';
import { isWireObject, toTheirNames, type Wire, type WireObject } from '../profile/fieldMap';
import { denormalise } from '../profile/normalise';
import type { Profile } from '../profile/profile';
import type { Wiring } from '../profile/wiring';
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
function flatten(value: Wire, name = ''): [string, Wire][] {
  if (value instanceof Upload || (!isWireObject(value) && !Array.isArray(value))) return [[name, value]];
  return Object.entries(value).flatMap(([key, member]) => flatten(member, name ? `${name}[${key}]` : key));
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

function copiedHeaders({ wiring, launch }: Call): Record<string, string> {
  const names =
    headerLaunchNames[wiring.client === 'form' || wiring.client === 'multipart' ? 'form' : 'json'];
  const entries = names.map((name): [string, string] => [name, launch[name] ?? '']);
  const [unfit] = entries.find(([, value]) => /[^\x20-\x7e]/.test(value)) ?? [];
  if (unfit)
    throw new Refusal(
      'layar.bad-request',
      `The parameter "${unfit}" becomes a header, so it must be printable ASCII.`,
    );
  return Object.fromEntries(entries);
}

/** Our call as the lender's wire. The one place where its address is built. */
export function encodeRequest(call: Call, profile: Profile): LenderRequest {
  const { wiring, launch } = call;
  const { endpoint, method, client } = wiring;
  const market = own(profile.markets, call.market);
  const base = new URL(market?.baseUrl ?? profile.baseUrl);

  const ours = denormalise(endpoint.request, call.payload, wiring);
  const fields = {
    ...(toTheirNames(endpoint.request, wiring.requestMap, ours) as WireObject),
    ...wiring.constants,
  };
  const flatFields = Object.fromEntries(flatten(fields));
  const isInQuery = method === 'GET' || endpoint.payloadInQuery;

  const sent: LaunchName[] = [
    ...commonLaunchNames,
    ...(endpoint.session ? sessionLaunchNames : []),
    'scenario',
  ];
  const launchFields = keyedLaunch(
    Object.fromEntries(sent.map((name) => [name, launch[name]])),
    profile.launchKeys ?? {},
  );
  const injected = Object.entries({ ...profile.headers, ...market?.headers }).map(
    ([name, value]): [string, string] => [name.toLowerCase(), value],
  );
  const request: LenderRequest = {
    method,
    origin: base.origin,
    path: base.pathname.replace(/\/$/, '') + wiring.path,
    query: formatQuery({ ...(isInQuery && flatFields), ...launchFields }),
    headers: {
      accept: client === 'image' ? 'image/*' : 'application/json',
      'x-requested-with': 'XMLHttpRequest',
      ...copiedHeaders(call),
      ...(call.cookie && { cookie: call.cookie }),
      ...Object.fromEntries(injected),
    },
  };
  if (method === 'GET') return request;

  let [type, body]: [string, string | Buffer] = [
    'application/x-www-form-urlencoded',
    isInQuery ? '' : formatQuery(flatFields),
  ];
  if (client === 'multipart') [type, body] = encodeMultipart(flatFields);
  else if (client !== 'form') [type, body] = ['application/json', stringify(isInQuery ? {} : fields) ?? '{}'];
  return { ...request, headers: { ...request.headers, 'content-type': type }, body };
}
