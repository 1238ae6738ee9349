// What staff call things.
import { kindOfFile, nameOfFile } from '../../schemas/files/folder';

const wordsIn = (name: string): string[] =>
  name
    .replace(/([a-z\d])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .split(/[^\p{L}\p{N}]+/u)
    .filter(Boolean);

/** `loan-confirm` or `loanConfirm` → `Loan confirm`. */
export const inWords = (name: string): string =>
  wordsIn(name)
    .join(' ')
    .replace(/^./, (first) => first.toUpperCase());

const plainWords = (text: string): string[] => wordsIn(text.normalize('NFKD').replace(/[^ -~]/g, ''));
export const asFileName = (text: string): string => plainWords(text).join('-').slice(0, 60);
export const asIdentifier = (text: string): string =>
  plainWords(text)
    .slice(0, 4)
    .map((word, index) => (index ? inWords(word) : word))
    .join('');

const languageNames = new Intl.DisplayNames(['en'], { type: 'language' });

export function languageName(code: string): string {
  try {
    return languageNames.of(code) ?? code;
  } catch {
    return code;
  }
}

/** `text/id.json` → `Wording in Indonesian`. */
export function describeFile(file: string): string {
  const name = nameOfFile(file);
  return kindOfFile(file) === 'text' ? `Wording in ${languageName(name)}` : inWords(name);
}

/** `documents/privacy-policy.id.md` → `Privacy policy (Indonesian)`. */
export function documentTitle(file: string): string {
  const [name = '', language = ''] = nameOfFile(file).split('.');
  return `${inWords(name)} (${languageName(language)})`;
}

const propertyNames: Record<string, string> = {
  src: 'Source',
  alt: 'Description',
  when: 'Show only when',
  showFrom: 'Show from',
  showUntil: 'Show until',
  each: 'Repeat for each of',
  with: 'Settings',
  isSample: 'These details are samples',
  url: 'Address',
  urls: 'Photos',
  required: 'Message if it is empty',
  onAccent: 'Text on accent',
};

export const propertyName = (name: string): string =>
  Object.hasOwn(propertyNames, name) ? (propertyNames[name] ?? name) : inWords(name);

export const shorten = (text: string, length = 40): string =>
  text.length > length ? `${text.slice(0, length - 1).trimEnd()}…` : text;

export const listInWords = (items: string[]): string => new Intl.ListFormat('en-GB').format(items);
