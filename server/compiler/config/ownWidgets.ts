// A project's own widgets, as the checker and the editor know the shipped ones.
import { LayarError } from '../../base/errors';
import type { Widget } from '../../../schemas/api';
import { fieldTypes } from '../../../schemas/files/endpoint';
import { nodeProperties } from '../../../schemas/files/written';
import { image, mapValues, own, type ValueSchema } from '../../../schemas/values';
import type { Widgets } from '../../../schemas/endpoints/vocabulary';
import type { WidgetDefinition } from '../../../schemas/language/widgets/definition';
import { suggest } from '../../base/json/problems';
import { declaredSchema } from '../types/declaredType';
import type { ProjectConfig } from './loadConfig';

const { file: _file, ...scalars } = { ...fieldTypes, image };
const keys = ['name', 'description', 'props', 'required', 'events', 'container', 'component', 'css'];
/** The engine gives these a meaning of its own. */
const reserved = [
  ...Object.keys(nodeProperties),
  'children',
  'field',
  'link',
  'href',
  'replace',
  'control',
  'busy',
  'key',
  'ref',
];

export const toPieceName = ({ name }: Widget): string => `own-${name}`;

const readSchema = (type: unknown): ValueSchema =>
  declaredSchema({ type }, 'type', scalars, (_place, _code, message) => {
    throw new LayarError('bad-config', message);
  });

function readDefinition(widget: Widget, known: Widgets): WidgetDefinition {
  const {
    name,
    description,
    props = {},
    required = [],
    events = {},
    container,
    component,
    css = '',
  } = widget;
  const stranger = Object.keys(widget).find((key) => !keys.includes(key));
  const badProp = Object.keys(props).find(
    (prop) => reserved.includes(prop) || !/^(?!on[A-Z])[a-z]\w*$/.test(prop),
  );
  const badEvent = Object.keys(events).find((event) => !/^on[A-Z]\w*$/.test(event));
  const unknown = required.find((prop) => !(prop in props));
  const fault = [
    !/^[a-z][\w-]*$/i.test(name ?? '') && 'It needs a "name" of letters, digits and hyphens.',
    (own(known, name) || ['fragment', 'slot', 'group'].includes(name)) &&
      'There is a widget of that name already. Choose another.',
    stranger && `It has no setting "${stranger}".${suggest(stranger, keys)}`,
    !description && 'It needs a "description", which staff read in the editor.',
    !component && 'It needs a React "component".',
    typeof css !== 'string' && 'Its "css" must be a text.',
    badProp && `A property can't be called "${badProp}".`,
    badEvent && `An event's name starts with "on", as in onPick, and "${badEvent}" does not.`,
    unknown && `"${unknown}" is required, but not among its "props".`,
  ].find(Boolean);
  if (typeof fault === 'string') throw new LayarError('bad-config', fault);
  return {
    description,
    props: { ...readSchema(props), required },
    events: mapValues(events, (event, key) => ({
      description: event.description ?? key,
      ...(event.value && { value: readSchema(event.value) }),
    })),
    piece: toPieceName(widget),
    ...(container && { container }),
  };
}

/** The shipped widgets and the project's. Throws for one that is not well defined. */
export function withOwnWidgets(shipped: Widgets, { widgets = [], path }: ProjectConfig): Widgets {
  return widgets.reduce((known, widget) => {
    try {
      return { ...known, [widget.name]: readDefinition(widget, known) };
    } catch (error) {
      throw new LayarError(
        'bad-config',
        `${path}: the widget "${widget?.name}" is refused. ${(error as Error).message}`,
        {
          cause: error,
        },
      );
    }
  }, shipped);
}
