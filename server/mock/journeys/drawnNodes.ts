// What a borrower would see on a page, and what they could reach.
import type { Session } from '../../../client/engine/session';
import type { CompiledNode } from '../../../schemas/messages/compiled';
import { listLeaves } from '../../../client/authoring/project';
import { asObject, type Json, type JsonObject } from '../../../schemas/values';

export interface DrawnNode {
  node: CompiledNode;
  locals: readonly Json[];
  props: JsonObject;
  parent: DrawnNode | undefined;
  children: DrawnNode[];
  /** Its condition does not hold, or that of a node around it. */
  isHidden: boolean;
}

const wordProps = ['label', 'text', 'title', 'rows', 'steps', 'alt'];

function draw(
  session: Session,
  nodes: CompiledNode[],
  outer: readonly Json[],
  parent?: DrawnNode,
): DrawnNode[] {
  return nodes.flatMap((node) =>
    session.expandEach(node, outer).map((locals) => {
      // A node with a start or an end time is away at some time, so no journey may depend on it.
      const isHidden =
        !!parent?.isHidden ||
        !!node.names?.includes('$timed') ||
        !session.resolveView(node, locals, session.store.get);
      const drawn: DrawnNode = {
        node,
        locals,
        props: asObject(session.evaluate(node.props, locals)),
        parent,
        children: [],
        isHidden,
      };
      drawn.children = draw(session, node.children ?? [], locals, drawn);
      return drawn;
    }),
  );
}

export const withInner = (drawn: DrawnNode): DrawnNode[] => [drawn, ...drawn.children.flatMap(withInner)];
const withOuter = (drawn: DrawnNode | undefined): DrawnNode[] =>
  drawn ? [drawn, ...withOuter(drawn.parent)] : [];

/** Every node of the page as it stands, the hidden ones too. */
export function drawnNodes(session: Session): DrawnNode[] {
  const status = session.status();
  return draw(session, session.page.screen[status === 'ready' ? 'sections' : status] ?? [], []).flatMap(
    withInner,
  );
}

export const listWords = ({ props }: DrawnNode): string[] =>
  wordProps.flatMap((name) =>
    listLeaves(props[name]).flatMap(([, value]) => (typeof value === 'string' && value.trim()) || []),
  );

export const findLabel = (drawn: DrawnNode): string | undefined => withInner(drawn).flatMap(listWords)[0];

const isControl = ({ node, props }: DrawnNode): boolean =>
  'href' in props || !!node.events?.onTap || !!node.events?.onChange || !!node.field;

/** The control that a named node stands for: itself, the one inside it, or the one whose label it is. */
export const findControl = (drawn: DrawnNode): DrawnNode | undefined =>
  withInner(drawn).find(isControl) ?? withOuter(drawn).find(isControl);

/** Why a borrower could not use this control, as the rest of a sentence. */
export function obstacleTo(control: DrawnNode, all: DrawnNode[]): string | undefined {
  const dialog = all.findLast(({ node, isHidden }) => node.widget === 'modal' && !isHidden);
  if (control.isHidden) return 'is hidden';
  if (withOuter(control).some(({ props }) => props.disabled)) return 'is disabled';
  if (!withInner(control).some((one) => !one.isHidden && listWords(one).length > 0)) return 'has no label';
  return dialog && !withOuter(control).includes(dialog)
    ? `is behind the dialog '${findLabel(dialog)}'`
    : undefined;
}
