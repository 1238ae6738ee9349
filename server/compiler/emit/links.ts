import type { Expression } from '../../../schemas/compiled';
import { launchNames } from '../../../schemas/launch';
import { isObject, mapValues, type JsonObject } from '../../../schemas/values';
import { placeOf } from '../../json/places';
import { anyType, namedTypes, textType, type Type } from '../types/types';
import { fail, failUnknown, type Context } from './context';
import { compilePayload, compileValue } from './values';

const launchChanges: Type = {
  kind: 'object',
  fields: Object.fromEntries(launchNames.map((name) => [name, textType])),
};

/** The address of a `link`, or of a `navigate` or `open` action. */
export function compileAddress(written: JsonObject, context: Context): Expression {
  const { to } = written;
  if ((to === undefined) === (written.url === undefined)) {
    return fail(context, placeOf(written), 'bad-value', 'A link needs either "to" or "url".').code;
  }
  if (typeof to !== 'string') {
    const params = isObject(written.with) ? [compileValue(written, 'with', anyType, context).code] : [];
    return ['call', '$vet', compileValue(written, 'url', textType, context).code, ...params];
  }

  const { screens, routes } = context.project;
  context.used.add(`screen:${to}`);
  if (!screens.has(to))
    return failUnknown(context, placeOf(written, 'to'), 'screen', to, screens.keys()).code;
  const target = screens.get(to);
  const route = routes.find(({ screen }) => screen === to);
  // A broken screen, or a broken route table, has its own report.
  const isRouteTableSound = routes.length > 0 && routes.every(({ screen }) => screens.has(screen));
  if (!route && isRouteTableSound)
    fail(context, placeOf(written, 'to'), 'unknown-reference', `routes.json has no path for "${to}".`);
  if (!target || !route) return null;

  const params = target.params ?? {};
  const fields = mapValues(params, ({ type }) => namedTypes[type] ?? anyType);
  const required = Object.keys(params).filter((name) => params[name]?.required);
  const launch = written.launch
    ? [compilePayload(written, 'launch', launchChanges, 'launch parameter', context)]
    : [];
  return [
    'call',
    '$own',
    route.path,
    compilePayload(written, 'with', { kind: 'object', fields, required }, 'param', context),
    ...launch,
  ];
}
