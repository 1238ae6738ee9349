import { createScanner, parseTree, printParseErrorCode, type Node, type ParseError } from 'jsonc-parser';
import type { Json, JsonObject } from '../../../schemas/values';
import { decodeText } from './decode';
import { lineAndColumn, recordPlaces, type Place, type SourceText } from './places';
import type { Report } from './problems';

const maxNesting = 64;

const causes: Record<string, string> = {
  CommaExpected: 'A comma is missing before this.',
  ColonExpected: 'A colon is missing before this.',
  ValueExpected: 'A value is missing here.',
  PropertyNameExpected: 'A name in double quotes is missing here.',
  CloseBraceExpected: 'A closing } is missing.',
  CloseBracketExpected: 'A closing ] is missing.',
  EndOfFileExpected: 'There is more here after the end; look for a } or ] too many.',
  UnexpectedEndOfString: 'This text has no closing quote on its line.',
  UnexpectedEndOfComment: 'This comment is never closed.',
  InvalidEscapeCharacter: 'A backslash in a text must be written twice.',
  InvalidCharacter: 'A tab or another control character inside a text must be escaped, as in \\t.',
  InvalidSymbol: 'This is not JSON. Names and texts go in straight double quotes.',
};

function describeCause(error: ParseError, text: string): string {
  if (!text.trim()) return 'The file is empty.';
  const character = text[error.offset] ?? '';
  if (/[“”‘’]/.test(character)) return 'Curly quotes are not JSON. Use straight double quotes (").';
  if (/[\u00a0\u200b\u3000]/.test(character))
    return 'This is a special kind of space. Replace it with a plain one.';
  return causes[printParseErrorCode(error.error)] ?? 'This is not well-formed JSON.';
}

/** The parser recurses, so depth is measured first. */
export function findTooDeep(text: string): number | undefined {
  const scanner = createScanner(text, true);
  let depth = 0;
  while (scanner.getPosition() < text.length) {
    scanner.scan();
    const token = text[scanner.getTokenOffset()];
    if (token === '{' || token === '[') depth++;
    else if (token === '}' || token === ']') depth = Math.max(0, depth - 1);
    if (depth > maxNesting) return scanner.getTokenOffset();
  }
  return undefined;
}

function toValue(node: Node, source: SourceText, report: Report): Json {
  const at = ({ offset }: Node): Place => ({ source, offset });
  if (node.type !== 'array' && node.type !== 'object') return node.value as Json;
  const children = node.children ?? [];
  if (node.type === 'array') {
    const items = children.map((child) => toValue(child, source, report));
    const { values } = recordPlaces(items, at(node));
    children.forEach((child, index) => values.set(String(index), at(child)));
    return items;
  }
  const members: JsonObject = {};
  const { keys, values } = recordPlaces(members, at(node));
  for (const { children: [keyNode, valueNode] = [] } of children) {
    if (!keyNode || !valueNode) continue;
    const key = String(keyNode.value);
    const first = keys.get(key);
    if (first) {
      const lines = `lines ${lineAndColumn(first).line} and ${lineAndColumn(at(keyNode)).line}`;
      report(at(keyNode), 'duplicate-key', `"${key}" is given twice, on ${lines}. Keep one.`);
    } else if (key === '__proto__') report(at(keyNode), 'bad-value', '"__proto__" cannot be a name.');
    else if (key !== '$schema') {
      keys.set(key, at(keyNode));
      values.set(key, at(valueNode));
      members[key] = toValue(valueNode, source, report);
    }
  }
  return members;
}

/** Parses a JSON file that a person edits, recording where everything stands. Undefined if it is broken. */
export function parseJsonFile(path: string, bytes: Uint8Array, report: Report): object | undefined {
  const source = decodeText(path, bytes, report);
  if (!source) return undefined;
  const fail = (offset: number, ...problem: [Parameters<Report>[1], string]): undefined =>
    void report({ source, offset }, ...problem);

  const tooDeep = findTooDeep(source.text);
  if (tooDeep !== undefined)
    return fail(tooDeep, 'too-large', `This is nested more than ${maxNesting} deep.`);
  const errors: ParseError[] = [];
  const tree = parseTree(source.text, errors, { allowTrailingComma: true });
  // Later errors are mostly echoes of the first.
  if (errors[0]) return fail(errors[0].offset, 'bad-json', describeCause(errors[0], source.text));
  const value = tree && toValue(tree, source, report);
  return value && typeof value === 'object' ? value : fail(0, 'bad-json', 'The file must start with { or [.');
}
