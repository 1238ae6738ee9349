// Releases on a bucket. A file is kept once, under its digest, however many releases have it.
import { dayMs } from '../../client/format/zones';
import type { AuditFact } from '../../schemas/messages/audit';
import type { Audience, RolloutStep } from '../../schemas/messages/editor';
import { hasCode } from '../base/errors';
import { contentId } from '../base/readFolder';
import { sha256, type Snapshot } from '../base/snapshot';
import { damaged, readJson, writeJson, type Bucket } from '../base/storage/bucket';
import { auditIn } from './audit';

/** Path → digest. */
export type Manifest = Record<string, string>;

export interface Signature {
  author: string;
  approvedBy?: string | undefined;
  note: string;
  /** Who staged, widened and completed it. */
  steps?: RolloutStep[] | undefined;
}

export interface ReleaseRecord extends Signature {
  /** Counts up from 1. */
  number: number;
  /** The compiled release's id: a hash of the content. */
  id: string;
  time: string;
  files: Manifest;
}

/** The one release that only some borrowers see. It joins the history when it is completed. */
export interface Staged extends Signature {
  /** Of its compiled release. */
  id: string;
  /** Fixes who is in its audience, through every change to it. */
  salt: string;
  audience: Audience;
  /** The live release that it differs from. */
  base: Manifest;
  files: Manifest;
  /** It came from its author's draft, and goes back there if it is stopped. */
  isFromDraft: boolean;
  /** The record of the push that staged it, which counts once it is completed. */
  push?: object | undefined;
}

/** A staged release that never joined the history. */
export type Stop = Pick<Signature, 'author' | 'note'> & { steps: RolloutStep[] };

/** JSON values by key; null removes one. */
export type Writes = Record<string, unknown>;

export const stagedKey = 'staging/release';
export const readStaged = (bucket: Bucket): Promise<Staged | undefined> =>
  readJson<Staged>(bucket, stagedKey);

/** Those that were stopped while this release was live. */
export const readStops = async (bucket: Bucket, number: number): Promise<Stop[]> =>
  (await readJson<{ stops: Stop[] }>(bucket, `stops/${number}`))?.stops ?? [];

export async function putStagedFiles(
  bucket: Bucket,
  live: Snapshot,
  files: Snapshot,
): Promise<Pick<Staged, 'id' | 'base' | 'files'>> {
  return { id: contentId(files), base: await putFiles(bucket, live), files: await putFiles(bucket, files) };
}

/** A release is dropped only when it is past both limits. */
const retention = { releases: 500, days: 365 };

export async function putFiles(bucket: Bucket, files: Snapshot): Promise<Manifest> {
  const kept = new Set(await bucket.list('files'));
  const entries = [...files].map(([path, bytes]) => [path, sha256(bytes), bytes] as const);
  for (const [, digest, bytes] of entries)
    if (!kept.has(digest)) await bucket.write(`files/${digest}`, bytes);
  return Object.fromEntries(entries.map(([path, digest]) => [path, digest]));
}

export async function getFiles(bucket: Bucket, manifest: Manifest = {}): Promise<Snapshot> {
  const files = new Map<string, Uint8Array>();
  for (const [path, digest] of Object.entries(manifest).toSorted(([a], [b]) => (a < b ? -1 : 1))) {
    const bytes = await bucket.read(`files/${digest}`);
    if (!bytes || sha256(bytes) !== digest)
      throw damaged(
        bucket,
        `files/${digest}`,
        `It is the store's copy of ${path}: put that file back there, from git or a backup.`,
      );
    files.set(path, bytes);
  }
  return files;
}

const releaseNumbers = async (bucket: Bucket): Promise<number[]> =>
  (await bucket.list('releases'))
    .map(Number)
    .filter(Number.isInteger)
    .toSorted((a, b) => a - b);

export async function currentNumber(bucket: Bucket): Promise<number> {
  const number = await readJson<number>(bucket, 'current');
  // Starting again from 1 would overwrite the history. A first publish that never committed leaves only release 1.
  if (number === undefined && (await releaseNumbers(bucket)).some((other) => other > 1))
    throw damaged(bucket, 'current');
  return number ?? 0;
}

/** A record past the pointer is from a publish that never committed. */
export async function findRecord(bucket: Bucket, number: number): Promise<ReleaseRecord | undefined> {
  return number <= (await currentNumber(bucket))
    ? readJson<ReleaseRecord>(bucket, `releases/${number}`)
    : undefined;
}

export const currentRecord = async (bucket: Bucket): Promise<ReleaseRecord | undefined> =>
  findRecord(bucket, await currentNumber(bucket));

/** Newest first. */
export async function listHistory(bucket: Bucket, count = Infinity): Promise<ReleaseRecord[]> {
  const records: ReleaseRecord[] = [];
  const current = await currentNumber(bucket);
  for (const number of (await releaseNumbers(bucket)).filter((one) => one <= current).toReversed()) {
    if (records.length >= count) break;
    const record = await readJson<ReleaseRecord>(bucket, `releases/${number}`);
    if (record) records.push(record);
  }
  return records;
}

export const currentFiles = async (bucket: Bucket): Promise<Snapshot> =>
  getFiles(bucket, (await currentRecord(bucket))?.files);

const put = (bucket: Bucket, key: string, value: unknown): Promise<void> =>
  value === null ? bucket.remove(key) : writeJson(bucket, key, value);

/** Needs the lock. Writing `key` commits `rest` and the audit log's `facts` too: `finishWrites` makes them, even after a crash. */
export async function beginWrites(
  bucket: Bucket,
  key: string,
  value: unknown,
  rest: Writes,
  facts: AuditFact[],
): Promise<void> {
  await writeJson(bucket, 'pending', { key, value, rest, facts });
  await put(bucket, key, value);
}

/** Needs the lock, and runs whenever that is taken. */
export async function finishWrites(bucket: Bucket): Promise<void> {
  const pending = await readJson<{ key: string; value: unknown; rest: Writes; facts: AuditFact[] }>(
    bucket,
    'pending',
  );
  if (!pending) return;
  if (String((await bucket.read(pending.key)) ?? null) === JSON.stringify(pending.value)) {
    for (const [key, value] of Object.entries(pending.rest)) await put(bucket, key, value);
    for (const { who, act, details } of pending.facts) await auditIn(bucket, who, act, details);
  }
  await bucket.remove('pending');
}

export const commit: typeof beginWrites = (bucket, ...writes) =>
  beginWrites(bucket, ...writes).then(() => finishWrites(bucket));

/** Needs the lock. Stores the next release, which counts once the pointer `current` has its number. */
export async function putRelease(
  bucket: Bucket,
  files: Snapshot,
  { author, approvedBy, note, steps }: Signature,
): Promise<ReleaseRecord> {
  const number = (await currentNumber(bucket)) + 1;
  const [id, time] = [contentId(files), new Date().toISOString()];
  const record = { number, id, author, approvedBy, note, steps, time, files: await putFiles(bucket, files) };
  await writeJson(bucket, `releases/${number}`, record);
  return record;
}

/** Needs the lock. Keeps images that no draft has for a day, for the save after an upload and for an undo. */
export async function keepImages(bucket: Bucket, digests: string[]): Promise<void> {
  const kept = Object.entries((await readJson<Record<string, number>>(bucket, 'uploads/recent')) ?? {});
  const added = digests.map((digest) => [digest, Date.now() + dayMs] as const);
  await writeJson(
    bucket,
    'uploads/recent',
    Object.fromEntries([...kept.filter(([, until]) => until > Date.now()), ...added]),
  );
}

/** Needs the lock. Removes the files that no record names. While a record is damaged, it removes none. */
export async function removeUnusedFiles(bucket: Bucket): Promise<void> {
  const unused = new Set(await bucket.list('files'));
  try {
    for (const group of ['releases', 'drafts', 'deployments', 'staging', 'stopped', 'uploads'])
      for (const name of await bucket.list(group))
        for (const [digest] of JSON.stringify((await readJson(bucket, `${group}/${name}`)) ?? {}).matchAll(
          /[\da-f]{64}/g,
        ))
          unused.delete(digest);
  } catch (error) {
    if (hasCode(error, 'damaged-store')) return;
    throw error;
  }
  for (const digest of unused) await bucket.remove(`files/${digest}`);
}

/** Needs the lock. Drops the releases beyond `rule`, with the records of their pushes and stops. */
export async function prune(bucket: Bucket, rule = retention): Promise<void> {
  let lastDropped = 0;
  for (const number of (await releaseNumbers(bucket)).slice(0, -rule.releases)) {
    const record = await readJson<ReleaseRecord>(bucket, `releases/${number}`);
    if (record && Date.now() - Date.parse(record.time) < rule.days * dayMs) break;
    for (const group of ['stops', 'releases']) await bucket.remove(`${group}/${number}`);
    lastDropped = number;
  }
  if (!lastDropped) return;
  for (const key of (await bucket.list('deployments')).map((name) => `deployments/${name}`))
    if (((await readJson<{ release?: number }>(bucket, key))?.release ?? Infinity) <= lastDropped)
      await bucket.remove(key);
  await removeUnusedFiles(bucket);
}
