import type { Getter } from 'jotai/vanilla';
import type { CompiledNode, Page, Step } from '../../schemas/messages/compiled';
import type { Envelope } from '../../schemas/values/envelope';
import { asList, asObject, type Json } from '../../schemas/values';
import { follow, runChain } from './actions';
import { countDown } from './countdown';
import { reportFailure, showFailure } from './failures';
import { sayReadShown, showAnyDoubt } from './holds';
import type { Host } from './host';
import { claimData, findFailure, isWanted, runReads } from './reads';
import { repeatRead } from './repeatReads';
import { createScreenState, setValue, type ScreenState } from './state';
import { copyKey, fire, resolveView, type View } from './view';
import { watch, type Watched } from './watch';

/** A screen from opening to leaving. */
export interface Session extends ScreenState {
  resolveView(node: CompiledNode, locals: readonly Json[], get: Getter): View | null;
  watch<Value>(read: (get: Getter) => Value): Watched<Value>;
  copyKey(locals: readonly Json[]): string;
  fire(node: CompiledNode, locals: readonly Json[], event: string, value: Json): Promise<void>;
  follow(href: string, replace: boolean): Promise<void> | undefined;
  setValue(name: string, value: Json): void;
  /** On the phone: takes what is stored and kept there, and lets the controls work. Only the first call counts. */
  wake(): void;
  /** Once the page can be redrawn: wakes it, finishes the reads, runs `onLoad`. */
  start(): Promise<void>;
  /** Reads again, except what `replies` answers. A failed screen loads from the start. */
  reload(replies?: Record<string, Envelope>): Promise<boolean>;
  /** On coming back from another app, or when a chain from an earlier screen has finished. */
  resume(): Promise<unknown>;
  /** Shows the sections once all that `onLoad` must fetch is in. */
  revealIfComplete(): void;
  leave(): void;
}

type Controls = Pick<Session, 'resolveView' | 'watch' | 'copyKey' | 'fire' | 'follow' | 'setValue'>;

/** What a drawing needs of a session. `state` must become that session. */
function withControls(state: ScreenState): ScreenState & Controls {
  const session = state as Session;
  return Object.assign<ScreenState, Controls>(state, {
    resolveView: (node, locals, get) => resolveView(session, node, locals, get),
    watch: (read) => watch(state, read),
    copyKey,
    fire: (node, locals, event, value) => fire(session, node, locals, event, value),
    follow: (href, replace) => follow(session, href, replace),
    setValue: (name, value) => setValue(state, name, value),
  });
}

export function openSession(page: Page, host: Host): Session {
  const { screen } = page;
  const state = withControls(createScreenState(page, host));
  const run = (steps: Step[]): Promise<boolean> => runChain(session, steps, []);
  let wasLoaded = false;

  // Once this history entry has run its onLoad, coming back to it or reloading it must not write again.
  function recallLoad(): boolean {
    const note = host.device?.entry.load(`loaded:${screen.name}`);
    if (!note) return false;
    for (const root of ['data', 'state'] as const) {
      for (const [name, value] of Object.entries(asObject(asObject(note)[root])))
        state.set(root, name, value);
    }
    return true;
  }

  function restoreKept(name: string): void {
    // It is in a list, since null is a value too.
    state.set('state', name, asList(host.device?.entry.load(`kept:${name}`))[0]);
    const deadline = host.device?.entry.load(`until:${name}`);
    if (deadline) void countDown(state, name, Number(deadline));
  }

  function rememberLoad(): void {
    const [data, values] = [state.written('data'), state.written('state')];
    for (const name of Object.keys(screen.reads)) delete data[name];
    for (const name of [...Object.keys(screen.fields), ...screen.keep]) delete values[name];
    host.device?.entry.save(`loaded:${screen.name}`, { data, state: values });
  }

  async function load(replies: Record<string, Envelope>): Promise<boolean> {
    await runReads(state, replies);
    if (state.hasLeft) return false;
    const failure = findFailure(state, replies);
    const toReport = failure ?? findFailure(state, replies, true);
    if (toReport) reportFailure(state, ...toReport);
    if (failure) showFailure(state, ...failure);
    if (failure || showAnyDoubt(state, replies)) return false;
    for (const reply of Object.values(replies)) sayReadShown(state, reply);
    return true;
  }

  async function loadFirst(replies: Record<string, Envelope>): Promise<boolean> {
    if (!(await load(replies))) return false;
    // What a draft belongs to may be in the data.
    if (!wasLoaded) for (const library of host.libraries) library.onLoaded?.(session);
    wasLoaded = true;
    host.afterLoad?.(session);
    void run(screen.onEnter);
    if (screen.onLoad.length && (page.sent || !recallLoad())) {
      session.revealIfComplete();
      await run(screen.onLoad);
      if (state.status() === 'failed' || state.status() === 'inDoubt' || state.hasLeft) return false;
      rememberLoad();
    }
    state.send({ type: 'loaded' });
    return true;
  }

  const session: Session = Object.assign(state, {
    wake() {
      if (state.store.get(state.isInteractive)) return;
      for (const name of screen.stored) state.set('stored', name, host.device?.load(name) ?? null);
      screen.keep.forEach(restoreKept);
      state.store.set(state.step, host.device?.currentStep() ?? 0);
      state.store.set(state.isInteractive, true);
    },
    async start() {
      session.wake();
      for (const [name, read] of Object.entries(screen.reads)) void repeatRead(session, name, read);
      if (!page.refusal && !page.failure && state.status() !== 'inDoubt')
        await loadFirst({ ...page.replies });
      const life = state.store.get(state.life);
      if (life.status === 'failed' && !life.isSignedOut) host.device?.report('page-failed');
    },
    reload(replies = {}) {
      if (state.status() !== 'failed')
        return state.status() === 'ready' ? load(replies) : Promise.resolve(false);
      if (page.refusal) return Promise.resolve(false);
      state.send({ type: 'retried' });
      return loadFirst({});
    },
    async resume() {
      if (state.status() === 'ready') {
        state.draft?.refresh();
        return load({});
      }
      if (state.status() !== 'inDoubt') return false;
      state.send({ type: 'retried' });
      return loadFirst({});
    },
    revealIfComplete() {
      if (state.status() !== 'loading' || screen.awaits.some((name) => !(name in state.written('data'))))
        return;
      state.send({ type: 'loaded' });
      if (screen.awaits.length) rememberLoad();
    },
    leave() {
      if (state.hasLeft) return;
      void run(screen.onLeave);
      state.hasLeft = true;
    },
  });

  // What follows gives the same result on the server and on the phone, so hydration matches.
  for (const [name, reply] of Object.entries(page.replies)) claimData(state, name)(reply);
  if (page.sent) claimData(state, page.sent.into)(page.sent.reply);
  const failure = findFailure(state, page.replies);
  const reads = Object.entries(screen.reads);
  // A screen that can do without all of its data does not wait for a lender that hangs.
  const isComplete =
    reads.every(([, read]) => read.optional) ||
    reads.every(([name, read]) => page.replies[name] || (!read.needsStorage && !isWanted(state, read)));
  if (page.refusal) state.send({ type: 'failed', error: page.refusal, canRetry: false });
  else if (page.failure) showFailure(state, page.failure);
  else if (failure) showFailure(state, ...failure);
  else if (!showAnyDoubt(state, page.replies) && isComplete && !page.deferred) session.revealIfComplete();
  return session;
}

/** Stands in for the next page: `last`'s skeleton while it is fetched or, given `retry`, the failure panel. */
export function openPlaceholder(last: Page, host: Host, retry: (() => void) | undefined): Session {
  const state = withControls(createScreenState({ ...last, screen: { ...last.screen, title: '' } }, host));
  const failure = { code: 'layar.unreachable', message: '', data: null };
  if (retry) showFailure(state, failure);
  return Object.assign(state, {
    async start() {
      state.store.set(state.isInteractive, true);
      if (retry) reportFailure(state, failure);
    },
    async reload() {
      retry?.();
      return true;
    },
    wake() {},
    async resume() {},
    revealIfComplete() {},
    leave() {
      state.hasLeft = true;
    },
  });
}
