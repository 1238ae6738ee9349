// An object or a list as rows of text, which can be added, dropped and moved without touching the others.
import type { Node } from 'jsonc-parser';

export interface Row {
  /** The white space before it. */
  space: string;
  /** The comments above it, and the member itself. */
  body: string;
  /** What follows it on its line, after any comma. */
  comment: string;
}

const trivia = String.raw`(?:\s|//[^\r\n]*(?![^\r\n])|/\*(?:[^*]|\*(?!/))*\*/)*`;
const upToComma = new RegExp(`${trivia},`, 'y');
const restOfLine = /(?:[ \t]*\/\*(?:[^*\n]|\*(?!\/))*\*\/)*(?:[ \t]*\/\/[^\r\n]*)?(?=[ \t]*[\r\n])/y;

export const lineBreakOf = (source: string): string => (source.includes('\r\n') ? '\r\n' : '\n');
export const indentUnitOf = (source: string): string => /\n([ \t]+)["{]/.exec(source)?.[1] ?? '  ';
export const indentAt = (source: string, offset: number): string =>
  /^[ \t]*/.exec(source.slice(source.lastIndexOf('\n', offset) + 1))?.[0] ?? '';

export function rowsOf(source: string, container: Node): { rows: Row[]; end: string; endsInComma: boolean } {
  let position = container.offset + 1;
  let endsInComma = false;
  function take(pattern: RegExp): string {
    pattern.lastIndex = position;
    const taken = pattern.exec(source)?.[0] ?? '';
    position += taken.length;
    return taken;
  }
  const rows = (container.children ?? []).map((child) => {
    const space = take(/\s*/y);
    const member = source.slice(position, (position = child.offset + child.length));
    const gap = take(upToComma);
    endsInComma = gap !== '';
    return { space, body: member + gap.slice(0, -1), comment: take(restOfLine) };
  });
  return { rows, end: source.slice(position, container.offset + container.length), endsInComma };
}

/**
 * Rewrites a container with the rows that `change` gives. It is told the indent that a row has there,
 * and a new row needs no `space`.
 */
export function changeRows(
  source: string,
  container: Node,
  change: (rows: Row[], indent: string) => Row[],
): string {
  const { rows, end, endsInComma } = rowsOf(source, container);
  const [lineBreak, outer] = [lineBreakOf(source), indentAt(source, container.offset)];
  const [first] = rows;
  const isTall = (text = ''): boolean => text.includes('\n');
  const wasTall = !first || isTall(first.space);
  const indent = first && wasTall ? first.space.replace(/^[^]*\n/, '') : outer + indentUnitOf(source);
  const changed = change(rows, indent);

  // A container on one line is unfolded when it gets a row that is long, or that ends in a comment.
  const unfolds =
    !wasTall &&
    changed.some((row) => !rows.includes(row) && (isTall(row.body) || row.comment || row.body.length > 50));
  const usual = wasTall || unfolds ? lineBreak + indent : ' ';
  let isInComment = false;
  const afterComment = (text: string): string =>
    isInComment && !/^[ \t]*[\r\n]/.test(text) ? lineBreak + text : text;
  const texts = changed.map((row, index) => {
    let space = row === first ? usual : row.space || usual;
    if (index === 0) space = first?.space ?? usual;
    const comma = index < changed.length - 1 || endsInComma ? ',' : '';
    const body = unfolds && rows.includes(row) ? row.body.replaceAll(`\n${outer}`, `\n${indent}`) : row.body;
    const text = afterComment((unfolds ? usual : space) + body + comma + row.comment);
    isInComment = row.comment.includes('//');
    return text;
  });

  let closing = end;
  if (end.trim().length === 1 && (!first || unfolds || changed.length === 0))
    closing = (changed.length > 0 ? lineBreak + outer : '') + end.trim();
  const { offset, length } = container;
  return source.slice(0, offset + 1) + texts.join('') + afterComment(closing) + source.slice(offset + length);
}
