import type { Written } from '../../../schemas/files/shapes';
import { own } from '../../../schemas/values';
import { locate, locateKey } from '../../base/json/places';
import { nearestName } from '../../base/json/problems';
import { validate } from '../../base/json/validate';
import { fail, failUnknown, type CompileTarget } from './context';

/** The schema that each has passed. It is met again in every market and language. */
const passed = new WeakMap<Written, object>();

/** Validates a node or an action against the one schema that its kind picks. Gives that kind if all is well. */
export function validateKind(
  written: Written,
  key: 'widget' | 'do',
  schemas: Record<string, object>,
  target: CompileTarget,
  otherNames: Iterable<string> = [],
): string | undefined {
  const kind = written[key];
  const noun = key === 'do' ? 'action' : 'widget';
  if (typeof kind !== 'string') {
    const misspelt = Object.keys(written).find(
      (name) => name !== 'id' && name !== 'to' && nearestName(name, [key]),
    );
    const place = misspelt ? locateKey(written, misspelt) : locate(written);
    fail(target, place, 'missing-property', `This needs "${key}", the name of a kind of ${noun}.`);
    return undefined;
  }
  const schema = own(schemas, kind);
  if (!schema) {
    failUnknown(target, locate(written, key), noun, kind, [...Object.keys(schemas), ...otherNames]);
    return undefined;
  }
  if (passed.get(written) !== schema && !validate(schema, written, target.report)) return undefined;
  passed.set(written, schema);
  return kind;
}
