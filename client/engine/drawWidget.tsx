// A node's view as a React element, for the server and for the phone.
/// <reference types="react-dom" />
import { Fragment, type ComponentType, type FragmentInstance, type ReactNode, type RefCallback } from 'react';
import type { CompiledNode } from '../../schemas/messages/compiled';
import { mapValues, type Json } from '../../schemas/values';
import type { PageState } from './lifecycle';
import type { Session } from './session';
import type { View } from './view';
import type { Control, Registry } from './widget';

/** A fragment with a condition or a list of its own compiles to a group, which draws nothing itself. */
const Group = ({ children }: { children: ReactNode }): ReactNode => children;

/** Puts a node's origin on whatever elements its widget draws, now or later, without wrapping them. */
function labelElements(origin: string): RefCallback<FragmentInstance> {
  return (fragment) => {
    const observer = {
      observe: (element: Element) => element.setAttribute('data-origin', origin),
      unobserve() {},
      disconnect() {},
    };
    fragment?.observeUsing(observer);
    return () => fragment?.unobserveUsing(observer);
  };
}

export interface Drawing {
  session: Session;
  widgets: Registry;
}

export function drawWidget(
  { session, widgets }: Drawing,
  node: CompiledNode,
  locals: readonly Json[],
  view: View,
  children: ReactNode,
): ReactNode {
  const Widget = (node.widget === 'group' ? Group : widgets[node.widget]) as
    ComponentType<Record<string, unknown>> | undefined;
  if (!Widget) return null;
  const { href, replace } = view.props;
  const { fields, locale } = session.page.screen;
  const { field } = node;
  const control: Control = {
    busy: view.busy,
    on: mapValues(
      node.events ?? {},
      (_, event) =>
        (value: Json = null) =>
          session.fire(node, locals, event, value),
    ),
    early: node.early?.id ? `${node.early.id}:${session.copyKey(locals)}` : undefined,
    interactive: view.interactive,
    locale,
    step: view.step,
    clock: session.clock,
    catchBack: session.host.device?.catchBack,
  };
  if (typeof href === 'string') control.link = { href, follow: () => void session.follow(href, !!replace) };
  if (field) {
    const set = (value: Json): void => session.setValue(field, value);
    const onFocused = view.wantsFocus ? () => session.store.set(session.focusWanted, undefined) : undefined;
    const showErrors = (): void => session.store.set(session.marks, (marks) => ({ ...marks, [field]: true }));
    control.field = {
      ...fields[field],
      name: field,
      value: view.value,
      error: view.error,
      onFocused,
      set,
      showErrors,
    };
  }
  const props: Record<string, unknown> = { control, children };
  // Null is "missing" to an expression, and undefined is to a default parameter.
  for (const name in view.props)
    if (view.props[name] !== null && name !== 'href' && name !== 'replace') props[name] = view.props[name];
  const drawn = <Widget {...props} />;
  return node.origin ? <Fragment ref={labelElements(node.origin)}>{drawn}</Fragment> : drawn;
}

/** The skeleton, a panel or the sections, each in a `main` of its own. */
export function drawMain(
  session: Session,
  status: PageState['status'],
  draw: (nodes: CompiledNode[]) => ReactNode,
): ReactNode {
  const part = status === 'ready' ? 'sections' : status;
  return (
    <main key={part} className="screen" aria-busy={part === 'loading'}>
      {draw(session.page.screen[part] ?? [])}
    </main>
  );
}
