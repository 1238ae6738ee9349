import { parse } from 'lossless-json';
import type { Wire } from './fieldMap';

export const maxJsonDepth = 64;

function isTooDeep(text: string): boolean {
  let depth = 0;
  let isInString = false;
  for (let index = 0; index < text.length; index++) {
    const character = text[index];
    if (isInString && character === '\\') index++;
    else if (character === '"') isInString = !isInString;
    else if (isInString) continue;
    else if (character === '}' || character === ']') depth--;
    else if ((character === '{' || character === '[') && ++depth > maxJsonDepth) return true;
  }
  return false;
}

/** Parses JSON without losing a digit. Its errors never quote the text, which may be a borrower's. */
export function parseWire(text: string): Wire {
  if (isTooDeep(text)) throw new Error(`is nested more than ${maxJsonDepth} deep`);
  try {
    return parse(text.replace(/^\ufeff/, ''));
  } catch {
    throw new Error(text.trim() ? 'is not JSON' : 'is empty');
  }
}
