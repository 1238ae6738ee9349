// Compiles the tree of widgets, expanding fragments in place.
import type { CompiledNode, Expression, Step } from '../../../schemas/messages/compiled';
import type { Written } from '../../../schemas/files/shapes';
import { getNodeSchemas } from '../../../schemas/files/written';
import { findFragmentName } from '../../../client/authoring/fragments';
import { keysUsedIn } from '../../../client/authoring/wording';
import { asText, isObject, type Json } from '../../../schemas/values';
import type { WidgetDefinition } from '../../../schemas/language/widgets/definition';
import { locate } from '../../base/json/places';
import { checkLabel, checkWords } from '../checks/checkWords';
import { objectsIn } from '../objectsIn';
import { anyType, booleanType, describe, integerType, isOpen, typeOfSchema } from '../types/types';
import { fail, failUnknown, fold, isConstant, spend, withLocals, type Context } from './context';
import { compileAddress, compileUrl } from './links';
import { bindParameters } from './parameters';
import { compilePeriod } from './period';
import { needTimeZone } from './pieces';
import { compileChain } from './steps';
import { validateKind } from './validateKind';
import { compileValue } from './values';
import { expandWord, inLongForm } from './words';

/** Compiles the children that a fragment's user gave it, at the depth where its slot stands. */
type Slot = (depth: number) => CompiledNode[];

const maxFragmentNesting = 16;

function expandFragment(written: Written, context: Context, outerSlot: Slot | undefined): CompiledNode[] {
  const name = written.name as string;
  const place = locate(written, 'name');
  const { fragments } = context.project;
  const fragment = fragments.get(name);
  context.used.add(`fragment:${name}`);
  if (!fragments.has(name)) failUnknown(context, place, 'fragment', name, fragments.keys());
  else if (context.expanding.includes(`fragment:${name}`))
    fail(context, place, 'cycle', `The fragment "${name}" contains itself.`);
  else if (context.expanding.length >= maxFragmentNesting)
    fail(context, place, 'too-large', `Fragments are nested more than ${maxFragmentNesting} deep.`);
  else if (fragment) {
    const slot: Slot = (depth) => compileNodes(written.children, { ...context, depth }, outerSlot);
    const locals = bindParameters(fragment.params ?? {}, written, context);
    const nodes = compileNodes(
      fragment.sections,
      { ...context, locals, expanding: [...context.expanding, `fragment:${name}`] },
      slot,
    );
    if (written.children && !objectsIn(fragment).some(({ widget }) => widget === 'slot')) {
      fail(
        context,
        locate(written, 'children'),
        'bad-value',
        `The fragment "${name}" has no slot for children.`,
      );
    }
    return nodes;
  }
  return [];
}

function compileField(written: Written, widget: WidgetDefinition, context: Context): string | undefined {
  const { field } = written;
  const fields = context.namespaces.fields;
  if (typeof field !== 'string' || !fields) {
    if (widget.field && !widget.fieldIsOptional)
      fail(context, locate(written), 'missing-property', 'This needs "field".');
    return undefined;
  }
  const place = locate(written, 'field');
  if (!fields.names.includes(field)) {
    failUnknown(context, place, 'field', field, fields.names);
    return undefined;
  }
  context.tally.inputs.add(field);
  const { type } = fields.resolve(field);
  if (!isOpen(type) && !widget.field?.some((kind) => kind === type.kind)) {
    fail(
      context,
      place,
      'wrong-type',
      `This field is ${describe(type)}, but the widget needs one of type ${widget.field?.join(' or ')}.`,
    );
  }
  return field;
}

function compileWidget(
  kind: string,
  written: Written,
  context: Context,
  slot: Slot | undefined,
): CompiledNode {
  const widget = context.vocabulary.widgets[kind] as WidgetDefinition;
  if (widget.standsFor) {
    const plain = expandWord(widget.standsFor, written);
    return compileWidget(asText(plain.widget), plain, context, slot);
  }
  checkWords(written, widget, context);
  if (widget.usesTimeZone) needTimeZone(locate(written), context);
  if (kind === 'step' && context.depth > 0)
    fail(context, locate(written), 'bad-value', 'A step cannot be repeated with "each".');
  const props: Record<string, Expression> = {};
  for (const [name, schema] of Object.entries(widget.props.properties ?? {})) {
    if (written[name] === undefined) continue;
    props[name] =
      schema.format === 'url'
        ? compileUrl(written, name, [], context)
        : compileValue(written, name, typeOfSchema(schema), context).code;
  }
  if (isObject(written.link)) {
    if (written.onTap)
      fail(
        context,
        locate(written, 'onTap'),
        'bad-value',
        'Give either "link" or "onTap". A chain can end with a navigate action.',
      );
    props.href = compileAddress(written.link, context);
    if (written.link.replace) props.replace = true;
  }

  const events: Record<string, Step[]> = {};
  for (const name of ['onTap', ...Object.keys(widget.events ?? {})].filter((event) => written[event])) {
    const value = widget.events?.[name]?.value;
    events[name] = compileChain(
      written[name],
      withLocals(context, [value && 'event', typeOfSchema(value ?? {})]),
    );
  }
  const field = compileField(written, widget, context);
  const children = compileNodes(written.children, context, slot);
  const node: CompiledNode = {
    widget: kind,
    props: fold(context, ['object', props], Object.values(props)),
    ...(context.origin && {
      origin: context.origin,
      names: keysUsedIn(Object.keys(props).map((name) => written[name] ?? null)),
    }),
    ...(field && { field }),
    ...(Object.keys(events).length > 0 && { events }),
    ...(children.length > 0 && { children }),
  };
  checkLabel(node, written, context);
  return node;
}

/** Lets a journey say that a node is hidden. Its children are not enumerable, so no page and no check meets them. */
const hiddenGroup = (nodes: CompiledNode[]): CompiledNode =>
  Object.defineProperty({ widget: 'group', props: null, when: false }, 'children', { value: nodes });

function compileNode(node: Written, outer: Context, slot: Slot | undefined): CompiledNode[] {
  if (!spend(outer, locate(node), 1)) return [];
  const { widgets } = outer.vocabulary;
  const { fragments } = outer.project;
  const isShort = node.widget !== 'fragment' && fragments.has(findFragmentName(node, widgets) ?? '');
  const written = isShort ? inLongForm(node) : node;
  const kind = validateKind(written, 'widget', getNodeSchemas(widgets), outer, fragments.keys());
  let context = outer;
  let each: Expression | undefined;
  if (written.each !== undefined) {
    const { code, type } = compileValue(written, 'each', { kind: 'list', item: anyType }, outer);
    const readName = (key: string, otherwise: string): string =>
      typeof written[key] === 'string' ? written[key] : otherwise;
    context = withLocals(
      outer,
      [readName('as', 'item'), type.kind === 'list' ? type.item : anyType],
      [readName('index', 'index'), integerType],
    );
    each = code;
  }
  const { source, offset } = locate(written);
  const [mark, before = ''] = [`${source.path}:${offset}\n`, outer.origin];
  // The nodes that a word stands for all have its place.
  context = { ...context, origin: before.endsWith(mark) ? before : before + mark };
  context.onNode?.(node, context);
  if (!kind) {
    // Its children's mistakes are worth hearing of now, unless its own may have left them without their item.
    if (written.as === undefined || each !== undefined) compileNodes(written.children, context, slot);
    return [];
  }

  const condition =
    written.when === undefined ? true : compileValue(written, 'when', booleanType, context).code;
  const period = compilePeriod(written, context);
  const when: Expression =
    period === true || !condition ? condition : condition === true ? period : ['&&', period, condition];
  let nodes: CompiledNode[];
  if (kind === 'fragment') nodes = expandFragment(written, context, slot);
  else if (kind !== 'slot') nodes = [compileWidget(kind, written, context, slot)];
  else if (slot) nodes = slot(context.depth);
  else {
    fail(context, locate(written), 'bad-value', 'A slot belongs in a fragment.');
    return [];
  }

  // A fragment also answers to the texts that it is given.
  const names = [...keysUsedIn(written.with), ...(typeof written.id === 'string' ? [written.id] : [])];
  // Journeys take a timed node as hidden, since it will be.
  if (period !== true) names.push('$timed');
  nodes = nodes.map((one) => ({ ...one, names: [...(one.names ?? []), ...names] }));
  if (written.hidden || (isConstant(when) && !when)) return [hiddenGroup(nodes)];
  const repeated = { ...(when !== true && { when }), ...(each !== undefined && { each }) };
  const [only] = nodes;
  if (Object.keys(repeated).length === 0) return nodes;
  const canCarry = nodes.length === 1 && only && only.when === undefined && only.each === undefined;
  return [
    canCarry ? { ...only, ...repeated } : { widget: 'group', props: null, children: nodes, ...repeated },
  ];
}

export function compileNodes(written: Json | undefined, context: Context, slot?: Slot): CompiledNode[] {
  return Array.isArray(written)
    ? written.filter(isObject).flatMap((node) => compileNode(node, context, slot))
    : [];
}
