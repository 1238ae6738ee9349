import type { Expression } from '../../../schemas/messages/compiled';
import { isObject, own, type JsonObject } from '../../../schemas/values';
import { mergeKeepingPlaces, locate, recordPlaces } from '../../base/json/places';
import { describe, fits, isTextual, type Type } from '../types/types';
import { fail, type Context } from './context';
import { compilePayload } from './values';

/**
 * A call's, a link's or a message's `with`, to which the screen's `carry` and params of the same name are added.
 */
export function compileWith(holder: JsonObject, wanted: Type, noun: string, context: Context): Expression {
  if (wanted.kind !== 'object') return null;
  const { params } = context.namespaces;
  const written = mergeKeepingPlaces(isObject(holder.with) ? holder.with : {}, {});
  const place = locate(holder, 'with');
  const carried: JsonObject = {};
  const { values } = recordPlaces(carried, place);
  for (const [name, type] of Object.entries(wanted.fields)) {
    const [given, value] = [own(written, name), own(context.screen.carry, name)];
    const isParam = params?.names.includes(name);
    if (isParam && (given === undefined ? value : given) === null && !wanted.required?.includes(name)) {
      delete written[name];
      continue;
    }
    if (value !== undefined && !(value === null && isParam)) {
      carried[name] = value;
      values.set(name, locate(context.screen.carry ?? {}, name));
      continue;
    }
    if (given !== undefined || !params || !isParam) continue;
    const param = params.resolve(name).type;
    const doesFit = fits(param, type) || (param.kind === 'integer' && isTextual(type));
    if (!doesFit)
      fail(
        context,
        place,
        'wrong-type',
        `The param "${name}" is ${describe(param)}, but this ${noun} is ${describe(type)}. Give it in "with".`,
      );
    carried[name] = doesFit ? `{{ params.${name} }}` : null;
    values.set(name, place);
  }
  return compilePayload(
    mergeKeepingPlaces(holder, { with: mergeKeepingPlaces(carried, written) }),
    'with',
    wanted,
    noun,
    context,
  );
}
