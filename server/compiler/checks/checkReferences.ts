import { own } from '../../../schemas/values';
import { locate, locateKey, type Place } from '../../base/json/places';
import { nearestName, suggest, type Report } from '../../base/json/problems';
import { offeredLanguages } from '../languages';
import type { Project } from '../read/readProject';

/** Names of screens, markets and languages that stand outside any expression. */
export function checkReferences({ app, routes, screens, markets, texts }: Project, report: Report): void {
  const languages = Object.keys(app.languages);
  const known = { screen: [...screens.keys()], market: [...markets.keys()], language: languages };
  function expect(kind: keyof typeof known, name: string | undefined, place: Place): void {
    if (name === undefined || known[kind].includes(name)) return;
    report(place, 'unknown-reference', `There is no ${kind} "${name}".${suggest(name, known[kind])}`);
  }

  /** A project may remove a market, so its name is an error only where it looks like a slip for another. */
  function allowMarket(name: string | undefined, place: Place): void {
    if (name === undefined || nearestName(name, known.market)) expect('market', name, place);
    else report(place, 'unused', `There is no market "${name}", so this does nothing.`);
  }

  expect('market', app.defaultMarket, locate(app, 'defaultMarket'));
  expect('screen', app.notFound, locate(app, 'notFound'));
  expect('screen', app.signedOut, locate(app, 'signedOut'));
  for (const waiver of app.waivers ?? []) allowMarket(waiver.market, locate(waiver, 'market'));
  for (const route of routes) expect('screen', route.screen, locate(route, 'screen'));
  for (const [language, settings] of Object.entries(app.languages)) {
    expect('language', settings.fallback, locate(settings, 'fallback'));
    if (!texts.has(language))
      report(locateKey(app.languages, language), 'bad-file', `text/${language}.json is missing.`);
  }
  for (const screen of screens.values()) {
    if (!screen) continue;
    allowMarket(screen.defaultMarket, locate(screen, 'defaultMarket'));
    for (const market of Object.keys(screen.variants ?? {}))
      allowMarket(market, locateKey(screen.variants ?? {}, market));
  }

  const namesByType: Record<string, string> = {};
  for (const [name, market] of markets) {
    if (!market) continue;
    for (const language of offeredLanguages(market))
      expect('language', language, locate(market, language === market.language ? 'language' : 'languages'));
    for (const language of Object.keys(market.text ?? {}))
      expect('language', language, locateKey(market.text ?? {}, language));
    const rival = own(namesByType, String(market.type));
    if (rival) report(locate(market, 'type'), 'duplicate-name', `The market "${rival}" has this type too.`);
    namesByType[market.type] = name;
  }
}
