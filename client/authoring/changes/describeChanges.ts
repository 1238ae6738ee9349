// The differences between two sets of sources, for people who don't read JSON.
import type { ChangeNote, Sources } from '../../../schemas/messages/editor';
import { kindOfFile, nameOfAsset, nameOfFile, type FileKind } from '../../../schemas/files/folder';
import { asList, asObject, type Json } from '../../../schemas/values';
import { insertItem, removeValue } from '../jsonEdits';
import { valueInWords } from '../labels';
import { inWords, propertyName } from '../names';
import { changesBetween, listMarkets, readValue, textIn, withChanges } from '../project';
import { getWording } from '../wording';
import { bothSides, changedLeaves, restoreLeaf, verbFor, type Change, type Describer } from './change';
import { describeScreen } from './describeScreen';
import { describeDocument, describeTexts, wordingNote } from './describeWording';
import { dropLeftovers } from './leftovers';

const restoreFile = (file: string, before: Sources, after: Sources): Sources =>
  withChanges(after, { [file]: before[file] ?? null });

const describeSettings: Describer = (file, before, after) => {
  const market = listMarkets({ ...before, ...after }).find((one) => one.file === file);
  return changedLeaves(file, before, after).map(([path, ...values]) => {
    const [group, language = '', key = ''] = path.map(String);
    const shared = {
      ...(market && { only: market.name }),
      takeBack: () => restoreLeaf(file, before, after, path),
    };
    if (market && group === 'text') {
      const [old, now] = [before, after].map((sources) => getWording(sources, key, language, market));
      return { ...wordingNote(language, old, now), ...shared };
    }
    const isTheme = group === 'theme';
    const [old, now] = [before, after].map((sources, side) => {
      const value = values[side] ?? (isTheme ? readValue(sources, 'app.json', ...path) : undefined);
      return value === undefined ? undefined : valueInWords(value, sources);
    });
    const names = path
      .slice(Number(isTheme))
      .map((part) => (typeof part === 'number' ? part + 1 : propertyName(part)));
    const subject = isTheme ? 'Theme colours' : market ? 'Company details' : 'App settings';
    return { subject, what: `${verbFor(old, now)} ${names.join(' › ')}`, ...bothSides(old, now), ...shared };
  });
};

const describeRoutes: Describer = (file, before, after) => {
  const [old = [], now = []] = [before, after].map((sources) =>
    asList(readValue(sources, file)).map((route) => JSON.stringify(route)),
  );
  const source = after[file] ?? '[]';
  function note(verb: string, written: string, index: number): Change {
    const route = asObject(JSON.parse(written) as Json);
    return {
      subject: inWords(textIn(route.screen)),
      what: `${verb} the address ${textIn(route.path)}`,
      takeBack: () => ({
        ...after,
        [file]: verb === 'Added' ? removeValue(source, [index]) : insertItem(source, [index], route),
      }),
    };
  }
  return [
    ...old.flatMap((route, index) => (now.includes(route) ? [] : note('Removed', route, index))),
    ...now.flatMap((route, index) => (old.includes(route) ? [] : note('Added', route, index))),
  ];
};

const describeImage: Describer = (file, before, after) => [
  {
    subject: 'Images',
    what: `${verbFor(before[file], after[file]).replace('Changed', 'Replaced')} ${nameOfAsset(file)}`,
    image: file,
    ...bothSides(before[file], after[file]),
    takeBack: () => restoreFile(file, before, after),
  },
];

/** A whole screen is taken back with its addresses. */
const describeScreenFile: Describer = (file, before, after) => {
  if (before[file] !== undefined && after[file] !== undefined) return describeScreen(file, before, after);
  const subject = inWords(nameOfFile(file));
  const isScreen = kindOfFile(file) === 'screen';
  function withOldAddresses(sources: Sources): Sources {
    const next = describeRoutes('routes.json', before, sources).find(
      (one) => isScreen && one.subject === subject,
    );
    return next ? withOldAddresses(next.takeBack()) : sources;
  }
  return [
    {
      subject,
      what: `${verbFor(before[file], after[file])} this ${isScreen ? 'screen' : 'shared part'}`,
      takeBack: () => withOldAddresses(restoreFile(file, before, after)),
    },
  ];
};

const describers: Record<FileKind, Describer> = {
  text: describeTexts,
  app: describeSettings,
  market: describeSettings,
  routes: describeRoutes,
  asset: describeImage,
  document: describeDocument,
  screen: describeScreenFile,
  fragment: describeScreenFile,
};

const describeFile: Describer = (file, before, after) =>
  describers[kindOfFile(file) ?? 'screen'](file, before, after);

/** Whether a file has changed only in its layout, comments or node ids. */
const meansTheSame = (file: string, before: Sources, after: Sources): boolean =>
  (kindOfFile(file) === 'text' ? changedLeaves : describeFile)(file, before, after).length === 0;

/** The changes to each file that `isWanted`. A file that differs gives at least one. */
export function listChanges(before: Sources, after: Sources, isWanted = (_file: string) => true): Change[] {
  /** A file with no change left gets its old bytes, so that the draft is empty after its last change. */
  function tidy(file: string, taken: Sources): Sources {
    const sources = dropLeftovers(before, after, taken, file);
    return Object.keys(changesBetween(after, sources))
      .filter((touched) => meansTheSame(touched, before, sources))
      .reduce((tidied, touched) => restoreFile(touched, before, tidied), sources);
  }
  return Object.keys(changesBetween(before, after))
    .filter(isWanted)
    .flatMap((file): Change[] => {
      const changes = describeFile(file, before, after);
      if (changes.length > 0 || !meansTheSame(file, before, after))
        return changes.map(({ takeBack, ...note }) => ({ ...note, takeBack: () => tidy(file, takeBack()) }));
      const what = 'Changed only how the file is written';
      return [{ subject: file, what, takeBack: () => restoreFile(file, before, after) }];
    });
}

export const describeChanges = (before: Sources, after: Sources): ChangeNote[] =>
  listChanges(before, after).map(({ takeBack: _takeBack, ...note }) => note);
