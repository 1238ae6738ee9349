// Changes to a JSON text that leave its formatting and comments as they were, so that diffs stay small.
import { findNodeAtLocation, parseTree, type Node } from 'jsonc-parser';
import type { Json } from '../../schemas/values';
import { changeRows, indentAt, detectIndent, detectLineBreak, listRows, type Row } from './jsonRows';

export type JsonPath = readonly (string | number)[];

const maxWidth = 100;

export function nodeAt(source: string, path: JsonPath): Node | undefined {
  const root = parseTree(source, [], { allowTrailingComma: true });
  return root && findNodeAtLocation(root, [...path]);
}

/** On one line if that fits. */
export function formatValue(value: Json, indent = '', like = ''): string {
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  const inner = indent + detectIndent(like);
  const members = Array.isArray(value)
    ? value.map((item) => formatValue(item, inner, like))
    : Object.entries(value).map(([key, item]) => `${JSON.stringify(key)}: ${formatValue(item, inner, like)}`);
  const [open, pad, close] = Array.isArray(value) ? ['[', '', ']'] : ['{', ' ', '}'];
  if (members.length === 0) return open + close;
  const line = open + pad + members.join(', ') + pad + close;
  if (!line.includes('\n') && indent.length + line.length <= maxWidth) return line;
  const lineBreak = detectLineBreak(like);
  return open + members.map((member) => lineBreak + inner + member).join(',') + lineBreak + indent + close;
}

const newRow = (body: string): Row => ({ space: '', body, comment: '' });

/** Sets a value, making the objects and lists on the way. An index past a list's end appends. */
export function setValue(source: string, path: JsonPath, value: Json): string {
  const node = nodeAt(source, path);
  if (node) {
    const text = formatValue(value, indentAt(source, node.offset), source);
    return source.slice(0, node.offset) + text + source.slice(node.offset + node.length);
  }
  const key = path.at(-1);
  if (key === undefined) return formatValue(value);
  const isItem = typeof key === 'number';
  const parent = nodeAt(source, path.slice(0, -1));
  if (parent?.type !== (isItem ? 'array' : 'object'))
    return setValue(source, path.slice(0, -1), isItem ? [value] : { [key]: value });
  // A node reads best with its children last.
  const children = (parent.children ?? []).findIndex((member) => member.children?.[0]?.value === 'children');
  return changeRows(source, parent, (rows, indent) => {
    const row = newRow((isItem ? '' : `${JSON.stringify(key)}: `) + formatValue(value, indent, source));
    if (isItem || (children < 0 && key !== 'id')) return [...rows, row];
    return rows.toSpliced(key === 'id' ? 0 : children, 0, row);
  });
}

export function removeValue(source: string, path: JsonPath): string {
  const node = nodeAt(source, path);
  const member = node?.parent?.type === 'property' ? node.parent : node;
  const container = member?.parent;
  if (!member || !container) return source;
  return changeRows(source, container, (rows) =>
    rows.filter((_, index) => container.children?.[index] !== member),
  );
}

/** Undefined removes. */
export const withValue = (source: string, path: JsonPath, value: Json | undefined): string =>
  value === undefined ? removeValue(source, path) : setValue(source, path, value);

/** Removes a value, and then each object or list above it that this leaves empty, keeping the first `depth`. */
export function removeAndTidy(source: string, path: JsonPath, depth = 0): string {
  const removed = removeValue(source, path);
  const parent = path.slice(0, -1);
  const isEmptied = parent.length > depth && nodeAt(removed, parent)?.children?.length === 0;
  return isEmptied ? removeAndTidy(removed, parent, depth) : removed;
}

function insertRow(source: string, path: JsonPath, rowAt: (indent: string) => Row): string {
  const listPath = path.slice(0, -1);
  const list = nodeAt(source, listPath);
  if (list?.type !== 'array') return insertRow(setValue(source, listPath, []), path, rowAt);
  return changeRows(source, list, (rows, indent) => rows.toSpliced(Number(path.at(-1)), 0, rowAt(indent)));
}

/** Makes `value` the list's item at the path's last index. */
export const insertItem = (source: string, path: JsonPath, value: Json): string =>
  insertRow(source, path, (indent) => newRow(formatValue(value, indent, source)));

/** Where `path` points once the list's item at `removed` is gone. */
export function pathAfterRemoving(path: JsonPath, removed: JsonPath): JsonPath {
  const depth = removed.length - 1;
  const isLater = removed.every((part, index) =>
    index < depth ? part === path[index] : Number(part) < Number(path[index]),
  );
  return isLater ? path.with(depth, Number(path[depth]) - 1) : path;
}

/** Moves a list's item, with its comments, to where `to` points now. */
export function moveItem(source: string, from: JsonPath, to: JsonPath): string {
  const node = nodeAt(source, from);
  const row = node?.parent && listRows(source, node.parent).rows[Number(from.at(-1))];
  if (!node || !row) return source;
  const oldIndent = indentAt(source, node.offset);
  return insertRow(removeValue(source, from), pathAfterRemoving(to, from), (indent) => ({
    ...row,
    space: '',
    body: row.body.replaceAll(`\n${oldIndent}`, `\n${indent}`),
  }));
}

/** Lines and columns count from 1, as the checker's do. */
export function toOffset(source: string, line: number, column: number): number {
  const before = source.split(/(?<=\n|\r(?!\n))/, line - 1).join('');
  return Math.min(source.length, before.length + column - 1);
}
