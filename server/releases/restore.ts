import type { AuditFact } from '../../schemas/messages/audit';
import { LayarError } from '../base/errors';
import type { Bucket } from '../base/storage/bucket';
import { describeStaged, hasBegun } from './audience';
import {
  currentNumber,
  findRecord,
  getFiles,
  readStaged,
  stagedKey,
  type ReleaseRecord,
  type Staged,
} from './history';
import { publish, type Published } from './publish';
import { returnStopped } from './reviews';
import { NeedsConsent, stopWrites, toFact } from './rollout';
import type { Store } from './store';

/** Whether it has the files of the current release, or of the one just before. */
export async function isRecent(bucket: Bucket, { id }: ReleaseRecord): Promise<boolean> {
  const current = await currentNumber(bucket);
  return [await findRecord(bucket, current), await findRecord(bucket, current - 1)].some(
    (one) => one?.id === id,
  );
}

export interface RestoreOptions {
  /** Only while this release is the current one. */
  from?: number | undefined;
  /** The salt of the scheduled release that the person has agreed to cancel, or true for any. */
  stops?: string | boolean | undefined;
  needsSecondPerson?: boolean;
}

/** Makes a new release with an earlier one's files, so that restoring can itself be undone. It stops a staged release. */
export async function restore(
  store: Store,
  number: number,
  author: string,
  { from, stops, needsSecondPerson }: RestoreOptions = {},
): Promise<Published> {
  let staged: Staged | undefined;
  const published = await publish(store, async (_, bucket) => {
    if (from && from !== (await currentNumber(bucket)))
      throw new LayarError(
        'conflict',
        'Someone has published since, so nothing was taken back. See History.',
      );
    const record = await findRecord(bucket, number);
    if (!record) throw new LayarError('not-found', `There is no release ${number}.`);
    const isProven = await isRecent(bucket, record);
    if (needsSecondPerson && !isProven)
      throw new LayarError(
        'forbidden',
        'On this server one person can go back only to the release just before. Put this one in your draft, and ask for a review.',
      );
    const fact: AuditFact = { who: author, act: 'restore', details: { from: number } };
    const plan = {
      facts: [fact],
      author,
      note: `Restored release ${number}`,
      files: await getFiles(bucket, record.files),
      isProven,
    };
    staged = await readStaged(bucket);
    if (!staged) return plan;
    if (!hasBegun(staged.audience) && stops !== true && stops !== staged.salt)
      throw new NeedsConsent(
        `${await describeStaged(store, bucket, staged)} A restore would cancel that, so nothing was restored.`,
      );
    return {
      ...plan,
      facts: [fact, toFact('stop', staged, { by: author })],
      writes: { ...(await stopWrites(bucket, staged, { by: author })), [stagedKey]: null },
      staging: `The staged release "${staged.note}" is stopped${staged.isFromDraft ? `, and goes back to ${staged.author}'s draft` : ''}.`,
    };
  });
  if (staged) await returnStopped(store, staged.author);
  return published;
}
