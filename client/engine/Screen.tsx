// Draws a session with React. The engine reaches this file as the session alone, so that the bundle holds no second copy.
import type { Getter } from 'jotai/vanilla';
import {
  Component,
  createContext,
  memo,
  useContext,
  useMemo,
  useSyncExternalStore,
  type ReactNode,
} from 'react';
import type { CompiledNode } from '../../schemas/messages/compiled';
import { type Json } from '../../schemas/values';
import { drawMain, drawWidget, type Drawing } from './drawWidget';
import { isSame } from './isSame';
import type { Session } from './session';

interface NodeProps {
  node: CompiledNode;
  locals: readonly Json[];
}

interface ScreenProps extends Drawing {
  /** If the borrower could act before React came: the session as the server drew it, for hydration. */
  asDrawn?: Session | undefined;
}

const DrawingContext = createContext<ScreenProps>(null as never);
const noLocals: readonly Json[] = [];

/** Redraws only when the result of `read` differs. `inputs` are what it closes over. */
function useWatched<Value>(
  { session, asDrawn }: ScreenProps,
  read: (session: Session, get: Getter) => Value,
  inputs: unknown[],
): Value {
  const [subscribe, current, drawn] = useMemo(() => {
    const live = session.watch((get) => read(session, get));
    let first: [Value] | undefined;
    const atFirst = (): Value => {
      const value = asDrawn ? read(asDrawn, asDrawn.store.get) : live.current();
      // Returning the same object avoids a second render.
      return isSame(value, live.current()) ? live.current() : value;
    };
    return [live.subscribe, live.current, () => (first ??= [atFirst()])[0]] as const;
    // oxlint-disable-next-line react-hooks/exhaustive-deps, react/use-memo -- the caller names what `read` closes over
  }, [session, ...inputs]);
  return useSyncExternalStore(subscribe, current, drawn);
}

/** Hides a widget that throws, and keeps the rest of the screen. */
class Boundary extends Component<{ children: ReactNode }, { hasFailed: boolean }> {
  override state = { hasFailed: false };
  static getDerivedStateFromError = (): { hasFailed: boolean } => ({ hasFailed: true });
  override render(): ReactNode {
    return this.state.hasFailed ? null : this.props.children;
  }
}

function Widget({ node, locals }: NodeProps): ReactNode {
  const drawing = useContext(DrawingContext);
  const view = useWatched(drawing, (session, get) => session.resolveView(node, locals, get), [node, locals]);
  return (
    view &&
    drawWidget(drawing, node, locals, view, node.children && <Nodes nodes={node.children} locals={locals} />)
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
  const drawing = useContext(DrawingContext);
  const copies = useWatched(drawing, (session, get) => session.expandEach(node, locals, get), [node, locals]);
  return copies.map((copy, index) => <Node key={index} node={node} locals={copy} />);
}

function Nodes({ nodes, locals }: { nodes: CompiledNode[]; locals: readonly Json[] }): ReactNode {
  return nodes.map((node, index) => {
    const Draw = node.each === undefined ? Node : Repeat;
    return <Draw key={index} node={node} locals={locals} />;
  });
}

export function Screen({ session, widgets, asDrawn }: ScreenProps): ReactNode {
  const drawing = useMemo(() => ({ session, widgets, asDrawn }), [session, widgets, asDrawn]);
  const status = useWatched(drawing, ({ life }, get) => get(life).status, []);
  return (
    <DrawingContext value={drawing}>
      {drawMain(session, status, (nodes) => (
        <Nodes nodes={nodes} locals={noLocals} />
      ))}
    </DrawingContext>
  );
}
