// Cuts the packaged screens down to one market's, for `layar init --market`.
import { removeAndTidy, removeValue, setValue, withValue } from '../../client/authoring/jsonEdits';
import { marketsIn, patchesIn, treeIn } from '../../client/authoring/patches';
import { filesOfKind, listLanguages, listMarkets, readValue } from '../../client/authoring/project';
import { flatten } from '../../client/authoring/variants';
import { textsIn } from '../../client/authoring/wording';
import type { Vocabulary } from '../../schemas/endpoints/vocabulary';
import { kindOfFile, nameOfAsset, nameOfFile } from '../../schemas/files/folder';
import type { Sources } from '../../schemas/messages/editor';
import { asList, asObject, asText } from '../../schemas/values';
import { LayarError } from '../base/errors';
import type { Snapshot } from '../base/snapshot';
import { compile } from '../compiler/compile';
import { toSources } from '../compiler/sources';

type Files = Map<string, Uint8Array>;

/** Only the mock's test page links to these. Dragonpay serves the Philippines. */
const unlinkedScreens = ['dragonpay'];

function edit(files: Files, path: string, change: (source: string) => string): void {
  files.set(path, Buffer.from(change(Buffer.from(files.get(path) ?? []).toString())));
}

function dropLanguages(files: Files, sources: Sources, marketFile: string): void {
  const { language, languages } = asObject(readValue(sources, marketFile));
  const kept = [language, ...asList(languages)];
  for (const code of listLanguages(sources).filter((one) => !kept.includes(one))) {
    edit(files, 'app.json', (source) => removeValue(source, ['languages', code]));
    edit(files, marketFile, (source) => removeAndTidy(source, ['text', code]));
    for (const path of files.keys())
      if (path === `text/${code}.json` || path.endsWith(`.${code}.md`)) files.delete(path);
  }
}

function dropUnreachableScreens(files: Files, sources: Sources): void {
  const routes = asList(readValue(sources, 'routes.json')).map(asObject);
  for (const [index, { screen, mockOnly }] of [...routes.entries()].toReversed()) {
    if (!mockOnly && !unlinkedScreens.includes(asText(screen))) continue;
    edit(files, 'routes.json', (source) => removeValue(source, [index]));
    for (const path of filesOfKind(sources, 'screen')) if (nameOfFile(path) === screen) files.delete(path);
  }
}

/** A variant that only changes and removes nodes becomes the screen itself. Any other stays a variant. */
function foldVariant(screen: string, market: string): string {
  const patches = patchesIn(screen, market);
  if (!patches.every(({ change, remove }) => change ?? remove)) return screen;
  let source = removeAndTidy(screen, ['variants', market]);
  for (const { change, remove, set } of patches) {
    const path = flatten(treeIn(source)).find(({ node }) => node.id === (change ?? remove))?.path;
    if (!path) return screen;
    if (remove) source = removeValue(source, path);
    for (const [key, value] of Object.entries(asObject(set)))
      source = withValue(source, [...path, key], value ?? undefined);
  }
  return source;
}

function dropOtherVariants(screen: string, market: string): string {
  const others = marketsIn(screen).filter((one) => one !== market);
  const source = others.reduce((text, other) => removeAndTidy(text, ['variants', other]), screen);
  return foldVariant(removeValue(source, ['defaultMarket']), market);
}

function dropUnused(files: Files, vocabulary: Vocabulary): void {
  const { cachedScreens } = compile(files, { vocabulary });
  const used = new Set(cachedScreens.flatMap(({ lookups }) => lookups.map(([key]) => key)));
  const sources = toSources(files);
  for (const path of files.keys()) {
    const kind = kindOfFile(path);
    const name = kind === 'asset' ? nameOfAsset(path) : nameOfFile(path);
    if ((kind === 'asset' || kind === 'fragment') && !used.has(`${kind}:${name}`)) files.delete(path);
    for (const [key, text] of kind === 'text' ? textsIn(sources, name) : [])
      if (!used.has(`text:${key}`)) edit(files, path, (source) => removeAndTidy(source, text.path));
  }
}

export function keepOneMarket(packaged: Snapshot, market: string, vocabulary: Vocabulary): Snapshot {
  const files = new Map(packaged);
  const sources = toSources(packaged);
  const markets = listMarkets(sources);
  const kept = markets.find(({ id }) => id === market.toLowerCase());
  if (!kept) {
    const names = markets.map(({ id }) => id).join(' or ');
    throw new LayarError(
      'not-found',
      `There is no market "${market}". Choose ${names}. Nothing was written.`,
    );
  }
  for (const { file } of markets) if (file !== kept.file) files.delete(file);
  edit(files, 'app.json', (source) => setValue(source, ['defaultMarket'], kept.id));
  for (const path of filesOfKind(sources, 'screen'))
    edit(files, path, (source) => dropOtherVariants(source, kept.id));
  dropLanguages(files, sources, kept.file);
  dropUnreachableScreens(files, sources);
  dropUnused(files, vocabulary);
  return files;
}
