import { formatQuery } from '../../../client/format/query';
import type { ScreenLinks } from '../../../schemas/console';
import type { Scenario } from '../../../schemas/files/fixtures';
import type { Release } from '../../compiler/release';
import type { Fixtures } from '../fixtures/fixtures';

/** Whether a scenario is about one of the endpoints that a screen uses. */
function concerns({ replies, faults, loan }: Scenario, endpoints: string[]): boolean {
  const touched = [...Object.keys({ ...replies, ...faults }), ...(loan ? ['loan-details'] : [])];
  return touched.some((endpoint) => endpoints.includes(endpoint));
}

/** Each screen's address in each market, with sample values for its params, but without a token. */
export function screenLinks(release: Release, fixtures: Fixtures): ScreenLinks[] {
  const routes = release.routes.filter(
    (route) => release.routes.find(({ screen }) => screen === route.screen) === route,
  );
  return routes.map(({ path, screen: name }) => {
    const { params = [], endpoints = [] } = release.summaries.get(name) ?? {};
    const links = release.markets.map(({ id, type }) => {
      const samples = (fixtures.markets.get(id) ?? [...fixtures.markets.values()][0])?.sampleParams ?? {};
      const values = Object.fromEntries(params.map((param) => [param, samples[param]]));
      return { market: id, address: `${path}?${formatQuery({ ...values, type })}` };
    });
    return {
      name,
      path,
      links,
      scenarios: [...fixtures.scenarios]
        .filter(([, scenario]) => concerns(scenario, endpoints))
        .map(([scenario]) => scenario),
    };
  });
}
