import { validateHeaderName, validateHeaderValue } from 'node:http';
import {
  answersBytes,
  hasFile,
  listFields,
  pathParameters,
  type Endpoint,
} from '../../../schemas/endpoints/definition';
import type { ProfileFile } from '../../../schemas/files/profile';
import { launchNames, type LaunchKeys } from '../../../schemas/values/launch';
import { own } from '../../../schemas/values';
import type { Endpoints } from '../../../schemas/endpoints/vocabulary';
import { locate, locateKey } from '../../base/json/places';
import { suggest, type Report } from '../../base/json/problems';
import { bareName } from './fieldMap';

function checkHost(host: { baseUrl?: string; headers?: Record<string, string> }, report: Report): void {
  if (host.baseUrl && (!URL.canParse(host.baseUrl) || new URL(host.baseUrl).username)) {
    report(locate(host, 'baseUrl'), 'bad-value', 'This is not a plain address. Credentials go in "headers".');
  }
  for (const [name, value] of Object.entries(host.headers ?? {})) {
    try {
      validateHeaderName(name);
      validateHeaderValue(name, value);
    } catch {
      report(
        locate(host.headers ?? {}, name),
        'bad-value',
        `The header "${name}" has a character that HTTP does not allow.`,
      );
    }
  }
}

function checkFields(
  settings: NonNullable<ProfileFile['endpoints']>[string],
  endpoint: Endpoint,
  report: Report,
): void {
  const fields = { request: listFields(endpoint.request), response: listFields(endpoint.response) };
  for (const side of ['request', 'response'] as const) {
    const map = settings[side] ?? {};
    for (const name of Object.keys(map).filter((candidate) => !fields[side].has(bareName(candidate)))) {
      report(
        locateKey(map, name),
        'unknown-name',
        `The ${side} has no field "${name}".${suggest(name, fields[side].keys())}`,
      );
    }
  }
  for (const [setting, format] of [
    ['minorUnits', 'money'],
    ['unquoted', 'id'],
  ] as const) {
    const known = [...fields.request, ...fields.response]
      .filter(([, schema]) => schema.format === format)
      .map(([name]) => name);
    const names = settings[setting] ?? [];
    names.forEach((name, index) => {
      if (!known.includes(name))
        report(
          locate(names, index),
          'unknown-name',
          `There is no ${format} field "${name}".${suggest(name, known)}`,
        );
    });
  }
  if (
    settings.client &&
    (endpoint.client === 'multipart' || hasFile(endpoint.request) || answersBytes(endpoint))
  ) {
    report(
      locate(settings, 'client'),
      'bad-value',
      'The client of an upload, a picture or a download cannot be changed.',
    );
  }
}

/** A key of " tk " is never found in an address or a reply. */
function checkSpaces(names: Readonly<Record<string, string>>, report: Report): void {
  for (const [ours, theirs] of Object.entries(names))
    if (theirs !== theirs.trim())
      report(
        locate(names, ours),
        'stray-space',
        `The name for "${ours}" has spaces around it. Take them out.`,
      );
}

/** What the schema can't know: names from the catalogue, and values that HTTP would refuse. */
export function checkProfile(profile: ProfileFile, catalogue: Endpoints, report: Report): void {
  for (const host of [profile, ...Object.values(profile.markets ?? {})]) checkHost(host, report);
  for (const table of [profile.paths ?? {}, profile.endpoints ?? {}]) {
    for (const name of Object.keys(table).filter((candidate) => !own(catalogue, candidate))) {
      report(
        locateKey(table, name),
        'unknown-reference',
        `There is no endpoint "${name}".${suggest(name, Object.keys(catalogue))}`,
      );
    }
  }
  for (const [name, settings] of Object.entries(profile.endpoints ?? {})) {
    const endpoint = own(catalogue, name);
    if (endpoint) checkFields(settings, endpoint, report);
  }
  for (const [name, path] of Object.entries(profile.paths ?? {})) {
    const endpoint = own(catalogue, name);
    const fields = Object.keys(endpoint?.request.properties ?? {});
    // Only where the endpoint has parameters itself: elsewhere braces have always been plain text.
    const stranger =
      pathParameters(endpoint?.path ?? '').length > 0 &&
      pathParameters(path).find((one) => !fields.includes(one));
    if (stranger)
      report(
        locate(profile.paths ?? {}, name),
        'unknown-name',
        `The request has no field "${stranger}".${suggest(stranger, fields)}`,
      );
  }
  const maps = Object.values(profile.endpoints ?? {}).flatMap(({ request, response }) => [request, response]);
  for (const names of [profile.launchKeys, profile.envelope, ...maps])
    if (typeof names === 'object') checkSpaces(names, report);
  const renamed: LaunchKeys = profile.launchKeys ?? {};
  const keys = launchNames.map((name) => renamed[name] ?? name);
  for (const [name, key] of Object.entries(renamed)) {
    if (keys.indexOf(key) !== keys.lastIndexOf(key))
      report(locate(renamed, name), 'duplicate-name', `Two launch parameters have the key "${key}".`);
  }
}
