import { hash } from 'node:crypto';
import { functionFinder } from '../../client/engine/functions';
import { libraries } from '../../client/engine/libraries';
import type { Endpoints, Vocabulary } from '../../schemas/endpoints/vocabulary';
import { kindOfFile } from '../../schemas/files/folder';
import { unstatedKeyFacts, type MarketFile } from '../../schemas/files/market';
import type { ScreenFile } from '../../schemas/files/screen';
import { own, type JsonObject } from '../../schemas/values';
import { memoize } from '../../schemas/values/memoize';
import { isLint, watchReport, type Report } from '../base/json/problems';
import { deflateScreen, fileHashes, type CachedScreen, type CompileCache } from './cache';
import type { CompileTarget } from './emit/context';
import { buildCalendar, pickTimeZone } from './emit/pieces';
import { compileScreen } from './emit/screen';
import { listPlaceholders, getWording } from './emit/texts';
import { offeredLanguages } from './languages';
import { typeOfValue, widen } from './types/types';

// Constants are worked out before there is a site, and never hold a link.
const noSite = { basePath: '', ownHost: '', launch: {}, launchKeys: {}, trustedHosts: [] };

export interface ProjectVocabulary extends Vocabulary {
  /** The shipped contracts that the project has replaced. A screen with `needs` is written against these. */
  readonly assumed?: Endpoints;
}

const withAssumed = memoize(({ endpoints, widgets, assumed }: ProjectVocabulary): Vocabulary => ({
  widgets,
  endpoints: { ...endpoints, ...assumed },
}));

export type Shared = Pick<CompileTarget, 'project' | 'vocabulary' | 'report' | 'origins'>;

export function createTarget(
  marketId: string,
  market: MarketFile,
  language: string,
  shared: Shared,
): CompileTarget {
  const { text: _overrides, theme: _theme, ...facts } = market;
  const phone = own(shared.project.app.languages, language)?.phone ?? market.phone;
  const locale = {
    language,
    currency: market.currency,
    phone,
    ...pickTimeZone(market),
    calendar: buildCalendar(language),
  };
  const languages = offeredLanguages(market).map((code) => ({
    code,
    name: own(shared.project.app.languages, code)?.name ?? code,
  }));
  const value = {
    serviceWhatsApp: '',
    ...facts,
    keyFacts: { ...unstatedKeyFacts, ...facts.keyFacts },
    paymentLimits: { miniMarket: 0, qr: 0, ...market.paymentLimits },
    id: marketId,
    language,
    languages,
    phone: { ...phone },
  } as JsonObject;
  return {
    ...shared,
    used: new Set(),
    marketId,
    market,
    language,
    locale,
    marketValue: { code: ['const', value], type: widen(typeOfValue(value)) },
    findFunction: functionFinder(locale, noSite, Object.values(libraries)),
  };
}

const hashFile = (file: object | undefined): string | undefined => file && fileHashes.get(file);
const hashVocabulary = memoize((vocabulary: Vocabulary) => hash('sha256', JSON.stringify(vocabulary)));

/** Something that differs whenever a screen that looked `key` up would now compile differently. */
function lookUp(key: string, target: CompileTarget): string | undefined {
  const { project } = target;
  const [kind, name] = [key.slice(0, key.indexOf(':')), key.slice(key.indexOf(':') + 1)];
  switch (kind) {
    case 'text':
      return JSON.stringify([getWording(name, target), listPlaceholders(name, project)]);
    case 'endpoint':
      // The whole vocabulary is among a screen's inputs.
      return undefined;
    case 'fragment':
      return hashFile(project.fragments.get(name));
    case 'asset':
      return project.assets.get(name)?.address;
    case 'document':
      return hashFile(project.documents.get(name));
    case 'routes':
      return hashFile(project.routes);
    case 'documents':
      return [...project.documents.keys()].join();
    default: {
      const [screen, route] = [project.screens.get(name), project.routes.find((one) => one.screen === name)];
      return JSON.stringify([screen && (screen.params ?? {}), screen?.data, route]);
    }
  }
}

/**
 * A stored project may live with lints, so a screen that has them is cached too. The lint must be in a file whose whole
 * text is among the screen's inputs, or its line could move unseen.
 */
const canRepeat = ([{ source }, code]: Parameters<Report>): boolean =>
  isLint({ code }) && ['screen', 'fragment', 'document'].includes(kindOfFile(source.path) ?? '');

/** Compiles a target's screens, taking from the cache each one whose inputs are what they were. */
export function screenCompiler(
  target: CompileTarget,
  cache: CompileCache,
): (name: string, screen: ScreenFile) => CachedScreen {
  const facts = [
    hashFile(target.project.app),
    hashVocabulary(target.vocabulary),
    JSON.stringify(target.marketValue.code),
  ].join();
  // The screens share each pair.
  const seen = new Map<string, CachedScreen['lookups'][number]>();
  function found(key: string): CachedScreen['lookups'][number] {
    const pair = seen.get(key) ?? [key, lookUp(key, target)];
    seen.set(key, pair);
    return pair;
  }
  const isOwnLanguage = target.language === target.market.language;

  return (name, screen) => {
    const id = `${target.marketId}/${target.language}/${name}`;
    const inputs = hash('sha256', facts + hashFile(screen), 'base64');
    const earlier = cache.screens.get(id);
    const isFresh =
      earlier?.inputs === inputs &&
      !!earlier.compiled === isOwnLanguage &&
      earlier.lookups.every(([key, value]) => found(key)[1] === value);
    if (earlier && isFresh) {
      for (const problem of earlier.reports) target.report(...problem);
      return earlier;
    }

    const watched = watchReport(target.report);
    const used = new Set<string>();
    const vocabulary = screen.needs ? withAssumed(target.vocabulary) : target.vocabulary;
    const compiled = compileScreen(name, screen, { ...target, vocabulary, used, report: watched.report });
    const entry: CachedScreen = {
      name,
      compiled: isOwnLanguage ? compiled : undefined,
      bytes: deflateScreen(compiled),
      inputs,
      lookups: [...used].map(found),
      reports: watched.reports,
    };
    if (watched.reports.every(canRepeat)) cache.screens.set(id, entry);
    return entry;
  };
}
