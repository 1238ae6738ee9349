import type { Page, Step } from '../../schemas/compiled';
import type { Envelope } from '../../schemas/envelope';
import type { Json } from '../../schemas/values';
import { runChain } from './actions';
import { reportFailure, showFailure } from './failures';
import { asObject } from './functions';
import type { Host } from './host';
import { claimData, findFailure, isWanted, runReads } from './reads';
import { createScreenState, type ScreenState } from './state';

/** A screen from opening to leaving. */
export interface Session extends ScreenState {
  /** On the phone, after hydration: reads storage, finishes the reads, runs `onLoad`. */
  start(): Promise<void>;
  /** Reads again. A failed screen loads from the start. */
  reload(): Promise<boolean>;
  /** Shows the sections once all that `onLoad` must fetch is in. */
  revealIfComplete(): void;
  leave(): void;
}

export function openSession(page: Page, host: Host): Session {
  const { screen } = page;
  const state = createScreenState(page, host);
  const status = (): Json => state.evaluate(['get', 'page', 'status']);
  const run = (steps: Step[]): Promise<boolean> => runChain(session, steps, []);

  // Once this history entry has run its onLoad, coming back to it or reloading it must not write again.
  function recallLoad(): boolean {
    const note = host.device?.recall();
    if (!note) return false;
    for (const root of ['data', 'state'] as const) {
      for (const [name, value] of Object.entries(asObject(asObject(note)[root])))
        state.set(root, name, value);
    }
    return true;
  }

  function rememberLoad(): void {
    const [data, values] = [state.written('data'), state.written('state')];
    for (const name of Object.keys(screen.reads)) delete data[name];
    for (const name of Object.keys(screen.fields)) delete values[name];
    host.device?.remember({ data, state: values });
  }

  async function load(replies: Record<string, Envelope>): Promise<boolean> {
    await runReads(state, replies);
    if (state.hasLeft) return false;
    const failure = findFailure(state, replies);
    const toReport = failure ?? findFailure(state, replies, true);
    if (toReport) reportFailure(state, ...toReport);
    if (failure && status() !== 'ready') showFailure(state, ...failure);
    return !failure;
  }

  async function loadFirst(replies: Record<string, Envelope>): Promise<boolean> {
    if (!(await load(replies))) return false;
    void run(screen.onEnter);
    if (screen.onLoad.length && !recallLoad()) {
      session.revealIfComplete();
      await run(screen.onLoad);
      if (status() === 'failed' || state.hasLeft) return false;
      rememberLoad();
    }
    state.set('page', 'status', 'ready');
    return true;
  }

  const session: Session = Object.assign(state, {
    async start() {
      for (const name of screen.stored) state.set('stored', name, host.device?.load(name) ?? null);
      state.set('page', 'inMessagingApp', !!host.device?.inMessagingApp);
      state.set('page', 'interactive', true);
      if (!page.refusal && !page.failure) await loadFirst({ ...page.replies });
    },
    reload() {
      if (status() !== 'failed') return status() === 'ready' ? load({}) : Promise.resolve(false);
      if (page.refusal) return Promise.resolve(false);
      state.set('page', 'status', 'loading');
      return loadFirst({});
    },
    revealIfComplete() {
      if (status() !== 'loading' || screen.awaits.some((name) => !(name in state.written('data')))) return;
      state.set('page', 'status', 'ready');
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
  const failure = findFailure(state, page.replies);
  const isComplete = Object.entries(screen.reads).every(
    ([name, read]) => page.replies[name] || (!read.needsStorage && !isWanted(state, read)),
  );
  state.set('page', 'status', page.refusal ? 'failed' : 'loading');
  if (page.refusal) state.set('page', 'error', page.refusal);
  else if (page.failure) showFailure(state, page.failure);
  else if (failure) showFailure(state, ...failure);
  else if (isComplete && !page.deferred) session.revealIfComplete();
  return session;
}
