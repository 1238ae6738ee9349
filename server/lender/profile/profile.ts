import { readFile } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { profileSchema, type ProfileFile } from '../../../schemas/files/profile';
import { isObject } from '../../../schemas/values';
import type { Endpoints } from '../../../schemas/endpoints/vocabulary';
import { LayarError } from '../../base/errors';
import { parseJsonFile } from '../../base/json/parse';
import { locate } from '../../base/json/places';
import {
  collectProblems,
  ProblemsError,
  stopsServing,
  type Problem,
  type Report,
} from '../../base/json/problems';
import { validate } from '../../base/json/validate';
import { checkProfile } from './checkProfile';

/** A checked profile, with its variables filled in and its certificate authority read. */
export interface Profile extends ProfileFile {
  ca?: string;
  /** The values that came from the environment. */
  secrets?: string[];
  /** What `layar check` has against it, though it can be used. */
  lints?: Problem[];
}

export const defaultTimeoutMs = 55_000;

function fillVariables(
  value: object,
  environment: NodeJS.ProcessEnv,
  secrets: string[],
  report: Report,
): void {
  for (const [key, member] of Object.entries(value) as [string, unknown][]) {
    if (isObject(member) || Array.isArray(member)) fillVariables(member, environment, secrets, report);
    if (typeof member !== 'string') continue;
    const filled = member.replace(/\$\{(\w+)\}/g, (whole, name: string) => {
      const secret = environment[name];
      if (secret) secrets.push(secret);
      else report(locate(value, key), 'bad-value', `The environment variable ${name} is not set.`);
      return secret || whole;
    });
    Reflect.set(value, key, filled);
  }
}

export async function loadProfile(
  path: string,
  endpoints: Endpoints,
  environment = process.env,
): Promise<Profile> {
  const bytes = await readFile(path).catch((error: NodeJS.ErrnoException) => {
    throw new LayarError('bad-file', `The profile ${path} cannot be read (${error.code}).`);
  });
  const { report, problems } = collectProblems();
  const profile = parseJsonFile(path, bytes, report) as Profile | undefined;
  const secrets: string[] = [];
  if (profile) fillVariables(profile, environment, secrets, report);
  if (profile && problems().length === 0 && validate(profileSchema, profile, report)) {
    checkProfile(profile, endpoints, report);
    if (profile.caFile) {
      profile.ca = await readFile(resolve(dirname(path), profile.caFile), 'utf8').catch(() => '');
      if (!profile.ca.includes('BEGIN CERTIFICATE'))
        report(locate(profile, 'caFile'), 'bad-file', 'This file is missing, or holds no PEM certificate.');
    }
  }
  // A profile's lines may hold secrets, so they are not quoted.
  const unquoted = problems().map((problem) => ({ ...problem, excerpt: '' }));
  if (!profile || unquoted.some(stopsServing)) throw new ProblemsError(unquoted);
  return Object.assign(profile, { secrets, lints: unquoted });
}
