import { atom, useAtomValue, type Getter } from 'jotai';
import {
  Component,
  createContext,
  Fragment,
  memo,
  useContext,
  useMemo,
  useRef,
  useState,
  type ComponentType,
  type ReactNode,
} from 'react';
import type { CompiledNode } from '../../schemas/compiled';
import type { Json } from '../../schemas/values';
import { follow, runChain } from './actions';
import { asList, asObject } from './functions';
import { labelElements } from './labelElements';
import type { Session } from './session';
import { setValue } from './state';
import type { Control, Registry } from './widget';

interface Surroundings {
  session: Session;
  widgets: Registry;
}
interface NodeProps {
  node: CompiledNode;
  locals: readonly Json[];
}

const SurroundingsContext = createContext<Surroundings>(null as never);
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
  const { session, widgets } = useContext(SurroundingsContext);
  const { field, events } = node;
  const view = useDerived(
    session,
    (get) => {
      const value = (expression: CompiledNode['props']): Json => session.evaluate(expression, locals, get);
      if (node.when !== undefined && !value(node.when)) return null;
      return {
        props: asObject(value(node.props)),
        interactive: !!(events || field) && !!value(['get', 'page', 'interactive']),
        value: field ? value(['get', 'state', field]) : null,
        invalid: !!field && value(['get', 'page', 'invalidField']) === field,
      };
    },
    [session, node, locals],
  );
  const [busy, setBusy] = useState(false);
  const running = useRef(0);
  const View = widgets[node.widget] as ComponentType<Record<string, unknown>> | undefined;
  if (!view || !View) return null;

  const { href, replace, ...props } = view.props;
  const { fields, locale } = session.page.screen;
  const control: Control = { interactive: view.interactive, busy, on: {}, locale };
  if (typeof href === 'string') control.link = { href, follow: () => void follow(session, href, !!replace) };
  if (field) {
    const set = (value: Json): void => setValue(session, field, value);
    control.field = { ...fields[field], name: field, value: view.value, invalid: view.invalid, set };
  }
  for (const [event, steps] of Object.entries(events ?? {})) {
    control.on[event] = async (value = null) => {
      // A second tap is dropped; a second change is the borrower's newer answer, and must count.
      if (running.current && event !== 'onChange') return;
      setBusy(++running.current > 0);
      await runChain(session, steps, [...locals, value]).finally(() => setBusy(--running.current > 0));
    };
  }
  // Null is "missing" to an expression, and undefined is to a default parameter.
  for (const name of Object.keys(props)) if (props[name] === null) delete props[name];
  const drawn = (
    <View {...props} control={control}>
      {node.children && <Nodes nodes={node.children} locals={locals} />}
    </View>
  );
  return node.origin ? <Fragment ref={labelElements(node.origin)}>{drawn}</Fragment> : drawn;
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
  const { session } = useContext(SurroundingsContext);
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

/** Draws a session's screen: its skeleton, its failure panel or its sections. */
export function Screen({ session, widgets }: Surroundings): ReactNode {
  const surroundings = useMemo(
    // A fragment with a condition or a list of its own compiles to a group, which draws nothing itself.
    () => ({ session, widgets: { ...widgets, group: ({ children }: { children: ReactNode }) => children } }),
    [session, widgets],
  );
  const part = useDerived(
    session,
    (get) => {
      const status = session.evaluate(['get', 'page', 'status'], noLocals, get);
      return status === 'loading' || status === 'failed' ? status : 'sections';
    },
    [session],
  );
  return (
    <SurroundingsContext value={surroundings}>
      <main key={part} className="screen" aria-busy={part === 'loading'}>
        <Nodes nodes={session.page.screen[part]} locals={noLocals} />
      </main>
    </SurroundingsContext>
  );
}
