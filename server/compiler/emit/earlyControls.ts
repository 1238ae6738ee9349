// Finds the controls that can work before React has come: those whose whole effect shows without redrawing anything.
import type { CompiledNode, CompiledScreen, Expression, Step } from '../../../schemas/messages/compiled';
import { asText } from '../../../schemas/values';
import { objectsIn } from '../objectsIn';
import { getMembers } from './context';
import { listPieces } from './pieces';
import { namesRead } from './reads';

const earlyActions = [
  'set',
  'store',
  'call',
  'if',
  'run',
  'stop',
  'wait',
  'toast',
  'navigate',
  'open',
  'back',
  'bridge',
  'copy',
];

const allNodes = (nodes: CompiledNode[] = []): CompiledNode[] =>
  nodes.flatMap((node) => [node, ...allNodes(node.children)]);
const isTickBox = ({ widget, field, events }: CompiledNode): boolean =>
  widget === 'checkbox' && !!field && !events;
const tapChain = ({ widget, events }: CompiledNode): Step[] | undefined =>
  events?.[widget === 'header' ? 'onBack' : 'onTap'];

/** What a step changes, as expressions would read it. */
function namesChanged({ do: action, args }: Step): string[] {
  const { values, busy, lock } = getMembers(args);
  const written = Object.keys(action === 'set' || action === 'store' ? getMembers(values) : {});
  return [
    ...written.map((name) => `${action === 'set' ? 'state' : 'stored'}.${name}`),
    ...(busy ? [`state.${asText(busy as string)}`] : []),
    ...(lock ? ['page.isPaying'] : []),
  ];
}

/** Marks those nodes, and the nodes around them, with `early`. Gives what the drawing depends on, if there are any. */
export function markEarlyControls(screen: CompiledScreen): Expression | undefined {
  // These chains must come before any tap's, and wait for the pieces.
  if ([screen.onLoad, screen.onEnter, screen.onLeave].some((chain) => chain.length > 0)) return undefined;

  const findDefinition = (name: string): Expression | undefined => {
    const [root, key = ''] = name.split('.');
    return root === 'computed' || root === 'state' ? screen[root][key] : undefined;
  };
  function namesBehind(code: unknown): Set<string> {
    const names = new Set(namesRead(code));
    // A Set's loop also visits what is added during it.
    for (const name of names) for (const next of namesRead(findDefinition(name))) names.add(next);
    return names;
  }
  const needsPiece = (code: unknown): boolean =>
    listPieces([{ code }, ...[...namesBehind(code)].map(findDefinition)], {}).length > 0;

  const nodes = allNodes(screen.sections);
  const drawn = namesBehind(
    nodes.map((node) => {
      // Whether a button is disabled is the one thing that can be shown early.
      const { disabled, ...others } = getMembers(node.props);
      const isConstant = !Array.isArray(node.props) || node.props[0] === 'const';
      return {
        when: node.when,
        each: node.each,
        props: !isConstant && others,
        disabled: !tapChain(node) && disabled,
      };
    }),
  );
  const isEarlyBox = (node: CompiledNode): boolean =>
    isTickBox(node) && !drawn.has(`state.${node.field}`) && !screen.fields[node.field ?? '']?.inDraft;
  // What is typed or picked in any other input reaches the engine only with React.
  const hasLateInput = nodes.some((node) => (node.field || node.events?.onChange) && !isEarlyBox(node));

  function isEarlyButton(node: CompiledNode): boolean {
    const chain = tapChain(node);
    if (!chain) return false;
    const steps = objectsIn(chain).filter((part) => 'do' in part && 'args' in part) as unknown as Step[];
    const used = { chain, disabled: getMembers(node.props).disabled };
    return (
      steps.every(
        (step) =>
          earlyActions.includes(step.do) &&
          !getMembers(step.args).into &&
          !namesChanged(step).some((name) => drawn.has(name)),
      ) &&
      !needsPiece(used) &&
      !(hasLateInput && [...namesBehind(used)].some((name) => name.startsWith('state.')))
    );
  }

  let count = 0;
  function mark(node: CompiledNode): boolean {
    if (needsPiece(node.each)) return false;
    const holdsOne = (node.children ?? []).map(mark).includes(true);
    const { disabled } = getMembers(node.props);
    if (isEarlyButton(node) || (isEarlyBox(node) && !needsPiece(disabled)))
      node.early = { id: ++count, ...(disabled && { disabled }) };
    else if (holdsOne) node.early = {};
    return !!node.early;
  }

  const sources = [...drawn].filter((name) => /^(data|state|stored)\./.test(name));
  const drawnFrom: Expression = ['list', ...sources.map((name) => ['get', ...name.split('.')] as Expression)];
  // The engine costs the document 17 kB at every visit, which is worth it only for a button that is always there
  // and waits for the lender.
  const isWorthIt = (node: CompiledNode): boolean =>
    node.when === undefined &&
    ((node.children ?? []).some(isWorthIt) ||
      (isEarlyButton(node) &&
        objectsIn(tapChain(node) ?? []).some(
          (step) => step.do === 'call' && !getMembers(step.args).background,
        )));
  if (!screen.sections.some(isWorthIt) || needsPiece(drawnFrom)) return undefined;
  screen.sections.forEach(mark);
  return drawnFrom;
}
