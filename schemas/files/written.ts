// The schemas of nodes and actions as people write them, derived from the vocabulary's definitions.
import { actions } from '../language/actions';
import type { ActionDefinition } from '../language/actions/definition';
import { memoize } from '../values/memoize';
import { about, boolean, mapValues, object, text, type Properties, type ValueSchema } from '../values';
import type { Widgets } from '../endpoints/vocabulary';
import type { WidgetDefinition } from '../language/widgets/definition';
import { anyObject, anything, chain, identifier, mapOf, nodes } from './shapes';

type Schemas = Record<string, object>;

/** Lets an expression stand in for the value, or for any part of it. */
function orExpression({ description, items, properties, ...schema }: ValueSchema): object {
  const literal = {
    ...schema,
    ...(items && { items: orExpression(items) }),
    ...(properties && { properties: withExpressions(properties) }),
  };
  return { description, if: { type: 'string', pattern: '\\{\\{' }, else: literal };
}

const withExpressions = (properties: Properties | undefined): Schemas =>
  mapValues(properties ?? {}, orExpression);

const when = about(anything, 'An expression; this counts only while it is true.');

export const nodeProperties = {
  widget: about(text, 'The kind of widget.'),
  id: about(text, 'A name for variants to point at; unique in the screen.'),
  when,
  hidden: about(boolean, 'Leaves it out, but keeps it in the file.'),
  showFrom: about(text, "It shows from this time in the market's zone: `2027-03-01 09:00`, or a date alone."),
  showUntil: about(text, 'It goes at this time. A date alone means the end of that day.'),
  each: about(anything, 'A list; the node is repeated for each item.'),
  as: about(identifier, 'The name of that item. `item` by default.'),
  index: about(identifier, 'The name of its position, counted from 0. `index` by default.'),
} as const;

const link = about(
  object({
    to: about(text, 'The name of a screen.'),
    url: about(text, 'Or an address.'),
    with: about(anyObject, "The screen's params, or more query parameters."),
    launch: about(anyObject, 'Launch parameters to change; empty ones are kept as they are.'),
    replace: about(boolean, 'Leaves no history entry for this page.'),
  }),
  'Makes it a real link, which works before the scripts have loaded.',
);

function nodeSchema(widget: WidgetDefinition): object {
  const properties: Schemas = {
    ...nodeProperties,
    ...withExpressions(widget.props.properties),
    ...mapValues(widget.events ?? {}, ({ description }) => about(chain, description)),
    ...(widget.tappable && { link, onTap: about(chain, 'Runs when it is tapped.') }),
    ...(widget.container && { children: nodes }),
    ...(widget.field && { field: about(text, 'The name of the field that it shows and changes.') }),
  };
  return about(object(properties, [...(widget.props.required ?? [])]), widget.description);
}

function actionSchema(action: ActionDefinition): object {
  const properties: Schemas = {
    do: about(text, 'The kind of action.'),
    when,
    ...withExpressions(action.args),
    ...mapValues(action.names ?? {}, (description) => about(text, description)),
    ...mapValues(action.maps ?? {}, (description) => about(anyObject, description)),
    ...mapValues(action.chains ?? {}, (description) => about(chain, description)),
    ...mapValues(action.chainMaps ?? {}, (description) => about(mapOf(chain), description)),
  };
  return about(object(properties, [...(action.required ?? [])]), action.description);
}

export const getNodeSchemas = memoize((widgets: Widgets): Schemas => ({
  ...mapValues(widgets, nodeSchema),
  fragment: about(
    object(
      {
        ...nodeProperties,
        name: about(text, 'A file in fragments/.'),
        with: about(anyObject, 'Its parameters.'),
        children: about(nodes, 'Go in its slot.'),
      },
      ['name'],
    ),
    'The nodes of a file in fragments/.',
  ),
  slot: about(object(nodeProperties), 'In a fragment: the children that its user gave it.'),
}));

export const actionSchemas: Schemas = mapValues<ActionDefinition, object>(actions, actionSchema);
