// Nodes and values in plain words, for the outline and for the list of changes.
import type { Sources } from '../../schemas/messages/editor';
import { isObject, type Json, type JsonObject } from '../../schemas/values';
import { inWords, propertyName, shorten } from './names';
import { addedPrefix } from './pairNodes';
import { listLanguages, textIn } from './project';
import { flatten, type OutlineItem } from './variants';
import { textsIn } from './wording';

export const holes = /\{\{([^]*?)\}\}(?!\})/g;

/** `money(data.offer.amount)` → `Offer › Amount`. */
export function expressionInWords(expression: string): string {
  const path = /[A-Za-z]\w*(\.\w+)+/.exec(expression)?.[0] ?? expression;
  return path
    .replace(/^(data|computed|state|fields|params)\./, '')
    .split('.')
    .map(inWords)
    .join(' › ');
}

const dataPath =
  /(?<![\w'./-])(?:data|computed|state|fields|params|stored|market|item|page|launch)(?:\.\w+)+/g;
const operators = { '==': 'is', '!=': 'is not', '&&': 'and', '||': 'or' };

/** `{{ data.loan.orderStatus == 180 }}` → `“Loan › Order status” is 180`. */
export const spellOut = (text: string): string =>
  text
    .replace(holes, (_, expression: string) =>
      expression.trim().replace(/==|!=|&&|\|\|/g, (sign) => operators[sign as keyof typeof operators]),
    )
    .replace(dataPath, (path) => `“${expressionInWords(path)}”`);

/** What a borrower would read, with data as `[its name]`. */
export function valueInWords(
  value: Json | undefined,
  sources: Sources,
  language = listLanguages(sources)[0] ?? '',
): string {
  if (value === undefined || value === null) return '';
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  const inner = (part: Json): string => valueInWords(part, sources, language);
  if (Array.isArray(value)) return value.map(inner).join('; ');
  if (isObject(value))
    return Object.entries(value)
      .map(([key, part]) => `${propertyName(key).toLowerCase()} ${inner(part)}`)
      .join(', ');
  return String(value).replace(holes, (_, expression: string) => {
    const key = /^\s*t\(\s*['"]([^'"]+)/.exec(expression)?.[1];
    const wordingIn = (code: string): string | undefined =>
      (textsIn(sources, code).get(key ?? '') ?? textsIn(sources, code).get(`${key}.other`))?.text;
    return (
      wordingIn(language) ??
      wordingIn(listLanguages(sources)[0] ?? '') ??
      `[${expressionInWords(expression)}]`
    );
  });
}

const boxKinds: Record<string, string> = {
  page: 'Page',
  card: 'Card',
  hero: 'Highlight card',
  bar: 'Bottom bar',
};
const widgetKinds: Record<string, string> = {
  modal: 'Dialog',
  fragment: 'Shared part',
  box: 'Group',
  wide: 'Band',
};

export function kindName({ widget, look }: JsonObject): string {
  const name = textIn(widget);
  return (
    textIn(boxKinds[widget === 'box' ? textIn(look) : name]) || textIn(widgetKinds[name]) || inWords(name)
  );
}

/** What tells an item from its siblings: its words, its name, or the first words inside it. */
export function itemCaption(item: OutlineItem, sources: Sources, language?: string): string {
  const ownWords = ({ node }: OutlineItem): string =>
    valueInWords(node.text ?? node.label ?? node.title ?? node.src ?? node.rows, sources, language);
  const { id, name, widget } = item.node;
  // Generated ids, such as `text-1-0`, are left out.
  const chosenId =
    textIn(id).replace(/(-\d+)+$/, '') === widget || textIn(id).startsWith(addedPrefix) ? '' : textIn(id);
  const inside = (): string => flatten(item.children).map(ownWords).find(Boolean) ?? '';
  return shorten(
    ownWords(item) ||
      (textIn(name).includes('{{') ? valueInWords(name, sources, language) : inWords(textIn(name))) ||
      inWords(chosenId) ||
      inside(),
  );
}

/** `the button “Pay now”`. */
export function nameOfItem(item: OutlineItem, sources: Sources): string {
  const caption = itemCaption(item, sources);
  return `the ${kindName(item.node).toLowerCase()}${caption && ` “${caption}”`}`;
}
