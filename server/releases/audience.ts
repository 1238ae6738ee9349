// Who sees a staged release.
import { hash } from 'node:crypto';
import { compare } from 'compare-versions';
import { isDate } from '../../client/format/dates';
import { describeAudience } from '../../schemas/messages/audienceWords';
import type { Audience, Zone } from '../../schemas/messages/editor';
import type { Launch } from '../../schemas/values/launch';
import { LayarError } from '../base/errors';
import type { Bucket } from '../base/storage/bucket';
import type { Release } from '../compiler/release';
import { gradual } from './counts/guards';
import { currentFiles, type Staged } from './history';
import type { Store } from './store';

/** `2.10` is above `2.9`, and `v4-beta` counts as `4`. An app that names no version is below all. */
function isAtLeast(version = '', least: string): boolean {
  const [given, wanted] = [version, least].map((text) => /^\s*v?(\d+(\.\d+){0,3})/i.exec(text)?.[1]);
  return !!given && !!wanted && compare(given, wanted, '>=');
}

export const isLimited = ({ percent, minVersion }: Audience): boolean =>
  (percent ?? 100) < 100 || !!minVersion;
export const hasBegun = ({ at }: Audience): boolean => !at || Date.parse(at) <= Date.now();

/**
 * Each borrower has a fixed place from 0 to 100, so that widening only adds people. The salt belongs to the staged
 * release, so that it is not always the same borrowers who go first.
 */
export function includes(
  audience: Audience,
  salt: string,
  { userId, deviceId, token, version }: Launch,
): boolean {
  const { percent = 100, minVersion } = audience;
  if (!hasBegun(audience) || (minVersion && !isAtLeast(version, minVersion))) return false;
  const borrower = userId || deviceId || token;
  if (percent >= 100 || !borrower) return percent >= 100;
  return (hash('sha256', `${salt}:${borrower}`, 'buffer').readUInt32BE() / 2 ** 32) * 100 < percent;
}

/** Throws for what makes no sense. A time without an offset would mean another moment on each machine. */
export function checkAudience({ percent, minVersion, at }: Audience): void {
  if (percent !== undefined && !(Number.isInteger(percent) && percent >= 1 && percent <= 100))
    throw new LayarError('bad-option', 'A percentage is a whole number from 1 to 100.');
  if (minVersion !== undefined && !/^\d+(\.\d+){0,3}$/.test(minVersion))
    throw new LayarError('bad-option', `"${minVersion}" is not an app version such as 3.2.0.`);
  if (at === undefined) return;
  if (
    !/^\d{4}-\d\d-\d\d[T ]\d\d:\d\d[\d:.]*(Z|[+-]\d\d:?\d\d)$/.test(at) ||
    !isDate(at) ||
    Number.isNaN(Date.parse(at))
  )
    throw new LayarError(
      'bad-option',
      `"${at}" is not a time with its offset, such as 2027-03-01T09:00+05:30.`,
    );
  if (hasBegun({ at })) throw new LayarError('bad-option', `${at} is past already.`);
}

/** Checks what was chosen. Undefined means everyone, now. */
export function toStagedAudience(chosen: Audience): Audience | undefined {
  const audience = chosen.gradual ? { ...chosen, percent: chosen.percent ?? gradual.percents[0] } : chosen;
  checkAudience(audience);
  return isLimited(audience) || audience.at ? audience : undefined;
}

/** The clock of each market that has one. */
export function listZones({ markets, notFound }: Release): Zone[] {
  return markets.flatMap(({ id, name: marketName, screens, language }) => {
    const { timeZone, timeZoneName } = screens.get(language)?.get(notFound)?.locale ?? {};
    if (!timeZone) return [];
    const parts = new Intl.DateTimeFormat('en-IN', { timeZone, timeZoneName: 'short' }).formatToParts();
    const name = timeZoneName ?? parts.find(({ type }) => type === 'timeZoneName')?.value ?? timeZone;
    return [{ market: id, marketName, timeZone, name }];
  });
}

/** The markets' clocks, if this audience has a time to tell. */
export async function findZones({ compiler }: Store, bucket: Bucket, { at }: Audience): Promise<Zone[]> {
  return at ? compiler.compileRelease(await currentFiles(bucket)).then(listZones, () => []) : [];
}

export const describeStaged = async (
  store: Store,
  bucket: Bucket,
  { note, author, audience }: Staged,
): Promise<string> =>
  `"${note}" by ${author} is staged for ${describeAudience(audience, await findZones(store, bucket, audience))}.`;
