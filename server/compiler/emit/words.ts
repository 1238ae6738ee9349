import type { Written } from '../../../schemas/files/shapes';
import { isParameterKey } from '../../../client/authoring/fragments';
import { asList, isObject, type Json } from '../../../schemas/values';
import { memoize } from '../../../schemas/values/memoize';
import { locate, locateKey, recordPlaces } from '../../base/json/places';
import { objectsIn } from '../objectsIn';

/** `from` is the written key at which its mistakes are reported. */
type Member = [key: string, value: Json, from?: string | undefined];

function build(written: Written, members: Member[]): Written {
  const node: Written = {};
  const { keys, values } = recordPlaces(node, locate(written));
  for (const [key, value, from = 'widget'] of members) {
    node[key] = value;
    keys.set(key, locateKey(written, from));
    values.set(key, locate(written, from));
  }
  return node;
}

/** `{ "widget": "amount", "label": … }` as `{ "widget": "fragment", "name": "amount", "with": { "label": … } }`. */
export const inLongForm = memoize((written: Written): Written => {
  const members = Object.entries(written).map(([key, value]): Member => [key, value, key]);
  return build(written, [
    ...members.filter(([key]) => !isParameterKey(key)),
    ['widget', 'fragment'],
    ['name', written.widget ?? null],
    [
      'with',
      build(
        written,
        members.filter(([key]) => isParameterKey(key)),
      ),
    ],
  ]);
});

const propertyIn = (value: Json): string | undefined =>
  typeof value === 'string' && value.startsWith('$') ? value.slice(1) : undefined;

/**
 * The plain node that a word stands for. In its template `$title` is that property of the word, and an inner node
 * that needs one that was not given is left out. The other properties and the children go to the node marked
 * `isMain`, or else to the outer one.
 */
export function expandWord(template: Written, written: Written): Written {
  const parts = objectsIn(template);
  const main = parts.find(({ isMain }) => isMain) ?? template;
  const named = new Set(parts.flatMap((part) => Object.values(part).map(propertyIn)));
  const rest = Object.entries(written).filter(([key]) => isParameterKey(key) && !named.has(key));

  function expand(node: Written): Written[] {
    const { children, isMain: _, ...properties } = node;
    const members = Object.entries(properties).flatMap(([key, value]): Member[] => {
      const from = propertyIn(value);
      return from && written[from] === undefined ? [] : [[key, from ? (written[from] ?? null) : value, from]];
    });
    if (node !== template && members.length < Object.keys(properties).length) return [];
    const inner: Json[] = asList(children).filter(isObject).flatMap(expand);
    if (node === main) {
      members.push(...rest.map(([key, value]): Member => [key, value, key]));
      inner.push(...asList(written.children));
    }
    return [build(written, inner.length > 0 ? [...members, ['children', inner]] : members)];
  }

  return expand(template)[0] ?? written;
}
