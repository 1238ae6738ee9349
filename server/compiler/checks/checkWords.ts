// The words that a node shows.
import type { Written } from '../../../schemas/files/shapes';
import { keysUsedIn } from '../../../client/authoring/wording';
import type { CompiledNode, CompiledScreen, Expression } from '../../../schemas/messages/compiled';
import { own, type Json, type ValueSchema } from '../../../schemas/values';
import type { WidgetDefinition } from '../../../schemas/language/widgets/definition';
import { locate, type Place } from '../../base/json/places';
import { getMembers, type CompileTarget, type Context } from '../emit/context';
import { checkLiteral } from './checkBraces';
import { reportIfShown } from './ifShown';

export const isBlank = (text: Json | undefined): boolean =>
  typeof text === 'string' && /^[\s\p{Cf}]*$/u.test(text);

function checkLiterals(holder: object, key: string, schema: ValueSchema, target: CompileTarget): void {
  const value = Reflect.get(holder, key) as Json | undefined;
  if (typeof value === 'string' && !schema.format) checkLiteral(value, locate(holder, key), target.report);
  if (typeof value !== 'object' || !value) return;
  for (const inner of Object.keys(value))
    checkLiterals(value, inner, schema.items ?? own(schema.properties, inner) ?? {}, target);
}

const isBlankCode = (code: Expression | undefined): boolean => typeof code === 'string' && isBlank(code);

/** Where a blank was typed: in the first of these texts that is blank, or else at `written`. */
function findBlank(
  keys: string[],
  written: Place,
  { project, market, language }: Context,
): [Place, key?: string] {
  const overrides = own(market.text, language) ?? {};
  for (const key of keys) {
    const shared = project.texts.get(language)?.get(key);
    const place = key in overrides ? locate(overrides, key) : shared?.place;
    if (place && isBlank(own(overrides, key) ?? shared?.text)) return [place, key];
  }
  return [written];
}

/** A control is named by its `label`, or else by the texts inside it. */
function listWords({ widget, props, children = [], when }: CompiledNode): (Expression | undefined)[] {
  const { label, text } = getMembers(props);
  if (when === false) return [];
  return label !== undefined ? [label] : widget === 'text' ? [text] : children.flatMap(listWords);
}

export function checkLabel(node: CompiledNode, written: Written, context: Context): void {
  const isControl = node.field ?? node.events ?? getMembers(node.props).href ?? node.widget === 'button';
  const words = isControl ? listWords(node) : [];
  if (words.length === 0 || !words.every(isBlankCode)) return;
  // In a fragment the label is a parameter, whose text was looked up a moment ago.
  const recent =
    context.expanding.length > 0
      ? [...context.used].filter((key) => key.startsWith('text:')).toReversed()
      : [];
  const keys = [
    ...keysUsedIn(written.label ?? written.children),
    ...recent.map((key) => key.slice('text:'.length)),
  ];
  const [place, key] = findBlank(keys, locate(written, 'label'), context);
  const noun = node.field ? 'field' : 'button';
  const fault = key ? `"${key}" is the label of a ${noun}, and it is blank.` : `This ${noun} has no label.`;
  reportIfShown(context, node.props, place, 'blank-label', `${fault} Type what it should say, or hide it.`);
}

export function checkTitle({ title }: CompiledScreen, context: Context): void {
  if (!isBlank(title)) return;
  const [place, key] = findBlank(keysUsedIn(context.screen.title), locate(context.screen, 'title'), context);
  const fault = key ? `"${key}" is the title of a page, and it is blank.` : 'This page has no title.';
  context.report(place, 'blank-label', `${fault} Type what it should say.`);
}

export function checkWords(written: Written, widget: WidgetDefinition, target: CompileTarget): void {
  for (const [name, schema] of Object.entries(widget.props.properties ?? {}))
    checkLiterals(written, name, schema, target);
}
