import { parseQuery } from '../../../client/format/query';
import { pathParameters, type Endpoint, type FieldStyle } from '../../../schemas/endpoints/definition';
import { launchNames, type Launch, type LaunchKeys } from '../../../schemas/values/launch';
import { memoize } from '../../../schemas/values/memoize';
import { own } from '../../../schemas/values';
import type { EnvelopeNames } from './envelope';
import type { FieldMap } from './fieldMap';
import type { Profile } from './profile';

/** How one endpoint travels to one lender: the catalogue's entry with the profile laid over it. */
export interface EndpointBinding {
  name: string;
  endpoint: Endpoint;
  method: Endpoint['method'];
  client: Endpoint['client'];
  /** From the lender's base address: prefix and hidden path. */
  path: string;
  /** Goes before `path` where the base address is only a host. A path from the profile has none. */
  basePath: string;
  /** The fields that the path takes. */
  inPath: string[];
  /** Whether the other fields go in the query, and not in a body. */
  isInQuery: boolean;
  /** The contract's fields that go in the query. */
  inQuery: readonly string[];
  /** By the lender's name of a field. */
  styles: Readonly<Record<string, FieldStyle>>;
  isForwarded: boolean;
  constants: Readonly<Record<string, string | number | boolean>>;
  requestMap: FieldMap | undefined;
  responseMap: FieldMap | undefined;
  minorUnits: readonly string[];
  unquoted: readonly string[];
  quoted: readonly string[];
  tokenHeader: Profile['tokenHeader'];
  /** In lower case. Undefined for a lender that takes none. */
  idempotencyHeader: string | undefined;
  successCodes: string[] | undefined;
  pendingCodes: string[];
  /** Undefined for a lender that has none. */
  envelope: EnvelopeNames | undefined;
}

/** A constant key would make the lender take every write for a repeat of the first, so each write's own replaces it. */
const findKeyHeader = (profile: Profile): string | true =>
  [profile, ...Object.values(profile.markets ?? {})]
    .flatMap(({ headers = {} }) => Object.keys(headers))
    .find((name) => /idempoten/i.test(name)) ?? true;

function bind(name: string, endpoint: Endpoint, profile: Profile): EndpointBinding {
  const settings = own(profile.endpoints, name) ?? {};
  const hiddenPath = own(profile.paths, name);
  const prefix = endpoint.older ? (profile.prefix ?? '').replace(/\/$/, '') : '';
  const method = settings.method ?? endpoint.method;
  const path = prefix + (hiddenPath ?? endpoint.path);
  const fields = Object.keys(endpoint.request.properties ?? {});
  // A profile's path may have braces that name no field.
  const inPath = pathParameters(path).filter((field) => fields.includes(field));
  const isInQuery = method === 'GET' || !!endpoint.payloadInQuery || endpoint.body === false;
  const inQuery = isInQuery || endpoint.body ? fields : (endpoint.query ?? []);
  const keyHeader = settings.idempotencyHeader ?? profile.idempotencyHeader ?? findKeyHeader(profile);
  return {
    name,
    endpoint,
    method,
    client: settings.client ?? endpoint.client,
    path,
    basePath: (hiddenPath === undefined && endpoint.basePath) || '',
    inPath,
    isInQuery,
    inQuery: inQuery.filter((field) => !inPath.includes(field) && field !== endpoint.body),
    styles: Object.fromEntries(
      Object.entries(endpoint.styles ?? {}).map(([field, style]) => [
        own(settings.request, field) ?? field,
        style,
      ]),
    ),
    isForwarded: !endpoint.forwarded || (endpoint.forwarded === 'if-mapped' && hiddenPath !== undefined),
    constants: settings.constants ?? {},
    requestMap: settings.request,
    responseMap: settings.response,
    minorUnits: settings.minorUnits ?? [],
    unquoted: [...(endpoint.unquoted ?? []), ...(settings.unquoted ?? [])],
    quoted: endpoint.quoted ?? [],
    tokenHeader: settings.tokenHeader ?? profile.tokenHeader,
    idempotencyHeader: keyHeader === true ? 'idempotency-key' : (keyHeader || undefined)?.toLowerCase(),
    successCodes: (settings.successCodes ?? profile.successCodes)?.map(String),
    pendingCodes: (settings.pendingCodes ?? profile.pendingCodes ?? []).map(String),
    envelope: envelopeNames(settings.envelope ? settings : profile),
  };
}

const knownBindings = memoize<Profile, WeakMap<Endpoint, EndpointBinding>>(() => new WeakMap());

/** Worked out once for each endpoint and profile. */
export function getBinding(name: string, endpoint: Endpoint, profile: Profile): EndpointBinding {
  const known = knownBindings(profile);
  let binding = known.get(endpoint);
  if (binding?.name !== name) known.set(endpoint, (binding = bind(name, endpoint, profile)));
  return binding;
}

/** The lender's names of the contract's fields that travel in the query. */
export const listQueryKeys = memoize(({ endpoint, inQuery, requestMap }: EndpointBinding): string[] =>
  inQuery.flatMap((name) =>
    own(endpoint.styles, name) === 'flat'
      ? Object.keys(own(endpoint.request.properties, name)?.properties ?? {})
      : [own(requestMap, name) ?? name],
  ),
);

export function envelopeNames({ envelope }: Pick<Profile, 'envelope'>): EnvelopeNames | undefined {
  return typeof envelope === 'string'
    ? undefined
    : { code: 'code', message: 'message', data: 'data', ...envelope };
}

/** Parsed once for each request, however many ask. */
export const readQuery = memoize(({ url }: { url: string }): ReadonlyMap<string, string> =>
  parseQuery(url.includes('?') ? url.slice(url.indexOf('?')) : ''),
);

/** What apps send when they have no user or device id. Such borrowers must not count as one. */
const noIdentity = /^(|null|nil|none|undefined|\(null\)|<null>|unknown|nan|[0:-]+|-1)$/i;

export function readLaunch(query: ReadonlyMap<string, string>, keys: LaunchKeys = {}): Launch {
  const launch: Launch = {};
  for (const name of launchNames) {
    const value = query.get(keys[name] ?? name);
    const isIdentity = name === 'userId' || name === 'deviceId';
    if (value !== undefined && !(isIdentity && noIdentity.test(value.trim()))) launch[name] = value;
  }
  return launch;
}
