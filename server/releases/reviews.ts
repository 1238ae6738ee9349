// A draft's way to a reviewer and back, and what comes back into a draft: a stopped release, or an earlier one.
import { randomUUID } from 'node:crypto';
import type { Audience } from '../../schemas/messages/editor';
import { LayarError } from '../base/errors';
import { readJson, type Bucket } from '../base/storage/bucket';
import { checkAudience } from './audience';
import { auditIn } from './audit';
import { draftAsSeen, readDraft, readRequest, withdrawn, writeDraft, type Draft } from './drafts';
import { findRecord, getFiles, putFiles, type Manifest, type Staged, type Writes } from './history';
import { mergePreferring } from './merge/mergeSnapshots';
import type { Store } from './store';

/** Without an audience, the draft's last one stands. */
export function askForReview(
  store: Store,
  author: string,
  { version, note, audience }: { version: string; note: string; audience?: Audience },
): Promise<Draft> {
  return store.locked(async (bucket) => {
    const draft = await draftAsSeen(bucket, author, version);
    const review = {
      state: 'asked',
      id: randomUUID(),
      note,
      audience: audience ?? draft.review?.audience ?? {},
    } as const;
    checkAudience(review.audience);
    await auditIn(bucket, author, 'ask-review', { note });
    return writeDraft(bucket, author, { ...draft, review });
  });
}

export function sendBack(
  store: Store,
  author: string,
  version: string,
  by: string,
  note: string,
): Promise<Draft> {
  return store.locked(async (bucket) => {
    const draft = await readRequest(bucket, author, version);
    await auditIn(bucket, by, 'send-back', { author, note });
    const answer = `${by}: ${note}`;
    return writeDraft(bucket, author, { ...draft, review: { ...draft.review, state: 'returned', answer } });
  });
}

/** Adds the change from `base` to `files` to a draft, whose own edits win. */
async function withChange(bucket: Bucket, draft: Draft, base: Manifest, files: Manifest): Promise<Draft> {
  const start = await getFiles(bucket, draft.base);
  const changed = mergePreferring('mine', await getFiles(bucket, base), await getFiles(bucket, files), start);
  const merged = mergePreferring('mine', start, await getFiles(bucket, draft.files), changed);
  return { ...withdrawn(draft), files: await putFiles(bucket, merged) };
}

/** Makes a draft go back to an earlier release, so that going back can be reviewed. */
export function draftRelease(store: Store, author: string, number: number): Promise<Draft> {
  return store.locked(async (bucket) => {
    const [draft, record] = [await readDraft(bucket, author), await findRecord(bucket, number)];
    if (!record) throw new LayarError('not-found', `There is no release ${number}.`);
    return writeDraft(bucket, author, await withChange(bucket, draft, draft.base, record.files));
  });
}

/** Keeps a stopped release until `returnStopped` takes it. */
export const setAside = (staged: Staged): Writes => ({ [`stopped/${Date.now()}-${staged.salt}`]: staged });

/** Oldest first, each with its key. */
export async function listStopped(bucket: Bucket, author: string): Promise<[string, Staged][]> {
  const found: [string, Staged][] = [];
  for (const key of (await bucket.list('stopped')).toSorted().map((name) => `stopped/${name}`)) {
    const staged = await readJson<Staged>(bucket, key);
    if (staged?.author === author) found.push([key, staged]);
  }
  return found;
}

/** Puts stopped releases back into their author's draft. While the draft is under review they wait, or they would be approved with it. */
export async function returnStopped(store: Store, author: string): Promise<void> {
  const waiting = async (bucket: Bucket): Promise<[string, Staged][]> =>
    (await readDraft(bucket, author)).review?.state === 'asked' ? [] : listStopped(bucket, author);
  if ((await waiting(store)).length === 0) return;
  await store.locked(async (bucket) => {
    for (const [key, { base, files, note, audience }] of await waiting(bucket)) {
      const draft = await withChange(bucket, await readDraft(bucket, author), base, files);
      await writeDraft(bucket, author, {
        ...draft,
        review: draft.review ?? { state: 'withdrawn', note, audience },
      });
      await bucket.remove(key);
    }
  });
}
