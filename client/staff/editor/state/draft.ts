// The draft in this tab: its sources, undo and redo, and keeping the server's copy up to date.
import { atom, getDefaultStore } from 'jotai';
import type {
  Choices,
  Conflict,
  DraftStatus,
  SourceChanges,
  Sources,
  DraftSources,
} from '../../../../schemas/messages/editor';
import { mergeSource } from '../../../authoring/merge/mergeSource';
import { changesBetween, withChanges } from '../../../authoring/project';
import { mapValues } from '../../../../schemas/values';
import { accessAtom, ApiError, ask } from '../api';
import { extractTexts } from '../model/typedWords';
import { say } from '../parts/Toast';

const store = getDefaultStore();
const saveAfterMs = 300;
const retryAfterMs = 4000;
/** Keystrokes in one field that follow each other within this are undone together. */
const sameStepMs = 1500;
const maxUndoSteps = 200;

export const sourcesAtom = atom<Sources>({});
/** What the draft started from. */
export const baseAtom = atom<Sources>({});
/** What the server has. */
export const savedAtom = atom<Sources>({});
/** What the preview shows, if this tab knows. */
export const previewedAtom = atom<Sources | undefined>(undefined);
export const statusAtom = atom<DraftStatus>({
  version: '',
  previewVersion: '',
  hasChanges: false,
  problems: [],
  screens: [],
  usage: {},
});
export const stepsAtom = atom<{ undo: Sources[]; redo: Sources[] }>({ undo: [], redo: [] });
export const saveFailureAtom = atom<ApiError | undefined>(undefined);
/** Set while the draft can't follow the live release without a choice. */
export const conflictAtom = atom<(Conflict & { seen: string }) | undefined>(undefined);

const differ = (left: Sources, right: Sources): boolean =>
  Object.keys(changesBetween(left, right)).length > 0;
export const isUnsavedAtom = atom((get) => differ(get(savedAtom), get(sourcesAtom)));
export const hasChangesAtom = atom((get) => differ(get(baseAtom), get(sourcesAtom)));

const isViewerAtom = atom((get) => {
  const access = get(accessAtom);
  return !!access && 'role' in access && access.role === 'viewer';
});

let timer: ReturnType<typeof setTimeout> | undefined;
let queue: Promise<unknown> = Promise.resolve();
/** The sources of a save that got no answer, which the server may have stored. */
let unanswered: Sources | undefined;
let knownBase: number | undefined;
let lastStep = { name: '', time: 0 };

function enqueue<Result>(work: () => Promise<Result>): Promise<Result> {
  return (queue = queue.then(work, work)) as Promise<Result>;
}

function accept(saved: Sources, status: DraftStatus): void {
  if (status.previewVersion === status.version) store.set(previewedAtom, saved);
  store.set(savedAtom, saved);
  store.set(statusAtom, status);
  store.set(saveFailureAtom, undefined);
}

function adopt({ sources, originals, status }: DraftSources): void {
  store.set(previewedAtom, undefined);
  store.set(baseAtom, withChanges(sources, originals));
  accept(sources, status);
}

/** Takes the server's draft, and drops whatever this tab has not saved. */
export function loadDraft(): Promise<void> {
  return enqueue(async () => {
    const draft = await ask<DraftSources>('workspace');
    unanswered = undefined;
    store.set(sourcesAtom, draft.sources);
    store.set(stepsAtom, { undo: [], redo: [] });
    store.set(conflictAtom, undefined);
    adopt(draft);
  });
}

/** `mine` with what has changed on the server since `saved`. Undefined if the two clash. */
function withNews(saved: Sources, mine: Sources, news: Sources): Sources | undefined {
  let hasClash = false;
  const onClash = (): 'mine' => {
    hasClash = true;
    return 'mine';
  };
  const changes = mapValues(changesBetween(saved, news), (theirs, path) => {
    if (mine[path] === saved[path] || mine[path] === (theirs ?? undefined)) return theirs;
    return mergeSource(path, saved[path] ?? '', mine[path] ?? '', theirs ?? '', onClash) ?? onClash();
  });
  return hasClash ? undefined : withChanges(mine, changes);
}

/** Takes the server's newer draft, unless it clashes with what this tab has not saved. */
async function catchUp(): Promise<boolean> {
  const draft = await ask<DraftSources>('workspace');
  const known = unanswered && !differ(unanswered, draft.sources) ? unanswered : store.get(savedAtom);
  const updated = (sources: Sources): Sources | undefined => withNews(known, sources, draft.sources);
  const merged = updated(store.get(sourcesAtom));
  unanswered = undefined;
  if (!merged) return false;
  // An undo must not take a colleague's change out again.
  store.set(stepsAtom, {
    undo: store
      .get(stepsAtom)
      .undo.map(updated)
      .filter((step) => !!step),
    redo: [],
  });
  store.set(sourcesAtom, merged);
  adopt(draft);
  return true;
}

async function send(mayCatchUp = true): Promise<void> {
  try {
    if (unanswered) await catchUp();
    if (!store.get(isUnsavedAtom)) return store.set(saveFailureAtom, undefined);
    const sources = (unanswered = store.get(sourcesAtom));
    const changes = changesBetween(store.get(savedAtom), sources);
    accept(sources, await ask<DraftStatus>('save', { version: store.get(statusAtom).version, changes }));
    unanswered = undefined;
  } catch (error) {
    const failure = error as ApiError;
    if (failure.status === 409 && mayCatchUp && (await catchUp())) return send(false);
    store.set(saveFailureAtom, failure);
    if (failure.status !== 409) saveLater(retryAfterMs);
    throw failure;
  }
}

export const saveNow = (): Promise<void> => enqueue(() => send());

function saveLater(ms: number): void {
  clearTimeout(timer);
  timer = setTimeout(() => saveNow().catch(() => {}), ms);
}

/** Follows what a colleague has published, or another tab has saved. */
export function lookForNews(choices?: Choices): Promise<void> {
  return enqueue(async () => {
    await send();
    const { version, base, live, isBehind } = await ask<{
      version: string;
      base: number;
      live: number;
      isBehind: boolean;
    }>('version');
    const seen = `${version} ${live}`;
    if (!isBehind) store.set(conflictAtom, undefined);
    else if (choices || store.get(conflictAtom)?.seen !== seen) {
      const conflict = await ask<Conflict>('follow', { choices: choices ?? {} });
      store.set(conflictAtom, conflict.clashes.length > 0 ? { ...conflict, seen } : undefined);
    }
    const hasFollowed = isBehind && !store.get(conflictAtom);
    // An approval leaves the draft's files as they were, and changes only what they count from.
    const hasNewBase = base !== (knownBase ?? base);
    if (hasFollowed || hasNewBase || version !== store.get(statusAtom).version) await catchUp();
    knownBase = base;
  });
}

function show(sources: Sources): void {
  store.set(sourcesAtom, sources);
  saveLater(saveAfterMs);
}

/** Edits that follow each other under one `step` name are undone together. */
export function edit(changes: SourceChanges, step = ''): void {
  const before = store.get(sourcesAtom);
  const after = withChanges(before, changes);
  if (!differ(before, after)) return;
  if (store.get(isViewerAtom)) return say({ text: 'Your account can only look, so nothing was changed.' });
  const { undo } = store.get(stepsAtom);
  const continues = step && step === lastStep.name && Date.now() - lastStep.time < sameStepMs;
  store.set(stepsAtom, {
    undo: continues && undo.length > 0 ? undo : [...undo, before].slice(-maxUndoSteps),
    redo: [],
  });
  lastStep = { name: step, time: Date.now() };
  show(after);
}

/** Makes all the edits of `work` a single step. */
export function asOneStep(work: () => void): void {
  const [before, { undo }] = [store.get(sourcesAtom), store.get(stepsAtom)];
  work();
  if (store.get(sourcesAtom) !== before) store.set(stepsAtom, { undo: [...undo, before], redo: [] });
  lastStep.name = '';
}

export const editFile = (file: string, change: (source: string) => string, step?: string): void =>
  edit({ [file]: change(store.get(sourcesAtom)[file] ?? '') }, step);

/** Turns the words that were typed into screens into texts, before they are listed, sent out or published. */
export const keepWordsAsTexts = (): void => edit(extractTexts(store.get(baseAtom), store.get(sourcesAtom)));

export function travel(direction: 'undo' | 'redo'): void {
  const steps = store.get(stepsAtom);
  const target = steps[direction].at(-1);
  if (!target) return;
  const back = direction === 'undo' ? 'redo' : 'undo';
  store.set(stepsAtom, {
    ...steps,
    [direction]: steps[direction].slice(0, -1),
    [back]: [...steps[back], store.get(sourcesAtom)],
  });
  lastStep.name = '';
  show(target);
}
