// A screen is compiled once, with marks for the editor and the journeys. Borrowers get it without them.
import type { CompiledNode, CompiledScreen } from '../../schemas/messages/compiled';
import { memoize } from '../../schemas/values/memoize';
import { markEarlyControls } from './emit/earlyControls';

function stripNodes(nodes: CompiledNode[] = []): CompiledNode[] {
  return nodes.flatMap(({ origin: _origin, names: _names, ...node }): CompiledNode[] => {
    if (node.when === false) return [];
    const { children: _children, widget: _widget, props: _props, ...conditions } = node;
    const children = stripNodes(node.children);
    const [only] = children;
    // A group that has one node left hands its `when` and `each` to that node.
    if (node.widget === 'group' && only && children.length === 1 && (only.when ?? only.each) === undefined)
      return [{ ...only, ...conditions }];
    if (children.length > 0 || node.widget === 'group') node.children = children;
    else delete node.children;
    return [node];
  });
}

export const stripMarks = memoize((marked: CompiledScreen): CompiledScreen => {
  const screen = {
    ...marked,
    sections: stripNodes(marked.sections),
    loading: stripNodes(marked.loading),
    failed: stripNodes(marked.failed),
    ...(marked.inDoubt && { inDoubt: stripNodes(marked.inDoubt) }),
  };
  const drawnFrom = markEarlyControls(screen);
  return drawnFrom ? { ...screen, drawnFrom } : screen;
});
