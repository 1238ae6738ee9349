// A node's resolved props and its events, without React. The phone, the server and the journeys share it.
import { atom, type Getter, type PrimitiveAtom } from 'jotai/vanilla';
import type { CompiledNode } from '../../schemas/messages/compiled';
import { asObject, type Json, type JsonObject } from '../../schemas/values';
import { runChain } from './actions';
import { fieldError, findLayout } from './forms';
import type { Session } from './session';
import type { Control } from './widget';

export interface View {
  props: JsonObject;
  interactive: boolean;
  busy: boolean;
  value: Json;
  error: string;
  wantsFocus: boolean;
  step: Control['step'];
}

/** Tells apart the copies of a repeated node. A node's locals are pairs of an item and its index. */
export const copyKey = (locals: readonly Json[]): string =>
  locals
    .filter((_, slot) => slot % 2)
    .map(Number)
    .join('-');

/** How many of a control's chains are running. */
export function runningAt(
  { running }: Session,
  node: CompiledNode,
  locals: readonly Json[],
): PrimitiveAtom<number> {
  const copies = running.get(node) ?? new Map<string, PrimitiveAtom<number>>();
  const key = copyKey(locals);
  const count = copies.get(key) ?? atom(0);
  running.set(node, copies.set(key, count));
  return count;
}

/** Runs a node's chain for an event. While it runs, another tap is dropped, but another change is not. */
export async function fire(
  session: Session,
  node: CompiledNode,
  locals: readonly Json[],
  event: string,
  value: Json,
): Promise<void> {
  const { store } = session;
  const running = runningAt(session, node, locals);
  if ((store.get(running) || store.get(session.isSettling)) && event !== 'onChange') return;
  store.set(running, (count) => count + 1);
  await runChain(session, node.events?.[event] ?? [], [...locals, value]).finally(() =>
    store.set(running, (count) => count - 1),
  );
}

/** Undefined unless this is the step that the borrower is on. */
function stepPosition(session: Session, node: CompiledNode, get: Getter): Control['step'] {
  const { steps } = findLayout(session, get);
  const current = Math.min(get(session.step), steps.length - 1);
  return steps[current] === node
    ? { number: current + 1, count: steps.length, wasMovedTo: current > 0 }
    : undefined;
}

/** Null while the node's condition does not hold. */
export function resolveView(
  session: Session,
  node: CompiledNode,
  locals: readonly Json[],
  get: Getter,
): View | null {
  const { field, events, when } = node;
  if (when !== undefined && !session.evaluate(when, locals, get)) return null;
  const step = node.widget === 'step' ? stepPosition(session, node, get) : undefined;
  if (node.widget === 'step' && !step) return null;
  const interactive = !!(events || field || step) && get(session.isInteractive) && !get(session.isSettling);
  return {
    props: asObject(session.evaluate(node.props, locals, get)),
    interactive,
    busy: interactive && get(runningAt(session, node, locals)) > 0,
    value: field ? session.evaluate(['get', 'state', field], locals, get) : null,
    error: field ? fieldError(session, field, get) : '',
    wantsFocus: !!field && get(session.focusWanted) === field,
    step,
  };
}
