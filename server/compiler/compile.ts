import { createHash } from 'node:crypto';
import type { CompiledScreen } from '../../schemas/compiled';
import type { MarketFile } from '../../schemas/files/market';
import { collectProblems, type Problem } from '../json/problems';
import { checkLendingRules } from '../lending/checkLendingRules';
import type { Market, Release } from '../releases/release';
import { dropAllBut, newCache, type CachedScreen, type CompileCache } from './cache';
import { checkReferences } from './checks/checkReferences';
import { checkRoutes } from './checks/checkRoutes';
import { checkStored } from './checks/checkStored';
import { checkTexts } from './checks/checkTexts';
import { checkUnused } from './checks/checkUnused';
import { editionOf, screenCompiler, type Shared } from './editions';
import type { Files } from './read/readFolder';
import { readProject } from './read/readProject';
import { themeStyle } from './themeStyle';

export interface CompileOptions {
  /** How the folder is named in messages. */
  label?: string;
  /** The profile's path table. */
  paths?: Record<string, string> | undefined;
  cache?: CompileCache;
  /** For the editor's preview: each node says where it was written. */
  marksNodes?: boolean;
}

export interface Compilation {
  /** Absent if any problem is an error. */
  release?: Release;
  problems: Problem[];
  /** Every screen in every market and language, with what it uses. */
  editions: CachedScreen[];
}

function compileMarket(
  id: string,
  market: MarketFile,
  shared: Shared,
  cache: CompileCache,
  editions: CachedScreen[],
): Market {
  const { project } = shared;
  const screens = new Map<string, Map<string, CompiledScreen>>();
  for (const language of Object.keys(project.app.languages)) {
    const compileOne = screenCompiler(editionOf(id, market, language, shared), cache);
    const entries = [...project.screens].flatMap(([name, screen]) =>
      screen ? [compileOne(name, screen)] : [],
    );
    editions.push(...entries);
    screens.set(language, new Map(entries.map(({ compiled }) => [compiled.name, compiled])));
  }
  const theme = themeStyle({ ...project.app.theme, ...market.theme });
  return { id, type: market.type, language: market.language, theme, screens };
}

export function contentId(files: Files): string {
  const hash = createHash('sha256');
  for (const [path, bytes] of [...files].toSorted(([a], [b]) => (a < b ? -1 : 1)))
    if (bytes instanceof Uint8Array) hash.update(`${path}\0${bytes.length}\0`).update(bytes);
  return hash.digest('hex').slice(0, 12);
}

/** Read → validate → check → emit. */
export function compile(files: Files, options: CompileOptions = {}): Compilation {
  const { label = '', paths = {}, cache = newCache(), marksNodes = false } = options;
  const editions: CachedScreen[] = [];
  const { report, problems } = collectProblems();
  const project = readProject(files, label, report, cache);
  if (!project) return { problems: problems(), editions };

  for (const check of [checkReferences, checkRoutes, checkTexts, checkStored]) check(project, report);
  const shared: Shared = { project, report, marksNodes, origins: cache.origins };
  const markets = [...project.markets].flatMap(([id, market]) =>
    market ? [compileMarket(id, market, shared, cache, editions)] : [],
  );
  dropAllBut(cache.screens, (id) => project.screens.has(id.slice(id.lastIndexOf('/') + 1)));
  // What a broken file would have used is unknown, so warnings wait until there are no errors.
  if (problems().length > 0) return { problems: problems(), editions };
  checkUnused(project, editions, report);
  for (const { id, language, screens } of markets) {
    const market = project.markets.get(id) as MarketFile;
    checkLendingRules(id, { ...shared, market, paths, screens: screens.get(language) ?? new Map() }, report);
  }
  if (problems().some(({ severity }) => severity === 'error')) return { problems: problems(), editions };

  const { app } = project;
  const access: Release['access'] = new Map();
  for (const [name, screen] of project.screens) {
    access.set(name, {
      isPublic: !!screen?.public,
      defaultMarket: screen?.defaultMarket ?? app.defaultMarket,
    });
  }
  const release: Release = {
    id: contentId(files),
    routes: project.routes,
    markets,
    defaultMarket: app.defaultMarket,
    access,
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
  return { release, problems: problems(), editions };
}
