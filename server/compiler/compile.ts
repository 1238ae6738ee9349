import { createHash } from 'node:crypto';
import { createFunctions } from '../../client/engine/functions';
import type { CompiledScreen, Locale } from '../../schemas/compiled';
import type { MarketFile } from '../../schemas/files/market';
import type { JsonObject } from '../../schemas/values';
import { collectProblems, type Problem } from '../json/problems';
import { checkLendingRules } from '../lending/checkLendingRules';
import type { Market, Release } from '../releases/release';
import { checkReferences } from './checks/checkReferences';
import { checkRoutes } from './checks/checkRoutes';
import { checkStored } from './checks/checkStored';
import { checkTexts } from './checks/checkTexts';
import { checkUnused } from './checks/checkUnused';
import type { Edition } from './emit/context';
import { compileScreen } from './emit/screen';
import type { Files } from './read/readFolder';
import { readProject } from './read/readProject';
import { themeStyle } from './themeStyle';
import { typeOfValue, widen } from './types/types';

export interface Compilation {
  /** Absent if any problem is an error. */
  release?: Release;
  problems: Problem[];
}

// Constants are worked out before there is a site, and never hold a link.
const noSite = { basePath: '', ownHost: '', launch: {}, launchKeys: {}, trustedHosts: [] };

type Shared = Pick<Edition, 'project' | 'report' | 'used' | 'origins'>;

function compileMarket(id: string, market: MarketFile, shared: Shared): Market {
  const { project } = shared;
  const screens = new Map<string, Map<string, CompiledScreen>>();
  const { text: _overrides, theme, ...facts } = market;
  for (const [language, { phone = market.phone }] of Object.entries(project.app.languages)) {
    const locale: Locale = { language, currency: market.currency, phone };
    const value = { ...facts, id, language, phone: { ...phone } } as JsonObject;
    const edition: Edition = {
      ...shared,
      marketId: id,
      market,
      language,
      marketValue: { code: ['const', value], type: widen(typeOfValue(value)) },
      functions: createFunctions(locale, noSite),
    };
    const compiled = new Map<string, CompiledScreen>();
    for (const [name, screen] of project.screens)
      if (screen) compiled.set(name, compileScreen(name, screen, locale, edition));
    screens.set(language, compiled);
  }
  return {
    id,
    type: market.type,
    language: market.language,
    theme: themeStyle({ ...project.app.theme, ...theme }),
    screens,
  };
}

function hashOf(files: Files): string {
  const hash = createHash('sha256');
  for (const [path, bytes] of files)
    if (bytes instanceof Uint8Array) hash.update(`${path}\0${bytes.length}\0`).update(bytes);
  return hash.digest('hex').slice(0, 12);
}

/** Read → validate → check → emit. `label` is how the folder is named in messages; `paths` is the profile's path table. */
export function compile(files: Files, label = '', paths: Record<string, string> = {}): Compilation {
  const { report, problems } = collectProblems();
  const project = readProject(files, label, report);
  if (!project) return { problems: problems() };

  for (const check of [checkReferences, checkRoutes, checkTexts, checkStored]) check(project, report);
  const shared: Shared = { project, report, used: new Set(), origins: new WeakMap() };
  const markets = [...project.markets].flatMap(([id, market]) =>
    market ? [compileMarket(id, market, shared)] : [],
  );
  // What a broken file would have used is unknown, so warnings wait until there are no errors.
  if (problems().length > 0) return { problems: problems() };
  checkUnused(project, shared.used, report);
  for (const { id, language, screens } of markets) {
    const market = project.markets.get(id) as MarketFile;
    checkLendingRules(id, { ...shared, market, paths, screens: screens.get(language) ?? new Map() }, report);
  }
  if (problems().some(({ severity }) => severity === 'error')) return { problems: problems() };

  const { app } = project;
  const access: Release['access'] = new Map();
  for (const [name, screen] of project.screens) {
    access.set(name, {
      isPublic: !!screen?.public,
      defaultMarket: screen?.defaultMarket ?? app.defaultMarket,
    });
  }
  const release: Release = {
    id: hashOf(files),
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
  return { release, problems: problems() };
}
