import type { MarketFile } from '../../schemas/files/market';
import type { Vocabulary } from '../../schemas/endpoints/vocabulary';
import { collectProblems, isLint, stopsServing, type Problem } from '../base/json/problems';
import {
  dropAllBut,
  newCache,
  screenTable,
  type CachedScreen,
  type CompileCache,
  type ScreenTable,
} from './cache';
import { checkBraces } from './checks/checkBraces';
import { checkBrand } from './checks/checkBrand';
import { checkDetails } from './checks/checkDetails';
import { checkImages } from './checks/checkImages';
import { checkReferences } from './checks/checkReferences';
import { checkRoutes } from './checks/checkRoutes';
import { checkStored } from './checks/checkStored';
import { checkTexts } from './checks/checkTexts';
import { checkUnused } from './checks/checkUnused';
import { contentId, type Files } from '../base/readFolder';
import { getWording } from './emit/texts';
import { offeredLanguages, servedLanguages } from './languages';
import { auditMarket } from './lending/auditMarket';
import { findSamples } from './lending/samples';
import { readProject, type Project } from './read/readProject';
import type { Market, Release, ScreenSummary } from './release';
import { stripMarks } from './stripMarks';
import { createTarget, screenCompiler, type Shared } from './targets';
import { themeStyle } from './themeStyle';

export interface CompileOptions {
  vocabulary: Vocabulary;
  /** The profile's path table, for the lending rules. */
  paths?: Readonly<Record<string, string>> | undefined;
  cache?: CompileCache;
  /** For the editor's preview and the journeys: each node of the release says where it was written. */
  marksNodes?: boolean;
}

export interface Compilation {
  /** Absent if any problem stops serving. */
  release?: CompiledRelease;
  problems: Problem[];
  /** Every screen in every market and language, with what it uses. */
  cachedScreens: CachedScreen[];
}

export type CompiledRelease = Omit<Release, 'markets'> & { markets: CompiledMarket[] };

type CompiledMarket = Omit<Market, 'screens'> & {
  screens: Map<string, ScreenTable>;
  unavailable: Record<string, string>;
};

function compileMarket(
  id: string,
  market: MarketFile,
  shared: Shared,
  cache: CompileCache,
  cachedScreens: CachedScreen[],
  keepsMarks: boolean,
): CompiledMarket {
  const { project } = shared;
  const screens = new Map<string, ScreenTable>();
  const badAddress: Record<string, string> = {};
  const unavailable: Record<string, string> = {};
  const first = cachedScreens.length;
  for (const language of servedLanguages(project.app, market)) {
    const target = createTarget(id, market, language, shared);
    const compileOne = screenCompiler(target, cache);
    const entries = [...project.screens].flatMap(([name, screen]) =>
      screen ? [compileOne(name, screen)] : [],
    );
    cachedScreens.push(...entries);
    screens.set(language, screenTable(entries, keepsMarks));
    const firstText = (...keys: string[]): string =>
      keys.map((key) => getWording(key, target)).find((text) => typeof text === 'string') ?? '';
    badAddress[language] = firstText('system.badAddress');
    unavailable[language] = firstText('system.unavailable', 'system.failedTitle');
  }
  return {
    id,
    name: market.name,
    type: market.type,
    language: market.language,
    languages: offeredLanguages(market),
    theme: themeStyle(project, market),
    screens,
    badAddress,
    unavailable,
    ...findSamples(project, id, market, cachedScreens.slice(first)),
  };
}

function summarise(
  { app, screens, markets }: Project,
  cachedScreens: CachedScreen[],
): Map<string, ScreenSummary> {
  const summaries = new Map<string, ScreenSummary>();
  for (const [name, screen] of screens) {
    const { public: isPublic = false, defaultMarket: named = '', params = {}, needs = [] } = screen ?? {};
    const defaultMarket = markets.has(named) ? named : app.defaultMarket;
    summaries.set(name, { isPublic, defaultMarket, params: Object.keys(params), needs, endpoints: [] });
  }
  for (const { name, lookups } of cachedScreens) {
    const { endpoints = [] } = summaries.get(name) ?? {};
    for (const [key] of lookups) {
      const endpoint = key.startsWith('endpoint:') && key.slice('endpoint:'.length);
      if (endpoint && !endpoints.includes(endpoint)) endpoints.push(endpoint);
    }
  }
  return summaries;
}

/** Reads, checks and emits the screens, and then holds them against the lending rules. */
export function compile(files: Files, options: CompileOptions): Compilation {
  const { vocabulary, paths = {}, cache = newCache(), marksNodes = false } = options;
  const cachedScreens: CachedScreen[] = [];
  const { report, problems } = collectProblems();
  const project = readProject(files, report, cache, vocabulary);
  if (!project) return { problems: problems(), cachedScreens };

  for (const check of [
    checkReferences,
    checkRoutes,
    checkTexts,
    checkStored,
    checkBrand,
    checkBraces,
    checkDetails,
    checkImages,
  ])
    check(project, report);
  const shared: Shared = { project, vocabulary, report, origins: cache.origins };
  const markets = [...project.markets].flatMap(([id, market]) =>
    market ? [compileMarket(id, market, shared, cache, cachedScreens, marksNodes)] : [],
  );
  dropAllBut(cache.screens, (id) => project.screens.has(id.slice(id.lastIndexOf('/') + 1)));
  // What a broken file would have used is unknown, so warnings wait until there are no errors.
  if (problems().some(stopsServing)) return { problems: problems(), cachedScreens };
  checkUnused(project, cachedScreens, report);
  for (const { id, language, screens } of markets) {
    const market = project.markets.get(id) as MarketFile;
    const usedIn = (code: string): Set<string> =>
      new Set(screens.get(code)?.entries.flatMap(({ lookups }) => lookups.map(([key]) => key)));
    auditMarket({
      ...shared,
      paths,
      marketId: id,
      market,
      screens: new Map(
        screens
          .get(language)
          ?.entries.flatMap(({ name, compiled }) => (compiled ? [[name, stripMarks(compiled)]] : [])),
      ),
      usedIn,
    });
  }
  if (problems().some(stopsServing)) return { problems: problems(), cachedScreens };

  const { app } = project;
  const release: CompiledRelease = {
    id: contentId(files),
    lints: problems().filter(isLint),
    routes: project.routes,
    markets,
    defaultMarket: app.defaultMarket,
    summaries: summarise(project, cachedScreens),
    notFound: app.notFound,
    signedOut: app.signedOut,
    bridge: { names: {}, androidObject: 'LayarAndroid', destinations: {}, ...app.bridge },
    assets: new Map(
      [...project.assets.values()].map(({ address, contentType, bytes }) => [
        address,
        { contentType, bytes },
      ]),
    ),
  };
  return { release, problems: problems(), cachedScreens };
}
