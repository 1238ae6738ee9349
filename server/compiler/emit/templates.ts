import { parseExpressionAt, type Expression as Syntax } from 'acorn';
import { memoize } from '../../../schemas/values/memoize';
import { placeInString, type Place } from '../../base/json/places';
import type { Project } from '../read/readProject';
import { fail, type Context } from './context';

const maxExpressionLength = 2000;

export interface Hole {
  syntax: Syntax;
  /** Where the text that acorn parsed starts in the string. */
  start: number;
}

type Template = readonly (string | Hole)[];

function parseTemplate(text: string, place: Place, context: Context): Template | undefined {
  const parts: (string | Hole)[] = [];
  let position = 0;
  for (let open = text.indexOf('{{'); open >= 0; open = text.indexOf('{{', position)) {
    const start = open + 2;
    const source = text.slice(start, start + maxExpressionLength);
    const refuse = (at: number, message: string): undefined =>
      void fail(context, placeInString(place, start + at), 'bad-expression', message);
    let syntax: Syntax;
    try {
      syntax = parseExpressionAt(source, 0, { ecmaVersion: 2020, preserveParens: true });
    } catch (error) {
      const { pos = 0, message } = error as Error & { pos?: number };
      return refuse(
        pos,
        `This expression cannot be read: ${message.replace(/ \(\d+:\d+\)$/, '').toLowerCase()}.`,
      );
    }
    const close = /^\s*\}\}/.exec(source.slice(syntax.end));
    if (!close)
      return refuse(
        syntax.end,
        `The expression should end here with }}. It may be ${maxExpressionLength} characters long.`,
      );
    if (open > position) parts.push(text.slice(position, open));
    parts.push({ syntax, start });
    position = start + syntax.end + close[0].length;
  }
  return position < text.length ? [...parts, text.slice(position)] : parts;
}

/** Every market and language has the same strings, so one compile parses each once. */
const templateCache = memoize<Project, Map<string, Template>>(() => new Map());

/** Splits a string into plain parts and parsed expressions. */
export function splitTemplate(text: string, place: Place, context: Context): Template | undefined {
  const known = templateCache(context.project);
  const template = known.get(text) ?? parseTemplate(text, place, context);
  if (template) known.set(text, template);
  return template;
}
