import type { DraftStatus, Sources } from '../../../schemas/messages/editor';
import { kindOfFile, nameOfAsset, nameOfFile } from '../../../schemas/files/folder';
import { changesBetween, listLanguages, listMarkets } from '../project';
import { listTextKeys, getWording } from '../wording';

function wordingReader(sources: Sources): (key: string) => string {
  const [languages, markets] = [listLanguages(sources), listMarkets(sources)];
  return (key) =>
    JSON.stringify(
      languages.map((language) => markets.map((market) => getWording(sources, key, language, market))),
    );
}

/** The screens that were changed, then those that show a changed shared part, image, document or text. */
export function changedScreens(before: Sources, after: Sources, usage: DraftStatus['usage']): string[] {
  const files = Object.keys(changesBetween(before, after));
  const named = (kind: string): string[] => files.filter((file) => kindOfFile(file) === kind);
  const [old, now] = [wordingReader(before), wordingReader(after)];
  const used = [
    ...named('fragment').map((file) => `fragment:${nameOfFile(file)}`),
    ...named('asset').map((file) => `asset:${nameOfAsset(file)}`),
    ...named('document').map((file) => `document:${nameOfFile(file)}`),
    ...listTextKeys(after).flatMap((key) => (old(key) === now(key) ? [] : [`text:${key}`])),
  ];
  return [...new Set([...named('screen').map(nameOfFile), ...used.flatMap((key) => usage[key] ?? [])])];
}
