import { isObject } from '../../../schemas/values';
import { LayarError } from '../errors';

/** Where a store keeps its bytes. Each write is atomic and durable by the time it, or its lock, resolves. */
export interface Bucket {
  read(key: string): Promise<Buffer | undefined>;
  write(key: string, bytes: Uint8Array): Promise<void>;
  remove(key: string): Promise<void>;
  /** The names under `<group>/`. */
  list(group: string): Promise<string[]>;
  /** Where a key is kept, as a message names it. */
  locate(key: string): string;
}

export interface LockableBucket extends Bucket {
  /** Runs `work` while nobody else, in any process, has one of these locks. By default there is one for all. */
  locked<Result>(work: (bucket: Bucket) => Promise<Result>, locks?: string[]): Promise<Result>;
}

/** How long a group's documents are kept after their last write. */
export interface Retention {
  ms: number;
  /** A folder also drops the oldest beyond these. */
  count?: number;
  bytes?: number;
  /** Written without waiting for the disk: it outlasts a killed process, but not a power cut. */
  isHasty?: true;
}

export type Retentions = Record<string, Retention>;

/** What Layar keeps about borrowers: JSON documents under `<group>/<name>`, which go when their time is up. */
export interface RecordBucket extends LockableBucket {
  close(): Promise<void>;
}

export const groupName = (key: string): string => key.split('/')[0] ?? '';

/** A borrower is waiting, so a store that has frozen must be noticed soon. */
export const recordPatienceMs = 3000;
export const storePatienceMs = 30_000;

export const storeFormat = 1;

/** The keys that hold a number. Every other JSON value is an object. */
const numberRemedies: Record<string, string> = {
  format: `Write ${storeFormat} into it.`,
  current: 'Write into it the highest number under releases/, beside it.',
  written: 'Copy `current`, beside it, over it.',
};

export function damaged(
  bucket: Bucket,
  key: string,
  remedy = 'Put it back from a backup, or else delete it.',
): Error {
  return new LayarError(
    'damaged-store',
    `${bucket.locate(key)} is damaged. ${numberRemedies[key] ?? remedy} Nothing was changed.`,
  );
}

export async function readJson<Value>(bucket: Bucket, key: string): Promise<Value | undefined> {
  const bytes = await bucket.read(key);
  if (!bytes) return undefined;
  let value: unknown;
  try {
    value = JSON.parse(bytes.toString());
  } catch {
    throw damaged(bucket, key);
  }
  if (key in numberRemedies ? !Number.isInteger(value) : !isObject(value)) throw damaged(bucket, key);
  return value as Value;
}

export function writeJson(bucket: Bucket, key: string, value: unknown): Promise<void> {
  return bucket.write(key, Buffer.from(JSON.stringify(value)));
}

export async function checkFormat(bucket: Bucket): Promise<void> {
  const format = (await readJson<number>(bucket, 'format')) ?? storeFormat;
  if (format > storeFormat)
    throw new LayarError(
      'damaged-store',
      `The store is in format ${format}, and this Layar reads only up to ${storeFormat}. Upgrade Layar.`,
    );
}
