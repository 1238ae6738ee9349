// A screen's text cut into its nodes, so that each can be merged by itself wherever it has moved, and put together again.
import { nodeAt, setValue } from '../jsonEdits';
import { indentAt, joinRows, detectLineBreak } from '../jsonRows';
import type { OutlineItem } from '../variants';
import { listMembers, getText, type Member } from './members';

/** The key of the file itself, whose children are its `sections`. */
export const rootKey = '';

export interface NodeEntry {
  /** Its text, from the left margin and with an empty list for its children. */
  text: string;
  parent: string | undefined;
  /** The space and comments around each child, by its key and in order. */
  children: Map<string, Pick<Member, 'before' | 'after' | 'comment'>>;
  /** What closes the list of its children. */
  end: string;
  endsInComma: boolean;
}

export type NodeTable = Map<string, NodeEntry>;

const getListPath = (key: string): string[] => [key === rootKey ? 'sections' : 'children'];

export function cutIntoNodes(
  source: string,
  roots: OutlineItem[],
  getKey: (item: OutlineItem) => string,
): NodeTable {
  const table: NodeTable = new Map();
  function cut(key: string, text: string, items: OutlineItem[], parent?: string): void {
    const list = nodeAt(text, getListPath(key));
    const entry: NodeEntry = { text, parent, children: new Map(), end: ']', endsInComma: false };
    table.set(key, entry);
    if (list?.type !== 'array') return;
    const { members, end, endsInComma } = listMembers({ node: list, source: text });
    Object.assign(entry, {
      text: `${text.slice(0, list.offset)}[]${text.slice(list.offset + list.length)}`,
      end,
      endsInComma,
    });
    for (const item of items) {
      const member = members[Number(item.path.at(-1))] as Member;
      entry.children.set(getKey(item), member);
      const margin = `\n${indentAt(text, member.value.node.offset)}`;
      cut(getKey(item), getText(member.value).replaceAll(margin, '\n'), item.children, key);
    }
  }
  cut(rootKey, source, roots);
  return table;
}

export function joinNodes(table: NodeTable, key = rootKey): string {
  const { text: own, children, end, endsInComma } = table.get(key) as NodeEntry;
  const text =
    children.size > 0 && !nodeAt(own, getListPath(key)) ? setValue(own, getListPath(key), []) : own;
  const list = nodeAt(text, getListPath(key));
  if (!list || children.size === 0) return text;
  let margin = indentAt(text, list.offset);
  const rows = [...children].map(([child, { before, after, comment }], index) => {
    if (before.includes('\n')) margin = indentAt(before, before.length);
    const body = joinNodes(table, child).replace(/\n(?![\r\n])/g, `\n${margin}`);
    return { space: before || (index > 0 ? ' ' : ''), body: body + after, comment };
  });
  const inside = joinRows(rows, end, endsInComma, detectLineBreak(text));
  return `${text.slice(0, list.offset)}[${inside}${text.slice(list.offset + list.length)}`;
}
