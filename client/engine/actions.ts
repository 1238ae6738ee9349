import type { ActionName } from '../../schemas/actions';
import type { BridgeMessage } from '../../schemas/bridge';
import type { Step } from '../../schemas/compiled';
import { asList, asObject, asText, type Json, type JsonObject } from '../../schemas/values';
import { runCall } from './call';
import { dropDraft } from './drafts';
import { defaultToastMs, shortToastMs } from './failures';
import { nextStep, reject, validate } from './forms';
import type { Device } from './host';
import { pause } from './pause';
import { liftDoubts } from './payments';
import type { Session } from './session';
import { setStored, setValue } from './state';

export interface Turn {
  session: Session;
  device: Device;
  /** Runs one of the step's nested chains, with more locals. Undefined if the step has no such chain. */
  branch(name: string, ...locals: Json[]): Promise<boolean> | undefined;
  /** Makes a value readable by the rest of the chain. */
  provide(value: Json): void;
}

/** Returning false ends the chain. */
type Handler = (args: JsonObject, turn: Turn) => boolean | void | Promise<boolean | void>;

/** A duration of 300 ms or less is too short to read, and counts as not given. */
function toastDuration({ ms, kind }: JsonObject): number {
  if (typeof ms === 'number') return ms > 300 ? ms : defaultToastMs;
  return kind === 'success' || kind === 'info' ? shortToastMs : defaultToastMs;
}

async function countDown(session: Session, name: string, seconds: number): Promise<void> {
  const deadline = Date.now() + seconds * 1000;
  session.deadlines.set(name, deadline);
  // A newer countdown on the same state takes over.
  while (!session.hasLeft && session.deadlines.get(name) === deadline) {
    const left = deadline - Date.now();
    session.set('state', name, Math.max(0, Math.ceil(left / 1000)));
    if (left <= 0) return;
    await pause(left % 250 || 250);
  }
}

/** Follows a vetted address: web pages open here, and app links go to the native app. */
export function follow(
  session: Session,
  href: Json | undefined,
  replace: boolean,
): Promise<void> | undefined {
  const { device } = session.host;
  liftDoubts(session);
  if (typeof href !== 'string') device?.toast(session.page.screen.words.unsafeLink, defaultToastMs);
  else if (/^(\/|https?:|mailto:)/i.test(href)) return device?.go(href, replace);
  else if (/^tel:/i.test(href)) device?.bridge('callTelephone', { phone: href.slice(4) });
  else device?.bridge('openPage', { url: href });
  return undefined;
}

const go: Handler = ({ href, replace }, { session }) => follow(session, href, replace === true);

const handlers: Record<ActionName, Handler> = {
  set({ values }, { session }) {
    for (const [name, value] of Object.entries(asObject(values))) setValue(session, name, value);
  },
  store({ values }, { session }) {
    for (const [name, value] of Object.entries(asObject(values))) setStored(session, name, value);
  },
  call: runCall,
  reload: (_, { session }) => session.reload(),
  if: ({ condition }, turn) => turn.branch(condition ? 'yes' : 'no'),
  run: ({ values }, turn) => turn.branch('body', ...asList(values)),
  stop({ toast }, { device }) {
    if (toast) device.toast(asText(toast), defaultToastMs);
    return false;
  },
  wait: ({ ms }) => pause(Number(ms)),
  countdown: ({ state, seconds }, { session }) => void countDown(session, asText(state), Number(seconds)),
  validate: ({ fields, toast }, { session }) =>
    validate(session, fields ? asList(fields).map(asText) : undefined, toast === true),
  nextStep: (_, { session }) => nextStep(session),
  reject({ field, message }, { session }) {
    reject(session, asText(field), asText(message));
    return false;
  },
  reset(_, { session }) {
    for (const [name, { keepAs }] of Object.entries(session.page.screen.fields)) {
      session.set('state', name, undefined);
      if (keepAs) setStored(session, keepAs, null);
    }
    session.store.set(session.marks, {});
    dropDraft(session);
  },
  toast: (args, { device }) => device.toast(asText(args.text), toastDuration(args)),
  navigate: go,
  open: go,
  back: (_, { device }) => device.back(),
  bridge: ({ message, payload }, { device }) => device.bridge(message as BridgeMessage, asObject(payload)),
  async copy({ text, done, failed }, { device }) {
    device.toast(asText((await device.copy(asText(text))) ? done : failed), shortToastMs);
  },
  async locate(_, turn) {
    const place = await turn.device.locate();
    if (place) turn.provide(place);
    else await turn.branch('failure');
    return !!place;
  },
};

/** Runs steps in order. False if one of them, or the borrower's leaving, ended the chain. */
export async function runChain(
  session: Session,
  steps: Step[],
  outerLocals: readonly Json[],
): Promise<boolean> {
  const { device } = session.host;
  const locals = [...outerLocals];
  for (const step of steps) {
    if (!device || session.hasLeft) return false;
    // A step's slot exists whether or not it runs, as the compiler counted it.
    const slot = step.provides ? locals.push(null) - 1 : -1;
    if (step.when !== undefined && !session.evaluate(step.when, locals)) continue;
    const turn: Turn = {
      session,
      device,
      provide: (value) => (locals[slot] = value),
      branch(name, ...more) {
        const chain = step.branches?.[name];
        return chain && runChain(session, chain, [...locals, ...more]);
      },
    };
    const result = handlers[step.do as ActionName](asObject(session.evaluate(step.args, locals)), turn);
    // Awaiting only when needed keeps a tap's first steps inside its gesture, which the clipboard requires.
    if ((result instanceof Promise ? await result : result) === false) return false;
  }
  return true;
}
