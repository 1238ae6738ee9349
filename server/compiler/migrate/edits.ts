// A migration is a list of edits, so that the same one can change a parsed file or its text.
import { insertItem, withValue, type JsonPath } from '../../../client/authoring/jsonEdits';
import { valueAt } from '../../../client/authoring/project';
import { isObject, type Json, type JsonObject } from '../../../schemas/values';
import { locate, recordPlaces, type Place } from '../../base/json/places';

export interface Edit {
  file: string;
  /** If it ends in a number, the value is inserted there in a list. */
  path: JsonPath;
  /** Undefined removes. */
  value: Json | undefined;
}

export interface ParsedFile {
  file: string;
  root: JsonObject;
}

/** An object in a file, with the object that holds it. */
export interface Site {
  file: string;
  path: JsonPath;
  node: JsonObject;
  parent: JsonObject;
}

export function findSites({ file, root }: ParsedFile): Site[] {
  const sites: Site[] = [];
  function visit(value: Json, path: JsonPath, parent: JsonObject): void {
    if (Array.isArray(value)) value.forEach((item, index) => visit(item, [...path, index], parent));
    if (!isObject(value)) return;
    sites.push({ file, path, node: value, parent });
    for (const [key, inner] of Object.entries(value)) visit(inner, [...path, key], value);
  }
  visit(root, [], {});
  return sites;
}

const isInsertion = ({ path }: Edit): boolean => typeof path.at(-1) === 'number';
const sortKey = ({ path }: Edit): string => path.map((part) => String(part).padStart(8, '0')).join('/');

/** Each once. Insertions come last and from the end, so that no path is shifted before it is used. */
function inOrder(edits: Edit[]): Edit[] {
  const unique = [...new Map(edits.map((edit) => [JSON.stringify(edit), edit])).values()];
  const insertions = unique.filter(isInsertion).toSorted((a, b) => (sortKey(a) < sortKey(b) ? 1 : -1));
  return [...unique.filter((edit) => !isInsertion(edit)), ...insertions];
}

/** Comments and formatting stay. */
export const editText = (source: string, edits: Edit[]): string =>
  inOrder(edits).reduce(
    (text, edit) =>
      isInsertion(edit)
        ? insertItem(text, edit.path, edit.value ?? null)
        : withValue(text, edit.path, edit.value),
    source,
  );

function placeAll(value: Json, place: Place): Json {
  if (typeof value !== 'object' || !value) return value;
  recordPlaces(value, place);
  for (const inner of Object.values(value)) placeAll(inner, place);
  return value;
}

/** Changes a parsed file in place. What is added points at the place around it, so problems name the file's own lines. */
export function editParsed(root: Json, edits: Edit[]): void {
  function put(path: JsonPath, value: Json | undefined): void {
    const [outer, key = ''] = [path.slice(0, -1), path.at(-1)];
    const holder = valueAt(root, outer);
    if (holder === undefined)
      return put(outer, typeof key === 'number' ? [value ?? null] : { [key]: value ?? null });
    if (typeof holder !== 'object' || !holder) return;
    const placed = placeAll(structuredClone(value ?? null), locate(holder));
    if (Array.isArray(holder)) holder.splice(Number(key), 0, placed);
    else if (value === undefined) delete holder[key];
    else holder[key] = placed;
  }
  for (const { path, value } of inOrder(edits)) put(path, value);
}
