import { getNodeValue, type Node } from 'jsonc-parser';
import { listRows } from '../jsonRows';
import { asObject, type JsonObject } from '../../../schemas/values';

/** A JSON value, with the text that it was parsed from. */
export interface Piece {
  node: Node;
  source: string;
}

export interface Member {
  /** What makes it the same member in another version. */
  key: string;
  /** Space, comments and, in an object, the name. */
  before: string;
  value: Piece;
  /** What stands between it and its comma. */
  after: string;
  /** What follows its comma on the same line. */
  comment: string;
}

export const getText = ({ node, source }: Piece): string =>
  source.slice(node.offset, node.offset + node.length);
export const toCanonical = ({ node }: Piece): string => JSON.stringify(getNodeValue(node));

/** A step of a variant is known by what it does to which node: `change pay`. */
export function getStepKey({ change, remove, move, insert }: JsonObject): string | undefined {
  const subjects = Object.entries({ change, remove, move, insert: asObject(insert).id });
  return subjects.flatMap(([verb, id]) => (typeof id === 'string' ? `${verb} ${id}` : []))[0];
}

/** A node is known by its id, and a route by its path. */
function getName({ node }: Piece): string | undefined {
  const item = (node.type === 'object' ? getNodeValue(node) : {}) as JsonObject;
  const name = item.id ?? item.path;
  return typeof name === 'string' ? name : getStepKey(item);
}

/** Items without a name are matched to the base's by content, and the rest by order if they are as many. */
function keyItems(items: Member[], base: Member[] | undefined): void {
  const free = new Set(base?.filter(({ value }) => getName(value) === undefined));
  const unmatched = items.filter((item, index) => {
    const name = getName(item.value);
    const twin =
      name === undefined
        ? [...free].find(({ value }) => toCanonical(value) === toCanonical(item.value))
        : undefined;
    item.key = name ?? twin?.key ?? (base ? `new ${toCanonical(item.value)}` : `#${index}`);
    return name === undefined && !(twin && free.delete(twin));
  });
  if (unmatched.length === free.size)
    [...free].forEach(({ key }, index) => Object.assign(unmatched[index] ?? {}, { key }));
  const seen = new Set<string>();
  // Of two steps that move one node, the later one counts, and so keeps the plain key.
  for (const item of items.toReversed()) {
    while (seen.has(item.key)) item.key += "'";
    seen.add(item.key);
  }
}

/** An object's or a list's rows, each cut around its value and given its key. */
export function listMembers(
  { node, source }: Piece,
  base?: Member[],
): { members: Member[]; end: string; endsInComma: boolean } {
  const { rows, end, endsInComma } = listRows(source, node);
  const members = rows.map(({ space, body, comment, start }, index): Member => {
    const child = node.children?.[index] as Node;
    const [name, value = child] = child.type === 'property' ? (child.children ?? []) : [];
    const before = space + body.slice(0, value.offset - start);
    const after = body.slice(value.offset + value.length - start);
    return { key: String(name?.value), before, value: { node: value, source }, after, comment };
  });
  if (node.type === 'array') keyItems(members, base);
  return { members, end, endsInComma };
}
