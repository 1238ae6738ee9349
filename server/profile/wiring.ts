import { parseQuery } from '../../client/format/query';
import type { Endpoint } from '../../schemas/endpoints/definition';
import { launchNames, type Launch, type LaunchKeys } from '../../schemas/launch';
import { own } from '../../schemas/values';
import { remember } from '../remember';
import type { FieldMap } from './fieldMap';
import type { Profile } from './profile';

/** How one endpoint travels to one lender: the catalogue's entry with the profile laid over it. */
export interface Wiring {
  name: string;
  endpoint: Endpoint;
  method: Endpoint['method'];
  client: Endpoint['client'];
  /** From the lender's base address: prefix and hidden path. */
  path: string;
  isForwarded: boolean;
  constants: Readonly<Record<string, string | number | boolean>>;
  requestMap: FieldMap | undefined;
  responseMap: FieldMap | undefined;
  minorUnits: readonly string[];
  unquoted: readonly string[];
}

export function wiringOf(name: string, endpoint: Endpoint, profile: Profile): Wiring {
  const settings = own(profile.endpoints, name) ?? {};
  const hiddenPath = own(profile.paths, name);
  const prefix = endpoint.older ? (profile.prefix ?? '').replace(/\/$/, '') : '';
  return {
    name,
    endpoint,
    method: settings.method ?? endpoint.method,
    client: settings.client ?? endpoint.client,
    path: prefix + (hiddenPath ?? endpoint.path),
    isForwarded: !endpoint.forwarded || (endpoint.forwarded === 'if-mapped' && hiddenPath !== undefined),
    constants: settings.constants ?? {},
    requestMap: settings.request,
    responseMap: settings.response,
    minorUnits: settings.minorUnits ?? [],
    unquoted: settings.unquoted ?? [],
  };
}

export function envelopeNames({ envelope }: Profile): { code: string; message: string; data: string } {
  return { code: 'code', message: 'message', data: 'data', ...envelope };
}

/** Parsed once for each request, however many ask. */
export const queryOf = remember(({ url }: { url: string }): ReadonlyMap<string, string> =>
  parseQuery(url.includes('?') ? url.slice(url.indexOf('?')) : ''),
);

export function readLaunch(query: ReadonlyMap<string, string>, keys: LaunchKeys = {}): Launch {
  const launch: Launch = {};
  for (const name of launchNames) {
    const value = query.get(keys[name] ?? name);
    if (value !== undefined) launch[name] = value;
  }
  return launch;
}
