// Finds a string that someone saw on a phone, wherever it is written.
import type { Sources } from '../../../../schemas/messages/editor';
import { kindOfFile } from '../../../../schemas/files/folder';
import type { JsonPath } from '../../../authoring/jsonEdits';
import { filesOfKind, listLanguages, listLeaves, listMarkets, readValue } from '../../../authoring/project';
import { listTextKeys, getWording } from '../../../authoring/wording';

export type Hit =
  | { kind: 'text'; key: string }
  | { kind: 'value'; file: string; path: JsonPath }
  | { kind: 'document'; file: string; line: string };

const simplify = (text: string): string =>
  text
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .replace(/[‘’]/g, "'")
    .replace(/\s+/g, ' ')
    .trim()
    .toLowerCase();

/** 0 for the whole text, more for a looser match, undefined for none. */
function rank(text: string, wanted: string): number | undefined {
  const plain = simplify(text);
  if (plain.includes(wanted)) return plain === wanted ? 0 : 1;
  // On a phone its placeholders are filled in: "91 days" is "{count} days".
  const parts = plain.split(/\{\{[^]*?\}\}|\{\w+\}/);
  let position = 0;
  const hasAll = parts.every((part) => {
    const found = wanted.indexOf(part, position);
    position = found + part.length;
    return found >= 0;
  });
  return parts.length > 1 && parts.join('').trim().length >= 2 && hasAll ? 2 : undefined;
}

export const matches = (text: string, query: string): boolean => rank(text, simplify(query)) !== undefined;

/** Properties whose values are names for the compiler, not words for people. */
const unseen =
  /^(widget|id|do|name|endpoint|to|into|as|index|when|each|field|look|style|tone|size|align|layout|gap|icon|src|picture|busy|type|description|action|state|rule|mask|showFrom|showUntil|change|remove|move|before|after|condition|check|language|grouping|kind)$/;

export function search(sources: Sources, query: string): Hit[] {
  const wanted = simplify(query);
  const found: [rank: number, hit: Hit][] = [];
  const consider = (text: string, hit: Hit, penalty = 0): boolean => {
    const score = rank(text, wanted);
    return score !== undefined && found.push([score + penalty, hit]) > 0;
  };

  const [languages, markets] = [listLanguages(sources), [undefined, ...listMarkets(sources)]];
  for (const key of listTextKeys(sources)) {
    const isFound = languages.some((language) =>
      markets.some((market) =>
        consider(getWording(sources, key, language, market) ?? '', { kind: 'text', key }),
      ),
    );
    if (!isFound && (wanted.includes('.') || wanted === simplify(key))) consider(key, { kind: 'text', key });
  }
  for (const file of filesOfKind(sources, 'screen', 'fragment', 'market', 'app')) {
    const kind = kindOfFile(file);
    for (const [path, value] of listLeaves(readValue(sources, file))) {
      const isSeen =
        kind === 'market'
          ? !/^(text|theme|phone|language)$/.test(String(path[0]))
          : !unseen.test(String(path.at(-1))) &&
            (kind !== 'app' || /^(loading|failed)$/.test(String(path[0])));
      if (isSeen && typeof value === 'string')
        consider(
          value.replace(/\{\{[^]*?\}\}/g, (hole) => quotedIn(hole) || '{data}'),
          { kind: 'value', file, path },
          0.5,
        );
    }
  }
  for (const file of filesOfKind(sources, 'document'))
    sources[file]
      ?.split('\n')
      .some((line) => consider(line.replace(/[*_#]/g, ''), { kind: 'document', file, line }, 2));
  // An exact match drops the loose ones, such as "{min} to {max}".
  const hasWhole = found.some(([score]) => score < 1);
  return found
    .filter(([score, { kind }]) => !hasWhole || score < (kind === 'document' ? 4 : 2))
    .toSorted(([left], [right]) => left - right)
    .map(([, hit]) => hit);
}

/** The words in an expression such as `{{ paid ? 'Paid in full' : 'Still open' }}`. */
function quotedIn(hole: string): string {
  const quoted = [...hole.matchAll(/(\w\()?'([^']*)'/g)].filter(
    ([, call, text = '']) => !call && /[A-Z ]|[^ -~]/.test(text),
  );
  return quoted.map(([, , text]) => text).join(' ');
}
