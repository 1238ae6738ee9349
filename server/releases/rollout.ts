// Widens, completes and stops a staged release.
import type { AuditFact } from '../../schemas/messages/audit';
import { describeOverride } from '../../schemas/messages/audienceWords';
import type { RolloutStep } from '../../schemas/messages/editor';
import type { Evidence } from '../../schemas/messages/funnels';
import { LayarError } from '../base/errors';
import { contentId } from '../base/readFolder';
import { type Snapshot } from '../base/snapshot';
import { type Bucket } from '../base/storage/bucket';
import { checkAudience, findZones, hasBegun, isLimited } from './audience';
import { recordPush } from './deploy/mergeBase';
import {
  commit,
  currentFiles,
  currentNumber,
  getFiles,
  readStaged,
  readStops,
  stagedKey,
  type Staged,
  type Writes,
} from './history';
import { mergeSnapshots, tryMerge } from './merge/mergeSnapshots';
import { publish, type Published } from './publish';
import { returnStopped, setAside } from './reviews';
import type { Store } from './store';

/** Who acts. With `salt`, only that staged release will do, so that a late click can't act on the next one. */
export interface Actor {
  by?: string;
  salt?: string | undefined;
  /** Why it stops itself. */
  evidence?: Evidence;
}

const withStep = ({ steps = [] }: Pick<Staged, 'steps'>, step: Omit<RolloutStep, 'time'>): RolloutStep[] => [
  ...steps,
  { ...step, time: new Date().toISOString() },
];

export const toFact = (
  act: 'widen' | 'stop',
  { note }: Staged,
  { by = 'Layar', evidence }: Actor,
  percent?: number,
): AuditFact => ({
  who: by,
  act,
  details: { note, percent, reason: evidence?.sentence },
});

/** What its audience is served: it is laid over the live release, which a developer's edit may have changed. */
export async function stagedFiles(bucket: Bucket, { base, files }: Staged): Promise<Snapshot> {
  return tryMerge(await getFiles(bucket, base), await getFiles(bucket, files), await currentFiles(bucket))
    .merged;
}

async function requireStaged(bucket: Bucket, { salt }: Actor): Promise<Staged> {
  const staged = await readStaged(bucket);
  if (!staged || (salt && salt !== staged.salt))
    throw new LayarError(
      'not-found',
      'No release is staged. It may have been completed or stopped meanwhile.',
    );
  return staged;
}

export function widen(store: Store, percent: number, actor: Actor): Promise<void> {
  checkAudience({ percent });
  return store.locked(async (bucket) => {
    const staged = await requireStaged(bucket, actor);
    const now = staged.audience.percent ?? 100;
    if (percent < now)
      throw new LayarError(
        'conflict',
        `It is for ${now}% already. A staged release can only be widened, or stopped.`,
      );
    const steps = withStep(staged, { did: 'widened', by: actor.by, audience: { percent } });
    if (percent === now) return;
    const widened = { ...staged, steps, audience: { ...staged.audience, percent } };
    await commit(bucket, stagedKey, widened, {}, [toFact('widen', staged, actor, percent)]);
  });
}

/** A release that waits only for its time is completed by whichever server first sees that the time has come. */
export const isDue = ({ audience }: Staged): boolean => !isLimited(audience) && hasBegun(audience);

/** The person must first agree to what the message says. */
export class NeedsConsent extends LayarError {
  constructor(message: string) {
    super('conflict', message);
  }
}

/** Makes the staged release everyone's. Its time or app version gives way only if `overrides`. */
export function complete(store: Store, actor: Actor, overrides = false): Promise<Published> {
  return publish(store, async (live, bucket) => {
    const staged = await requireStaged(bucket, actor);
    const { author, approvedBy, note, audience, push } = staged;
    const override = !overrides && describeOverride(audience, await findZones(store, bucket, audience));
    if (override) throw new NeedsConsent(`"${note}" was not sent to everyone. ${override}`);
    const files = mergeSnapshots(
      await getFiles(bucket, staged.base),
      await getFiles(bucket, staged.files),
      live,
    );
    const pushed = push && (await recordPush(bucket, push, (await currentNumber(bucket)) + 1));
    return {
      author,
      approvedBy,
      note,
      steps: withStep(staged, { did: 'completed', by: actor.by }),
      files,
      isProven: contentId(files) === staged.id,
      facts: [toFact('widen', staged, actor, 100)],
      writes: { ...pushed, [stagedKey]: null },
    };
  });
}

/** Notes a stop for History, and keeps the changes for their author. A pushed one is still in its folder. */
export async function stopWrites(bucket: Bucket, staged: Staged, { by, evidence }: Actor): Promise<Writes> {
  const number = await currentNumber(bucket);
  const stop = {
    note: staged.note,
    author: staged.author,
    steps: withStep(staged, { did: 'stopped', by, evidence }),
  };
  return {
    [`stops/${number}`]: { stops: [...(await readStops(bucket, number)), stop] },
    ...(staged.isFromDraft && setAside(staged)),
  };
}

export async function stop(store: Store, actor: Actor): Promise<Staged> {
  const stopped = await store.locked(async (bucket) => {
    const staged = await requireStaged(bucket, actor);
    await commit(bucket, stagedKey, null, await stopWrites(bucket, staged, actor), [
      toFact('stop', staged, actor),
    ]);
    return staged;
  });
  await returnStopped(store, stopped.author);
  return stopped;
}
