// A three-way merge by structure that works on the text, so formatting and comments stay as they were.
import { findNodeAtLocation, parseTree, type ParseError } from 'jsonc-parser';
import type { Side } from '../../../schemas/messages/editor';
import { joinRows, detectLineBreak, type Row } from '../jsonRows';
import { toCanonical, listMembers, getText, type Member, type Piece } from './members';
import { mergeOrder } from './mergeOrder';

/** Says whose version stands at a place that both sides changed differently; undefined is a removal. */
export type OnClash = (place: string, mine: string | undefined, theirs: string | undefined) => Side;

/** For space and comments: whoever changed it wins. If both did, both comments stay. */
export function mergeTrivia(base: string | undefined, mine: string, theirs: string): string {
  if (mine === base || mine === theirs) return theirs;
  if (theirs === base) return mine;
  const comments = mine.match(/^\s*(?:(?:\/\/[^\n]*(?:\n|$)|\/\*(?:[^*]|\*(?!\/))*\*\/)\s*)+/)?.[0] ?? '';
  return theirs.includes(comments.trim()) ? theirs : comments + theirs.trimStart();
}

function mergeValue(
  base: Piece | undefined,
  mine: Piece,
  theirs: Piece,
  place: string,
  onClash: OnClash,
): string {
  const [myText, theirText] = [getText(mine), getText(theirs)];
  if (myText === theirText || (base && myText === getText(base))) return theirText;
  if (base && theirText === getText(base)) return myText;

  const { type } = mine.node;
  // Two moves of one node are not mixed: one side's move stands whole.
  const isMove = type === 'object' && !!findNodeAtLocation(mine.node, ['move']);
  const isContainer =
    !isMove &&
    (type === 'object' || type === 'array') &&
    theirs.node.type === type &&
    (base ? base.node.type === type : type === 'object');
  const merged = isContainer ? mergeMembers(base, mine, theirs, place, onClash) : undefined;
  if (merged !== undefined) return merged;
  const isClash = toCanonical(mine) !== toCanonical(theirs);
  return isClash && onClash(place, myText, theirText) === 'mine' ? myText : theirText;
}

function mergeMembers(
  base: Piece | undefined,
  mine: Piece,
  theirs: Piece,
  place: string,
  onClash: OnClash,
): string | undefined {
  const old = base ? listMembers(base) : { members: [], end: undefined };
  const [my, their] = [listMembers(mine, old.members), listMembers(theirs, old.members)];
  const listKeys = ({ members }: { members: Member[] }): string[] => members.map(({ key }) => key);
  const isList = mine.node.type === 'array';
  // Where both replaced the same unnamed item, keeping both replacements would run or show it twice.
  const replacedOnBoth = listKeys(old).some(
    (key) => key.startsWith('#') && !listKeys(my).includes(key) && !listKeys(their).includes(key),
  );
  const order =
    mergeOrder(listKeys(old), listKeys(my), listKeys(their)) ??
    (isList ? undefined : [...new Set([...listKeys(their), ...listKeys(my)])]);
  if (
    !order ||
    (isList &&
      replacedOnBoth &&
      [my, their].every((side) => listKeys(side).some((key) => key.startsWith('new '))))
  )
    return undefined;

  const rows = order.flatMap((key): Row[] => {
    const [was, mineNow, theirsNow] = [old, my, their].map(({ members }) =>
      members.find((member) => member.key === key),
    );
    const inner = place ? `${place}.${key}` : key;
    if (mineNow && theirsNow) {
      const value = mergeValue(was?.value, mineNow.value, theirsNow.value, inner, onClash);
      const merged = (part: 'before' | 'after' | 'comment'): string =>
        mergeTrivia(was?.[part], mineNow[part], theirsNow[part]);
      return [{ space: merged('before'), body: value + merged('after'), comment: merged('comment') }];
    }
    const only = mineNow ?? theirsNow;
    if (!only) return [];
    const isKept =
      !was ||
      (toCanonical(only.value) !== toCanonical(was.value) &&
        onClash(inner, mineNow && getText(mineNow.value), theirsNow && getText(theirsNow.value)) ===
          (mineNow ? 'mine' : 'theirs'));
    return isKept
      ? [{ space: only.before, body: getText(only.value) + only.after, comment: only.comment }]
      : [];
  });
  const end = mergeTrivia(old.end, my.end, their.end);
  const endsInComma = rows.length > 0 && their.endsInComma;
  return (isList ? '[' : '{') + joinRows(rows, end, endsInComma, detectLineBreak(theirs.source));
}

/** Undefined if one of the three is not JSON. */
export function mergeJson(base: string, mine: string, theirs: string, onClash: OnClash): string | undefined {
  const errors: ParseError[] = [];
  const [old, my, their] = [base, mine, theirs].map((source) => {
    const node = parseTree(source, errors, { allowTrailingComma: true });
    return node && { node, source };
  });
  if (errors.length > 0 || !old || !my || !their) return undefined;
  const around = (cut: (piece: Piece) => string): string => mergeTrivia(cut(old), cut(my), cut(their));
  return (
    around(({ node, source }) => source.slice(0, node.offset)) +
    mergeValue(old, my, their, '', onClash) +
    around(({ node, source }) => source.slice(node.offset + node.length))
  );
}
