import type { CompiledNode, CompiledScreen, Expression, Step } from '../../../schemas/messages/compiled';
import { memoize } from '../../../schemas/values/memoize';
import { isObject, own } from '../../../schemas/values';
import { constant } from '../emit/context';

/** A step wherever it stands, with the parameters of named actions replaced by what was passed for them. */
export interface TracedStep {
  step: Step;
  args: Expression;
  /** Everything that decides whether it runs. */
  conditions: Expression[];
}

type Locals = readonly Expression[];
const unknown: Expression = ['local', -1];

function substitute(code: unknown, locals: Locals): Expression {
  if (isObject(code))
    return Object.fromEntries(
      Object.entries(code).map(([key, part]) => [key, substitute(part, locals)]),
    ) as never;
  if (!Array.isArray(code) || code[0] === 'const') return code as Expression;
  if (code[0] !== 'local') return code.map((part) => substitute(part, locals)) as Expression;
  const local = locals[code[1] as number];
  return local === undefined ? unknown : local;
}

/** The members of an expression that builds an object. */
export function getMemberCodes(code: Expression | undefined): Record<string, Expression> {
  if (!Array.isArray(code)) return {};
  if (code[0] === 'object') return code[1];
  return code[0] === 'const' && isObject(code[1])
    ? Object.fromEntries(Object.entries(code[1]).map(([key, value]) => [key, constant(value)]))
    : {};
}

function traceChain(steps: Step[], outerLocals: Locals, outerConditions: Expression[]): TracedStep[] {
  const locals = [...outerLocals];
  const guards = [...outerConditions];
  return steps.flatMap((step) => {
    if (step.provides) locals.push(unknown);
    const args = substitute(step.args, locals);
    const conditions = step.when === undefined ? [...guards] : [...guards, substitute(step.when, locals)];
    const { condition, values } = getMemberCodes(args);
    const passed = step.do === 'run' && Array.isArray(values) ? (values.slice(1) as Expression[]) : [];
    const inner = Object.values(step.branches ?? {}).flatMap((chain) =>
      traceChain(
        chain,
        [...locals, ...passed],
        condition === undefined ? conditions : [...conditions, condition],
      ),
    );
    const traced = [{ step, args, conditions }, ...inner];
    // Whatever can stop the chain also decides whether the rest of it runs.
    for (const stop of traced.filter((candidate) => candidate.step.do === 'stop'))
      guards.push(...stop.conditions.slice(guards.length));
    return traced;
  });
}

function traceNodes(nodes: CompiledNode[], outerLocals: Locals, outerConditions: Expression[]): TracedStep[] {
  return nodes.flatMap((node) => {
    const locals = node.each === undefined ? outerLocals : [...outerLocals, unknown, unknown];
    const conditions = node.when === undefined ? outerConditions : [...outerConditions, node.when];
    const chains = Object.values(node.events ?? {}).flatMap((chain) =>
      traceChain(chain, [...locals, unknown], conditions),
    );
    return [...chains, ...traceNodes(node.children ?? [], locals, conditions)];
  });
}

export const traceSteps = memoize((screen: CompiledScreen): TracedStep[] => [
  ...[screen.onLoad, screen.onEnter, screen.onLeave].flatMap((chain) => traceChain(chain, [], [])),
  ...traceNodes(screen.sections, [], []),
]);

export function flattenNodes(nodes: CompiledNode[] = []): CompiledNode[] {
  return nodes.flatMap((node) => [node, ...flattenNodes(node.children)]);
}

/** The text under `key` in a step's arguments, such as its endpoint. */
export function getArgument({ args }: TracedStep, key: string): Expression | undefined {
  return own(getMemberCodes(args), key);
}
