import type { Parameters } from '../../../schemas/files/screen';
import { isObject, mapValues, type JsonObject } from '../../../schemas/values';
import { locate } from '../../base/json/places';
import { declaredType } from '../types/declaredType';
import type { Context, Typed } from './context';
import { compileMembers, compileValue } from './values';

/** The values that a use of a fragment or of a named action gives its declared parameters. */
export function bindParameters(
  declared: Parameters,
  use: JsonObject,
  context: Context,
): Record<string, Typed> {
  const types = mapValues(declared, (declaration) => declaredType(declaration, 'type', context.report));
  const required = Object.keys(declared).filter((name) => declared[name]?.default === undefined);
  const given = compileMembers(
    isObject(use.with) ? use.with : {},
    types,
    required,
    locate(use, 'with'),
    'parameter',
    context,
  );
  return mapValues(types, (type, name) => {
    const value =
      given[name] ?? compileValue(declared[name] ?? {}, 'default', type, { ...context, locals: {} });
    // A quoted text keeps its identity, so that a parameter can carry a look or a tone.
    return { code: value.code, type: type.kind === 'text' && value.type.kind !== 'id' ? value.type : type };
  });
}
