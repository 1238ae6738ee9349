// A draft is one person's unpublished changes.
import type { Vocabulary } from '../../schemas/endpoints/vocabulary';
import { kindOfFile, getSizeLimit } from '../../schemas/files/folder';
import type { Audience, Choices, Clash, ReviewRequest } from '../../schemas/messages/editor';
import { LayarError } from '../base/errors';
import { isIgnored } from '../base/readFolder';
import { sha256, type Snapshot } from '../base/snapshot';
import { readJson, writeJson, type Bucket } from '../base/storage/bucket';
import { alignFormats } from '../compiler/migrate/migrate';
import {
  currentFiles,
  currentRecord,
  getFiles,
  keepImages,
  listHistory,
  putFiles,
  removeUnusedFiles,
  type Manifest,
} from './history';
import { mergeSnapshots, tryMerge } from './merge/mergeSnapshots';
import { publish, type Change, type Published } from './publish';
import type { Store } from './store';

/** One person's files, and the release that they started from. */
export interface Draft {
  baseNumber: number;
  base: Manifest;
  files: Manifest;
  review?: ReviewRequest | undefined;
  saves?: number;
}

/** Each save stores its files anew, so the ones that it has replaced are removed this often. */
const savesPerSweep = 10;

const draftKey = (author: string): string => `drafts/${Buffer.from(author).toString('hex')}`;

const untouched = ({ number = 0, files = {} }: { number?: number; files?: Manifest } = {}): Draft => ({
  baseNumber: number,
  base: files,
  files,
});

export function hashManifest(files: Manifest): string {
  const entries = Object.entries(files).toSorted(([a], [b]) => (a < b ? -1 : 1));
  return sha256(Buffer.from(JSON.stringify(entries))).slice(0, 16);
}

/** Someone without a draft sees the current release. */
export async function readDraft(bucket: Bucket, author: string): Promise<Draft> {
  return (await readJson<Draft>(bucket, draftKey(author))) ?? untouched(await currentRecord(bucket));
}

export async function writeDraft(bucket: Bucket, author: string, draft: Draft): Promise<Draft> {
  // With nothing left in it, a draft would only keep its author on an old release.
  if (hashManifest(draft.files) === hashManifest(draft.base)) await bucket.remove(draftKey(author));
  else await writeJson(bucket, draftKey(author), draft);
  return draft;
}

export const listAuthors = async (bucket: Bucket): Promise<string[]> =>
  (await bucket.list('drafts')).map((name) => Buffer.from(name, 'hex').toString());

/** A first edit starts from the release that its author was looking at, or it would undo those since. */
export async function draftAsSeen(bucket: Bucket, author: string, version: string): Promise<Draft> {
  const draft = await readDraft(bucket, author);
  if (hashManifest(draft.files) === version) return draft;
  const releases = (await bucket.read(draftKey(author))) ? [] : await listHistory(bucket, 100);
  const seen = releases.find(({ files }) => hashManifest(files) === version);
  if (!seen) throw new LayarError('stale-draft', 'The draft was changed in another tab or window.');
  return untouched(seen);
}

/** Whatever a draft holds may be written to a folder, and must be read back from it whole. */
function checkFile(path: string, bytes: Uint8Array, others: string[]): void {
  if (
    /[\\:\p{Cc}]/u.test(path) ||
    path.split('/').some((name) => !name || name.length > 100 || isIgnored(name))
  )
    throw new LayarError('bad-file', `"${path}" is not a path inside the screens folder.`);
  const lower = `${path.toLowerCase()}/`;
  const rival = others.find((other) => {
    const otherLower = `${other.toLowerCase()}/`;
    return other !== path && (otherLower.startsWith(lower) || lower.startsWith(otherLower));
  });
  if (rival) throw new LayarError('bad-file', `"${path}" can't be in one folder with "${rival}".`);
  if (bytes.length > getSizeLimit(path))
    throw new LayarError('bad-file', `${path} is larger than ${getSizeLimit(path) / 1024 / 1024} MiB.`);
}

/** A draft's start, its files and the live release, in one format. */
const readSides = async (
  bucket: Bucket,
  vocabulary: Vocabulary,
  { base, files }: Draft,
  live: Snapshot,
): Promise<[Snapshot, Snapshot, Snapshot]> =>
  alignFormats(vocabulary, await getFiles(bucket, base), await getFiles(bucket, files), live);

/** A draft laid over the live release. Where a clash has no choice yet, the live release stands. */
export async function mergeDraft(
  { compiler }: Store,
  bucket: Bucket,
  draft: Draft,
  choices: Choices = {},
): Promise<{ live: Snapshot; merged: Snapshot; clashes: Clash[] }> {
  const live = await currentFiles(bucket);
  return {
    live,
    ...tryMerge(...(await readSides(bucket, compiler.vocabulary(), draft, live)), choices),
  };
}

/** Brings what has been published since into a draft. With a clash that `choices` leaves open, it stays as it is. */
export function followLive(store: Store, author: string, choices: Choices): Promise<Clash[]> {
  return store.locked(async (bucket) => {
    const draft = await readDraft(bucket, author);
    const { merged, clashes } = await mergeDraft(store, bucket, draft, choices);
    if (clashes.some(({ id }) => !choices[id])) return clashes;
    await writeDraft(bucket, author, {
      ...draft,
      ...untouched(await currentRecord(bucket)),
      files: await putFiles(bucket, merged),
    });
    return [];
  });
}

/** Changes files in the draft of this `version`; null removes one. A draft may have errors. */
export function editDraft(
  store: Store,
  author: string,
  version: string,
  changes: ReadonlyMap<string, Uint8Array | null>,
): Promise<Draft> {
  return store.locked(async (bucket) => {
    const draft = await draftAsSeen(bucket, author, version);
    const kept = Object.entries(draft.files).filter(([path]) => changes.get(path) !== null);
    const written = new Map([...changes].flatMap(([path, bytes]) => (bytes ? [[path, bytes] as const] : [])));
    for (const [path, bytes] of written)
      checkFile(path, bytes, [...kept.map(([other]) => other), ...written.keys()]);
    const dropped = Object.entries(draft.files).filter(
      ([path]) => changes.has(path) && kindOfFile(path) === 'asset',
    );
    if (dropped.length > 0)
      await keepImages(
        bucket,
        dropped.map(([, digest]) => digest),
      );
    const { saves = 0 } = draft;
    // Before the save, so that whoever is reading the last version still finds it.
    if (saves % savesPerSweep === 0) await removeUnusedFiles(bucket);
    const files = { ...Object.fromEntries(kept), ...(await putFiles(bucket, written)) };
    return writeDraft(bucket, author, { ...withdrawn(draft), saves: saves + 1, files });
  });
}

/** A request for review was for the draft as it stood. A note that came back stays to be read. */
export const withdrawn = (draft: Draft): Draft =>
  draft.review?.state === 'asked' ? { ...draft, review: { ...draft.review, state: 'withdrawn' } } : draft;

export function discardDraft(store: Store, author: string): Promise<void> {
  return store.locked((bucket) => bucket.remove(draftKey(author)));
}

/** Names all that a reviewer reads: the files, and the request with its note and audience. */
export const reviewVersion = ({ files, review }: Draft): string => hashManifest(files) + (review?.id ?? '');

/** A draft that waits for review. With `version`, only if it is still what was read. */
export async function readRequest(
  bucket: Bucket,
  author: string,
  version?: string,
): Promise<Draft & { review: ReviewRequest }> {
  const draft = await readDraft(bucket, author);
  const { review } = draft;
  if (review?.state !== 'asked')
    throw new LayarError(
      'conflict',
      `${author} has changed the draft, or no longer asks for a review of it.`,
    );
  if (version !== undefined && version !== reviewVersion(draft))
    throw new LayarError(
      'conflict',
      `The draft, its note or its audience has changed since you opened it. Close this, and review ${author}'s request again.`,
    );
  return { ...draft, review };
}

interface PublishOptions {
  /** The draft as its publisher saw it. An approval's is a `reviewVersion`. */
  version?: string;
  choices?: Choices | undefined;
  audience?: Audience | undefined;
  approvedBy?: string;
}

/** Lays the draft over whatever has been published since. After an error or a clash the draft is still there. */
export function publishDraft(
  store: Store,
  author: string,
  note: string,
  { version, choices, audience, approvedBy }: PublishOptions = {},
): Promise<Published> {
  function readSeen(bucket: Bucket): Promise<Draft> {
    if (approvedBy) return readRequest(bucket, author, version ?? '');
    return version === undefined ? readDraft(bucket, author) : draftAsSeen(bucket, author, version);
  }
  const change: Change = async (live, bucket, vocabulary) => {
    const sides = await readSides(bucket, vocabulary, await readSeen(bucket), live);
    const files = mergeSnapshots(...sides, choices);
    return { author, approvedBy, note, files, writes: { [draftKey(author)]: null } };
  };
  return publish(store, change, audience);
}
