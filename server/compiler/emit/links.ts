import { findRoute } from '../../../client/format/routes';
import type { Expression } from '../../../schemas/messages/compiled';
import type { ScreenFile } from '../../../schemas/files/screen';
import { launchNames } from '../../../schemas/values/launch';
import { asObject, isObject, mapValues, own, type Json, type JsonObject } from '../../../schemas/values';
import { locate } from '../../base/json/places';
import { checkDestination, vetted } from '../checks/checkLinks';
import { anyType, namedTypes, textType, type Type } from '../types/types';
import { compileWith } from './carry';
import { fail, failUnknown, type Context } from './context';
import { compilePayload, compileValue } from './values';

const launchChanges: Type = {
  kind: 'object',
  fields: Object.fromEntries(launchNames.map((name) => [name, textType])),
};

/** A screen's params, as the type of a link's `with`. */
function paramsType({ params = {} }: ScreenFile): Type {
  const fields = mapValues(params, ({ type }) => namedTypes[type] ?? anyType);
  return { kind: 'object', fields, required: Object.keys(params).filter((name) => params[name]?.required) };
}

/** A screen's id params that its reads send and can't do without, such as a loan's `orderId`. */
function neededIds({ params = {}, data = {} }: ScreenFile, { vocabulary }: Context): string[] {
  const requests = Object.values(data).map(({ endpoint }) => own(vocabulary.endpoints, endpoint)?.request);
  return Object.keys(params).filter((name) =>
    requests.some((request) => {
      const field = own(request?.properties, name);
      return field?.format === 'id' && field.default === undefined && !params[name]?.required;
    }),
  );
}

function compileParams(written: JsonObject, target: ScreenFile, context: Context): Expression {
  const code = compileWith(written, paramsType(target), 'param', context);
  const isKnown = Array.isArray(code) && (code[0] === 'object' || code[0] === 'const');
  const given = asObject(isKnown ? (code[1] as Json) : null);
  const ids = Object.keys(target.params ?? {}).filter((name) => target.params?.[name]?.type === 'id');
  const needed = neededIds(target, context);
  if (needed.length > 0 && !target.public && (isKnown || !code) && !ids.some((name) => given[name]))
    context.report(
      locate(written),
      'dropped-param',
      `The screen that this opens needs ${needed.join(' or ')}, and this link gives it none. Add that to this screen's params, or give it in "with".`,
    );
  return code;
}

/** The screen that an address written out in full opens, such as `/borrowDetail/`. */
function screenAt(url: Json | undefined, { project, used }: Context): ScreenFile | undefined {
  if (typeof url !== 'string' || !/^\/[\w/-]*$/.test(url)) return undefined;
  const name =
    project.routes[
      findRoute(
        project.routes.map(({ path }) => path),
        url,
      )
    ]?.screen;
  used.add(`screen:${name}`);
  return project.screens.get(name ?? '');
}

export function compileUrl(holder: object, key: string, params: Expression[], context: Context): Expression {
  const url = compileValue(holder, key, textType, context);
  // A broken expression has its own report.
  return url.type.kind === 'any' ? null : vetted(url.code, params, locate(holder, key), context);
}

/** The address of a `link`, or of a `navigate` or `open` action. */
export function compileAddress(written: JsonObject, context: Context): Expression {
  const { to } = written;
  if ((to === undefined) === (written.url === undefined)) {
    return fail(context, locate(written), 'bad-value', 'A link needs either "to" or "url".').code;
  }
  if (typeof to !== 'string') {
    const opened = screenAt(written.url, context);
    const params: Expression[] = [];
    if (opened) params.push(compileParams(written, opened, context));
    else if (isObject(written.with)) params.push(compileValue(written, 'with', anyType, context).code);
    return compileUrl(written, 'url', params, context);
  }

  const { screens, routes } = context.project;
  context.used.add(`screen:${to}`);
  if (!screens.has(to)) return failUnknown(context, locate(written, 'to'), 'screen', to, screens.keys()).code;
  const target = screens.get(to);
  const route = routes.find(({ screen }) => screen === to);
  // A broken screen, or a broken route table, has its own report.
  const isRouteTableSound = routes.length > 0 && routes.every(({ screen }) => screens.has(screen));
  if (!route && isRouteTableSound)
    fail(context, locate(written, 'to'), 'unknown-reference', `routes.json has no path for "${to}".`);
  if (!target || !route) return null;

  const launch = written.launch
    ? [compilePayload(written, 'launch', launchChanges, 'launch parameter', context)]
    : [];
  const code: Expression = ['call', '$own', route.path, compileParams(written, target, context), ...launch];
  checkDestination(code, route, locate(written, 'to'), context);
  return code;
}
