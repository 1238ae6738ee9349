import { atom, useAtomValue, type Getter } from 'jotai';
import { Component, createContext, memo, useContext, useMemo, useRef, useState, type ReactNode } from 'react';
import type { CompiledNode } from '../../schemas/compiled';
import { asList, mapValues, type Json } from '../../schemas/values';
import { runChain } from './actions';
import type { Session } from './session';
import { drawMain, drawWidget, viewOf, type Drawing } from './view';

interface NodeProps {
  node: CompiledNode;
  locals: readonly Json[];
}

const DrawingContext = createContext<Drawing>(null as never);
const noLocals: readonly Json[] = [];

function isSame(left: unknown, right: unknown): boolean {
  if (left === right) return true;
  if (!left || !right || typeof left !== 'object' || typeof right !== 'object') return false;
  const [lefts, rights] = [Object.entries(left), Object.entries(right)];
  return (
    lefts.length === rights.length &&
    lefts.every(([key, value], index) => key === rights[index]?.[0] && isSame(value, rights[index][1]))
  );
}

/** Follows whatever `read` touches, and redraws only when its result differs. */
function useDerived<Value>(session: Session, read: (get: Getter) => Value, inputs: unknown[]): Value {
  const derived = useMemo(() => {
    let previous: Value;
    return atom((get) => {
      const next = read(get);
      return (previous = isSame(previous, next) ? previous : next);
    });
    // oxlint-disable-next-line react-hooks/exhaustive-deps, react/use-memo -- the caller names what `read` closes over
  }, inputs);
  return useAtomValue(derived, { store: session.store });
}

/** A widget that throws loses only itself. */
class Boundary extends Component<{ children: ReactNode }, { hasFailed: boolean }> {
  override state = { hasFailed: false };
  static getDerivedStateFromError = (): { hasFailed: boolean } => ({ hasFailed: true });
  override render(): ReactNode {
    return this.state.hasFailed ? null : this.props.children;
  }
}

function Widget({ node, locals }: NodeProps): ReactNode {
  const drawing = useContext(DrawingContext);
  const { session } = drawing;
  const view = useDerived(session, (get) => viewOf(session, node, locals, get), [session, node, locals]);
  const [busy, setBusy] = useState(false);
  const running = useRef(0);
  if (!view) return null;

  const on = mapValues(node.events ?? {}, (steps, event) => async (value: Json = null) => {
    // A second tap is dropped; a second change is the borrower's newer answer, and must count.
    if (running.current && event !== 'onChange') return;
    setBusy(++running.current > 0);
    await runChain(session, steps, [...locals, value]).finally(() => setBusy(--running.current > 0));
  });
  return drawWidget(
    drawing,
    node,
    view,
    { busy, on },
    node.children && <Nodes nodes={node.children} locals={locals} />,
  );
}

const Node = memo(
  function Node({ node, locals }: NodeProps): ReactNode {
    return (
      <Boundary>
        <Widget node={node} locals={locals} />
      </Boundary>
    );
  },
  (before, after) => before.node === after.node && isSame(before.locals, after.locals),
);

function Repeat({ node, locals }: NodeProps): ReactNode {
  const { session } = useContext(DrawingContext);
  const items = useDerived(session, (get) => asList(session.evaluate(node.each ?? null, locals, get)), [
    session,
    node,
    locals,
  ]);
  return items.map((item, index) => <Node key={index} node={node} locals={[...locals, item, index]} />);
}

function Nodes({ nodes, locals }: { nodes: CompiledNode[]; locals: readonly Json[] }): ReactNode {
  return nodes.map((node, index) => {
    const Draw = node.each === undefined ? Node : Repeat;
    return <Draw key={index} node={node} locals={locals} />;
  });
}

/** Draws a session's screen, and redraws each widget when what it reads changes. */
export function Screen({ session, widgets }: Drawing): ReactNode {
  const drawing = useMemo(() => ({ session, widgets }), [session, widgets]);
  const { status } = useAtomValue(session.life, { store: session.store });
  return (
    <DrawingContext value={drawing}>
      {drawMain(session, status, (nodes) => (
        <Nodes nodes={nodes} locals={noLocals} />
      ))}
    </DrawingContext>
  );
}
