// A description's examples as a fixture's data.
import { childPath } from '../../../schemas/endpoints/definition';
import { fieldTypes } from '../../../schemas/files/endpoint';
import { isObject, own, type Json } from '../../../schemas/values';
import { normalise } from '../profile/normalise';
import { makeSample } from '../sampleValues';
import { listNames, listParts, type Shape } from './shapes';

/** Undefined if it does not fit. */
function readScalar(word: keyof typeof fieldTypes, given: Json): Json | undefined {
  // Past this size, parsing has already changed the digits.
  if (typeof given === 'number' && Math.abs(given) > Number.MAX_SAFE_INTEGER) return undefined;
  // A fixture is read again as a lender's text is, and there the amount "1.234" could mean two things.
  const first = normalise(fieldTypes[word], given, { minorUnits: [] });
  const again = normalise(fieldTypes[word], first.value, { minorUnits: [] });
  return first.mismatches.length === 0 && again.value === first.value && again.mismatches.length === 0
    ? first.value
    : undefined;
}

/**
 * `given` as far as it fits the shape; `notes` is told where it does not. Where it says nothing, the schema's own
 * examples are taken, and then samples. Undefined where there is no example at all: the mock then makes its own.
 */
export function fixtureData(
  whole: Shape,
  given: Json | undefined,
  name: string,
  notes: string[],
): Json | undefined {
  const misfits = new Set<string>();
  let fitting = 0;

  function build(shape: Shape, written: Json | undefined, path: string): Json {
    let example = written === undefined ? shape.example : written;
    if (example !== undefined && example !== null) {
      if (shape.kind === 'scalar') example = readScalar(shape.word, example);
      else if (!(shape.kind === 'list' ? Array.isArray(example) : isObject(example))) example = undefined;
      if (example === undefined) misfits.add(path);
      else fitting++;
    }
    if (shape.kind === 'scalar' && example === null) return readScalar(shape.word, null) ?? null;
    if (shape.kind === 'scalar') return example ?? makeSample(fieldTypes[shape.word], `${name}.${path}`);
    if (example === null) return null;
    if (shape.kind === 'list')
      return (Array.isArray(example) ? example : [undefined]).map((item) =>
        build(shape.item, item, `${path}[]`),
      );
    // A field that an object's example omits is not filled in.
    const members = isObject(example) ? example : undefined;
    const fields = [...shape.fields].filter(([key]) => !members || own(members, key) !== undefined);
    return Object.fromEntries(
      fields.map(([key, field]) => [key, build(field, members?.[key], childPath(path, key))]),
    );
  }

  if (listParts(whole).length === 1 && whole.kind === 'object') return undefined;
  const data = build(whole, given, '');
  if (misfits.size > 0)
    notes.push(
      `its example${misfits.has('') ? '' : ` of ${listNames([...misfits])}`} does not fit its schema, and is left out`,
    );
  return fitting > 0 ? data : undefined;
}
