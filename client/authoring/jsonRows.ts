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

export const detectLineBreak = (source: string): string => (source.includes('\r\n') ? '\r\n' : '\n');
export const detectIndent = (source: string): string => /\n([ \t]+)["{]/.exec(source)?.[1] ?? '  ';
export const indentAt = (source: string, offset: number): string =>
  /^[ \t]*/.exec(source.slice(source.lastIndexOf('\n', offset) + 1))?.[0] ?? '';

/** Each row also says where its body starts in the source. */
export function listRows(
  source: string,
  container: Node,
): { rows: (Row & { start: number })[]; end: string; endsInComma: boolean } {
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
    const start = position;
    position = child.offset + child.length;
    const member = source.slice(start, position);
    const gap = take(upToComma);
    endsInComma = gap !== '';
    return { space, body: member + gap.slice(0, -1), comment: take(restOfLine), start };
  });
  return { rows, end: source.slice(position, container.offset + container.length), endsInComma };
}

/** A container's text after its opening bracket. Nothing is left on the line of a `//` comment. */
export function joinRows(rows: Row[], end: string, endsInComma: boolean, lineBreak: string): string {
  const lines = rows.map(({ space, body, comment }, index) => {
    const comma = index < rows.length - 1 || endsInComma ? ',' : '';
    return space + body + comma + comment;
  });
  const needsBreak = (text: string, index: number): boolean =>
    !!rows[index - 1]?.comment.includes('//') && !/^[ \t]*[\r\n]/.test(text);
  return [...lines, end].map((text, index) => (needsBreak(text, index) ? lineBreak + text : text)).join('');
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
  const { rows, end, endsInComma }: { rows: Row[]; end: string; endsInComma: boolean } = listRows(
    source,
    container,
  );
  const [lineBreak, outer] = [detectLineBreak(source), indentAt(source, container.offset)];
  const [first] = rows;
  const isTall = (text = ''): boolean => text.includes('\n');
  const wasTall = !first || isTall(first.space);
  const indent = first && wasTall ? first.space.replace(/^[^]*\n/, '') : outer + detectIndent(source);
  const changed = change(rows, indent);

  // A container on one line is unfolded when it gets a row that is long, or that ends in a comment.
  const unfolds =
    !wasTall &&
    changed.some((row) => !rows.includes(row) && (isTall(row.body) || row.comment || row.body.length > 50));
  const usual = wasTall || unfolds ? lineBreak + indent : ' ';
  const placed = changed.map((row, index) => {
    let space = row === first ? usual : row.space || usual;
    if (index === 0) space = first?.space ?? usual;
    const body = unfolds && rows.includes(row) ? row.body.replaceAll(`\n${outer}`, `\n${indent}`) : row.body;
    return { space: unfolds ? usual : space, body, comment: row.comment };
  });

  let closing = end;
  if (end.trim().length === 1 && (!first || unfolds || changed.length === 0))
    closing = (changed.length > 0 ? lineBreak + outer : '') + end.trim();
  const { offset, length } = container;
  return (
    source.slice(0, offset + 1) +
    joinRows(placed, closing, endsInComma, lineBreak) +
    source.slice(offset + length)
  );
}
