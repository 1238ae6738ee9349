import { Fragment, type ReactNode } from 'react';
import type { CompiledNode } from '../../schemas/messages/compiled';
import { type Json } from '../../schemas/values';
import { drawMain, drawWidget, type Drawing } from './drawWidget';

/**
 * The markup of <Screen>, by a plain walk with nothing to follow: for the server. Its lists nest as <Screen>'s do,
 * since React numbers `useId` by them.
 */
export function drawOnce(drawing: Drawing): ReactNode {
  const { session } = drawing;

  function drawNode(node: CompiledNode, locals: readonly Json[], key: number): ReactNode {
    const view = session.resolveView(node, locals, session.store.get);
    if (!view) return null;
    const children = node.children && <>{drawNodes(node.children, locals)}</>;
    return <Fragment key={key}>{drawWidget(drawing, node, locals, view, children)}</Fragment>;
  }

  function drawNodes(nodes: CompiledNode[], locals: readonly Json[]): ReactNode[] {
    return nodes.map((node, key) =>
      node.each === undefined
        ? drawNode(node, locals, key)
        : session.expandEach(node, locals).map((copy, index) => drawNode(node, copy, index)),
    );
  }

  return drawMain(session, session.status(), (nodes) => drawNodes(nodes, []));
}
