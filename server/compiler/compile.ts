import { createHash } from 'node:crypto';
import { createFunctions } from '../../client/engine/functions';
import type { CompiledScreen, Locale } from '../../schemas/compiled';
import type { MarketFile } from '../../schemas/files/market';
import type { JsonObject } from '../../schemas/values';
import { collectProblems, type Problem, type Report } from '../json/problems';
import type { Market, Release } from '../releases/release';
import { checkReferences } from './checks/checkReferences';
import { checkRoutes } from './checks/checkRoutes';
import { checkStored } from './checks/checkStored';
import { checkTexts } from './checks/checkTexts';
import { checkUnused } from './checks/checkUnused';
import type { Edition } from './emit/context';
import { compileScreen } from './emit/screen';
import type { Files } from './read/readFolder';
import { readProject, type Project } from './read/readProject';
import { themeStyle } from './themeStyle';
import { typeOfValue, widen } from './types/types';

export interface Compilation {
  /** Absent if any problem is an error. */
  release?: Release;
  problems: Problem[];
}

// Constants are worked out before there is a site, and never hold a link.
const noSite = { basePath: '', ownHost: '', launch: {}, launchKeys: {}, trustedHosts: [] };

function compileMarket(
  id: string,
  market: MarketFile,
  project: Project,
  used: Set<string>,
  report: Report,
): Market {
  const screens = new Map<string, Map<string, CompiledScreen>>();
  const { text: _overrides, theme, ...facts } = market;
  for (const [language, { phone = market.phone }] of Object.entries(project.app.languages)) {
    const locale: Locale = { language, currency: market.currency, phone };
    const value = { ...facts, id, language, phone: { ...phone } } as JsonObject;
    const edition: Edition = {
      project,
      report,
      used,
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

/** Read → validate → check → emit. `label` is how the folder is named in messages. */
export function compile(files: Files, label = ''): Compilation {
  const { report, problems } = collectProblems();
  const project = readProject(files, label, report);
  if (!project) return { problems: problems() };

  for (const check of [checkReferences, checkRoutes, checkTexts, checkStored]) check(project, report);
  const used = new Set<string>();
  const markets = [...project.markets].flatMap(([id, market]) =>
    market ? [compileMarket(id, market, project, used, report)] : [],
  );
  // What a broken file would have used is unknown, so warnings wait until there are no errors.
  if (problems().length > 0) return { problems: problems() };
  checkUnused(project, used, report);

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
