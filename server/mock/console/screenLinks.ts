import { formatQuery } from '../../../client/format/query';
import type { ScreenLinks } from '../../../schemas/console';
import type { Scenario } from '../../../schemas/files/fixtures';
import type { Release } from '../../releases/release';
import type { Fixtures } from '../fixtures';

/** Whether a scenario is about one of the endpoints that a screen uses. */
function concerns({ replies, faults, loan }: Scenario, screenJson: string): boolean {
  const touched = [...Object.keys({ ...replies, ...faults }), ...(loan ? ['loan-details'] : [])];
  return touched.some((endpoint) => screenJson.includes(`"endpoint":"${endpoint}"`));
}

/** Each screen's address in each market, with sample values for its params, but without a token. */
export function screenLinks(release: Release, fixtures: Fixtures): ScreenLinks[] {
  const routes = release.routes.filter(
    (route) => release.routes.find(({ screen }) => screen === route.screen) === route,
  );
  return routes.map(({ path, screen: name }) => {
    const editions = release.markets.map((market) => ({
      market,
      screen: market.screens.get(market.language)?.get(name),
    }));
    const links = editions.map(({ market, screen }) => {
      const samples = fixtures.markets.get(market.id)?.sampleParams ?? {};
      const params = Object.fromEntries(
        Object.keys(screen?.params ?? {}).map((param) => [param, samples[param]]),
      );
      return { market: market.id, address: `${path}?${formatQuery({ ...params, type: market.type })}` };
    });
    const json = JSON.stringify(editions.map(({ screen }) => screen));
    return {
      name,
      path,
      links,
      scenarios: [...fixtures.scenarios]
        .filter(([, scenario]) => concerns(scenario, json))
        .map(([scenario]) => scenario),
    };
  });
}
