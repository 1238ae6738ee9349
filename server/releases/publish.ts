// The one way in which a release is made, whoever makes it: checked, committed, and written to a folder store's files.
import { randomUUID } from 'node:crypto';
import { listScreenNames, nameOfFile } from '../../schemas/files/folder';
import type { Audience } from '../../schemas/messages/editor';
import type { Vocabulary } from '../../schemas/endpoints/vocabulary';
import type { AuditFact } from '../../schemas/messages/audit';
import { describeAudience, describeOverride } from '../../schemas/messages/audienceWords';
import { describeFailure } from '../../schemas/messages/journeyWords';
import { hasCode, LayarError } from '../base/errors';
import { isAmong, ProblemsError } from '../base/json/problems';
import { changedPaths, readSnapshot, type Snapshot } from '../base/snapshot';
import type { Bucket } from '../base/storage/bucket';
import { describeCause } from '../base/storage/durableFiles';
import { findMovedRoutes } from '../compiler/checks/checkRoutes';
import { alignFormats, findOldScreens } from '../compiler/migrate/migrate';
import { describeStaged, findZones, toStagedAudience } from './audience';
import {
  beginWrites,
  commit,
  currentFiles,
  currentRecord,
  finishWrites,
  getFiles,
  listHistory,
  prune,
  putRelease,
  putStagedFiles,
  readStaged,
  stagedKey,
  type ReleaseRecord,
  type Staged,
  type Signature,
  type Writes,
} from './history';
import { tryMerge } from './merge/mergeSnapshots';
import { folderNotes, localUser } from './sourceFolder';
import type { Store } from './store';
import type { Compiler } from './worker/compiler';

export interface Published {
  record: ReleaseRecord;
  /** False if the current release already had exactly these files. */
  isNew: boolean;
  /** The release stands, but something after the commit failed, and will be tried again. */
  warning?: string;
  /** What this did to the staged release, in a sentence. */
  staging?: string | undefined;
  /** Its audience in words, if it was only staged. `record` is then the live release. */
  stagedFor?: string;
}

export interface Plan extends Signature {
  files: Snapshot;
  /** Committed together with the release. */
  writes?: Writes;
  /** Only has to compile, since borrowers have just had these very files. */
  isProven?: boolean;
  staging?: string | undefined;
  /** The record of the push that makes it. Without one, it comes from its author's draft or from the history. */
  push?: object;
  /** For the audit log, if it is no plain publish by its author. */
  facts?: AuditFact[];
}

/** Plans the next release from the live one. It runs under the store's lock. */
export type Change = (live: Snapshot, bucket: Bucket, vocabulary: Vocabulary) => Promise<Plan>;

/** Publishes a change. With an audience that is not everyone now, it is staged instead. */
export function publish(store: Store, change: Change, chosen: Audience = {}): Promise<Published> {
  const audience = toStagedAudience(chosen);
  return store.locked(async (bucket) => {
    const { live, refusedPaths } = await readLive(store, bucket);
    if (audience) return stage(store, bucket, live, change, audience);

    const planned = await change(live, bucket, store.compiler.vocabulary());
    const changed = changedPaths(live, planned.files);
    const unfinished = changed.find((path) => refusedPaths.includes(path));
    if (unfinished)
      throw new LayarError(
        'conflict',
        `${unfinished} has an edit by hand that is not yet valid. Finish or undo that edit first.`,
      );

    const unchanged = changed.length > 0 ? undefined : await currentRecord(bucket);
    const plan = unchanged ? planned : await check(store, bucket, live, planned);
    const record = unchanged ?? (await putRelease(bucket, plan.files, plan));
    const facts = unchanged && !plan.facts ? [] : listFacts(plan, 'publish', { release: record.number });
    await beginWrites(bucket, 'current', record.number, plan.writes ?? {}, facts);
    const published = { record, isNew: !unchanged, staging: plan.staging };
    try {
      await finishWrites(bucket);
      await prune(bucket);
      await store.source?.catchUp(bucket);
      return published;
    } catch (error) {
      // In a database nothing stands until the transaction ends.
      if (!store.source) throw error;
      const cause = describeCause(error as Error) ?? (error as Error).message;
      return { ...published, warning: `The release stands, but its files are not all written: ${cause}.` };
    }
  });
}

async function check(store: Store, bucket: Bucket, live: Snapshot, plan: Plan): Promise<Plan> {
  if (plan.isProven) await store.compiler.compileRelease(plan.files);
  else {
    await checkFormats(store, bucket, plan.files);
    await checkChange(store.compiler, live, plan.files);
  }
  return carryStaged(store, bucket, plan);
}

async function stage(
  store: Store,
  bucket: Bucket,
  live: Snapshot,
  change: Change,
  audience: Audience,
): Promise<Published> {
  const [earlier, record] = [await readStaged(bucket), await currentRecord(bucket)];
  if (earlier)
    throw new LayarError(
      'conflict',
      `${await describeStaged(store, bucket, earlier)} Complete or stop it first.`,
    );
  if (!record)
    throw new LayarError(
      'conflict',
      'The first release goes to everyone. Publish one before you stage another.',
    );
  const plan = await change(live, bucket, store.compiler.vocabulary());
  const { author, approvedBy, note, files, push, writes } = plan;
  if (changedPaths(live, files).length === 0)
    throw new LayarError('conflict', 'Borrowers see all of this already, so there is nothing to stage.');
  await checkFormats(store, bucket, files);
  await checkChange(store.compiler, live, files);
  const staged: Staged = {
    author,
    approvedBy,
    note,
    audience,
    steps: [{ did: 'staged', by: approvedBy ?? author, audience, time: new Date().toISOString() }],
    salt: randomUUID(),
    isFromDraft: !push,
    push,
    ...(await putStagedFiles(bucket, live, files)),
  };
  const stagedFor = describeAudience(audience, await findZones(store, bucket, audience));
  const facts = listFacts(plan, 'stage', { audience: describeAudience(audience, []) });
  // A push is recorded on completion, so that its folder can push again after a stop.
  await commit(bucket, stagedKey, staged, (!push && writes) || {}, facts);
  return { record, isNew: true, stagedFor };
}

/** The gate. Refuses files that are worse than the live ones: a new error, or a journey's step that goes worse. */
export async function checkChange(compiler: Compiler, live: Snapshot, files: Snapshot): Promise<void> {
  const { lints } = await compiler.compileRelease(files);
  // What a new store is given was stored somewhere before.
  if (live.size === 0) return;
  const known = lints.length > 0 ? (await compiler.compileDraft(live)).problems : [];
  const added = [...lints.filter((lint) => !isAmong(known, lint)), ...findMovedRoutes(live, files)];
  if (added.length > 0) throw new ProblemsError(added);
  const broken = (await compiler.runJourneys(files, live)).filter(({ isNew }) => isNew);
  const lines = broken.map((one) => `${describeFailure(one)} (${one.name}, step ${one.failure?.step})`);
  if (lines.length > 0) throw new LayarError('failed-check', [...lines, 'Nothing was published.'].join('\n'));
}

/** In a folder not yet upgraded, a screen that no release has had must say which format it is written in. */
async function checkFormats({ compiler }: Store, bucket: Bucket, files: Snapshot): Promise<void> {
  const live = await currentRecord(bucket);
  // What a new store is given was stored somewhere before.
  if (!live) return;
  const added = listScreenNames(files.keys());
  for (const name of listScreenNames(Object.keys(live.files))) added.delete(name);
  const old = added.size > 0 ? findOldScreens(files, compiler.vocabulary()) : [];
  if (old.length === 0) return;
  const releases = [await readStaged(bucket), ...(await listHistory(bucket))];
  const known = listScreenNames(new Set(releases.flatMap((release) => Object.keys(release?.files ?? {}))));
  const unknown = old.filter(({ file }) => !known.has(nameOfFile(file)));
  if (unknown.length > 0)
    throw new LayarError(
      'failed-check',
      `${unknown.map(({ file }) => file).join(', ')}: until \`layar upgrade\` has run, a new screen needs "format": 2. Without it, it would be read in the first format ("format": 1), where a param goes along only if it is required.`,
    );
}

/** Whether the checks, the journeys or a clash stand in a change's way. */
export const isRefusal = (error: unknown): error is LayarError =>
  (['problems', 'failed-check', 'conflict'] as const).some((code) => hasCode(error, code));

/** Merges a new live release into the staged one, so that its borrowers get both. */
async function carryStaged({ compiler }: Store, bucket: Bucket, plan: Plan): Promise<Plan> {
  const staged = await readStaged(bucket);
  if (!staged || plan.writes?.[stagedKey] === null) return plan;
  const name = `The staged release "${staged.note}"`;
  const refuse = (cause: string): never => {
    throw new LayarError('conflict', `${name} ${cause} Complete or stop it first. Nothing was published.`);
  };
  const [base, files] = [await getFiles(bucket, staged.base), await getFiles(bucket, staged.files)];
  const { merged, clashes } = tryMerge(...alignFormats(compiler.vocabulary(), base, files, plan.files));
  if (clashes[0]) refuse(`changes the same thing, in ${clashes[0].file}.`);
  if (changedPaths(plan.files, merged).length === 0) {
    if (describeOverride(staged.audience, []))
      refuse('is part of this, and waits for its time or its app version.');
    const staging = `${name} was part of this, so everyone has it now.`;
    return { ...plan, writes: { ...plan.writes, [stagedKey]: null }, staging };
  }
  await checkChange(compiler, plan.files, merged).catch(({ message }: Error) =>
    refuse(`would not work with this. ${message.split('\n')[0]}`),
  );
  const carried = { ...staged, ...(await putStagedFiles(bucket, plan.files, merged)) };
  return {
    ...plan,
    writes: { ...plan.writes, [stagedKey]: carried },
    staging: `${name} goes on, with this change in it.`,
  };
}

function listFacts(
  { author, approvedBy, note, facts }: Plan,
  act: 'publish' | 'stage',
  details: AuditFact['details'],
): AuditFact[] {
  const approval: AuditFact[] = approvedBy
    ? [{ who: approvedBy, act: 'approve', details: { author, note } }]
    : [];
  const all = facts ?? [...approval, { who: approvedBy ?? author, act, details: { note } }];
  return all.map((fact) => ({ ...fact, details: { ...details, ...fact.details } }));
}

/** Needs the lock. Edits by hand count as live, unless they are refused. */
async function readLive(store: Store, bucket: Bucket): Promise<{ live: Snapshot; refusedPaths: string[] }> {
  const isAdopted = await adoptEdits(store, bucket).catch((error: unknown) => {
    if (!isRefusal(error)) throw error;
  });
  const live = await currentFiles(bucket);
  const onDisk = !isAdopted && store.source ? await readSnapshot(store.source.path) : live;
  return { live, refusedPaths: changedPaths(live, onDisk) };
}

/**
 * Needs the lock. Makes a release of what has changed in a folder store's files, and gives the files in which a
 * publish was kept. A developer's own folder, which no live server has used, need not pass the gate. What a server
 * finds as it starts may have been written for an earlier Layar, and so in the first format.
 */
export async function adoptEdits(
  store: Store,
  bucket: Bucket,
  { isDevelopers = false, isStarting = false } = {},
): Promise<string[]> {
  const live = await currentFiles(bucket);
  const edits = await store.source?.readEdits(bucket, live, isDevelopers);
  if (!edits) return [];
  const { files, kept } = edits;
  if (live.size > 0 && changedPaths(live, files).length === 0) return edits.accept().then(() => kept);

  await store.compiler.compileRelease(files, store.source?.path);
  if (!isStarting) await checkFormats(store, bucket, files);
  if (!isDevelopers) await checkChange(store.compiler, live, files);
  const plan: Plan = {
    files,
    author: localUser(),
    note: live.size > 0 ? folderNotes.edit : folderNotes.first,
  };
  const { writes } = isDevelopers ? plan : await carryStaged(store, bucket, plan);
  const { number } = await putRelease(bucket, files, plan);
  const facts = listFacts(plan, 'publish', { release: number });
  await commit(bucket, 'current', number, { ...writes, written: number }, facts);
  await edits.accept();
  await prune(bucket);
  return kept;
}
