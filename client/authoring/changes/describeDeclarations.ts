// Changes to what a screen declares beside its nodes: its title, data, fields and the like.
import type { Sources } from '../../../schemas/messages/editor';
import { setValue, type JsonPath } from '../jsonEdits';
import { spellOut, valueInWords } from '../labels';
import { inWords, propertyName, shorten } from '../names';
import { listLeaves, readValue, valueAt } from '../project';
import { asObject, type Json } from '../../../schemas/values';
import { restoreLeaf, type Change } from './change';

type Note = Omit<Change, 'subject'>;

const nouns: Record<string, string> = {
  params: 'the address value',
  data: 'the lender’s data',
  fields: 'the field',
  computed: 'the formula',
  state: 'the state',
  stored: 'the stored value',
  actions: 'the steps',
};

export const inFull = (value: Json | undefined): string =>
  typeof value === 'string' ? value : (JSON.stringify(value) ?? '');

/** Two values as the sides of a note, in the plainest words that still tell them apart. */
export function tellApart(...spellings: [was: string, is: string][]): { before: string; after: string } {
  const [was = '', is = ''] = spellings.find(([left, right]) => left !== right) ?? spellings[0] ?? [];
  return { before: shorten(was, 300) || '(none)', after: shorten(is, 300) || '(none)' };
}

const picture = /[\w/-]+\.(?:svg|png|jpe?g|webp|gif)\b/gi;

/** Only the values that differ, so that one changed line of a long list is one line here. */
function describeValue(owner: string, file: string, path: JsonPath, before: Sources, after: Sources): Note[] {
  const [old, now] = [readValue(before, file, ...path), readValue(after, file, ...path)];
  if (inFull(old) === inFull(now)) return [];
  const takeBack = (): Sources => restoreLeaf(file, before, after, path);
  if (typeof (old ?? now) === 'object' && (old === undefined || now === undefined))
    return [{ what: `${old ? 'Removed' : 'Added'} ${owner}`, takeBack }];

  const [was = [], is = []] = [old, now].map((value) => [...(inFull(value).match(picture) ?? [])]);
  function withOldPicture(index: number): Sources {
    let count = 0;
    const written = JSON.stringify(now).replace(picture, (name) => (count++ === index && was[index]) || name);
    return { ...after, [file]: setValue(after[file] ?? '', path, JSON.parse(written) as Json) };
  }
  const replaced = was.flatMap((name, index) =>
    is[index] && is[index] !== name
      ? { what: 'Replaced a picture', before: name, after: is[index], takeBack: () => withOldPicture(index) }
      : [],
  );
  if (replaced.length > 0 && was.length === is.length) return replaced;

  const differing = (value: Json | undefined, other: Json | undefined): Json[] =>
    listLeaves(value).flatMap(([inner, leaf]) => (valueAt(other, inner) === leaf ? [] : [leaf]));
  const [from, to] = [differing(old, now), differing(now, old)];
  const [fromText, toText] = [from.map(inFull).join('; '), to.map(inFull).join('; ')];
  const sides = tellApart(
    [valueInWords(from, before), valueInWords(to, after)],
    [spellOut(fromText), spellOut(toText)],
    [fromText, toText],
  );
  return [{ what: `Changed ${owner}`, ...sides, takeBack }];
}

export function describeDeclarations(file: string, before: Sources, after: Sources): Note[] {
  const [old = {}, now = {}] = [before, after].map((sources) => asObject(readValue(sources, file)));
  return Object.keys({ ...old, ...now }).flatMap((key) => {
    if (key === 'sections' || key === 'variants') return [];
    if (!nouns[key])
      return describeValue(`“${propertyName(key)}” of this screen`, file, [key], before, after);
    return Object.keys({ ...asObject(old[key]), ...asObject(now[key]) }).flatMap((name) =>
      describeValue(`${nouns[key]} “${inWords(name)}”`, file, [key, name], before, after),
    );
  });
}
