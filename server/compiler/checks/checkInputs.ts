// A field that the borrower can't fill keeps its first value, which may be one that a rule or the lender refuses.
import { evaluate } from '../../../client/engine/evaluate';
import type { CompiledScreen, Expression } from '../../../schemas/messages/compiled';
import { asObject, asText, own, type Json } from '../../../schemas/values';
import { locateKey } from '../../base/json/places';
import { getMembers, type Context } from '../emit/context';
import { namesRead } from '../emit/reads';
import { objectsIn } from '../objectsIn';

/** The fields with no input that can show, and no action that sets them. */
function findUnfilled(screen: CompiledScreen): Set<string> {
  const unfilled = new Set(Object.keys(screen.fields));
  for (const { widget, field, do: action, args } of unfilled.size > 0 ? objectsIn(screen) : []) {
    if (widget) unfilled.delete(asText(field));
    if (action === 'set')
      for (const name of Object.keys(getMembers(getMembers(args).values))) unfilled.delete(name);
  }
  return unfilled;
}

/** The unfilled field that makes a rule fail whatever the borrower does. */
function findBlocker(
  passes: Expression,
  screen: CompiledScreen,
  unfilled: Set<string>,
  { findFunction }: Context,
): string | undefined {
  let blocker: string | undefined;
  let canChange = false;
  function read(root: string, name: string): Json {
    if (root === 'state' && unfilled.has(name)) blocker ??= name;
    else if (root !== 'computed') canChange = true;
    const code = root === 'computed' || root === 'state' ? screen[root][name] : null;
    return canChange ? null : evaluate(code ?? null, { read, locals: [], findFunction });
  }
  return !evaluate(passes, { read, locals: [], findFunction }) && !canChange ? blocker : undefined;
}

export function checkInputs(screen: CompiledScreen, context: Context): void {
  const { fields = {} } = context.screen;
  const unfilled = findUnfilled(screen);
  if (unfilled.size === 0) return;
  const steps = objectsIn(screen);
  const report = (name: string, need: string): void =>
    context.report(
      locateKey(fields, name),
      'no-input',
      `${need}, but in ${context.market.name} the input for "${name}" can never show. Show it, or give the field an "initial".`,
    );

  for (const { args } of steps.filter((part) => part.do === 'call')) {
    const { endpoint, payload } = getMembers(args);
    const required = own(context.vocabulary.endpoints, asText(endpoint as string))?.request.required ?? [];
    for (const name of unfilled) {
      const needs = required.find((key) => namesRead(getMembers(payload)[key]).join() === `state.${name}`);
      if (needs && asObject(fields[name]).initial === undefined)
        report(name, `"${asText(endpoint as string)}" needs "${needs}"`);
    }
  }
  if (!steps.some((step) => step.do === 'validate' || step.do === 'nextStep')) return;
  for (const { field, passes } of screen.validations) {
    // The rules of a field whose input is only hidden do not count.
    const name = own(screen.fields, field ?? '')?.hasInput
      ? undefined
      : findBlocker(passes, screen, unfilled, context);
    if (name) report(name, 'This form can be sent only with that field filled in');
  }
}
