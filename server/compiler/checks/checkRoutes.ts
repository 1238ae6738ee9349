import { findRoute } from '../../../client/format/routes';
import { routesSchema, type Route } from '../../../schemas/files/app';
import { listScreenNames } from '../../../schemas/files/folder';
import { parseJsonFile } from '../../base/json/parse';
import { locate } from '../../base/json/places';
import { collectProblems, type Problem, type Report } from '../../base/json/problems';
import { validate } from '../../base/json/validate';
import { isSameFile, type Snapshot } from '../../base/snapshot';
import type { Project } from '../read/readProject';

export function checkRoutes({ routes }: Project, report: Report): void {
  const byPath = new Map<string, Route>();
  for (const route of routes) {
    const bare = route.path.replace(/(.)\/$/, '$1');
    const first = byPath.get(bare);
    const place = locate(route, 'path');
    if (first) {
      report(
        place,
        'shadowed-route',
        `The screen "${first.screen}" has this address already. Choose another.`,
      );
    } else if (/^\/(api\/|healthz\/?$)/.test(route.path))
      report(place, 'shadowed-route', 'The server itself uses this path.');
    byPath.set(bare, first ?? route);
  }
}

function readRoutes(files: Snapshot): Route[] {
  const bytes = files.get('routes.json');
  const routes = bytes && parseJsonFile('routes.json', bytes, () => {});
  return routes && validate(routesSchema, routes, () => {}) ? (routes as Route[]) : [];
}

/** Apps and text messages hold a live address, and can't be changed with the screens. A removed screen is not reported. */
export function findMovedRoutes(live: Snapshot, files: Snapshot): Problem[] {
  if (isSameFile(live.get('routes.json'), files.get('routes.json'))) return [];
  const { report, problems } = collectProblems();
  const [routes, screens] = [readRoutes(files), listScreenNames(files.keys())];
  const served = routes.filter(({ mockOnly }) => !mockOnly).map(({ path }) => path);
  for (const { path, screen, mockOnly } of readRoutes(live)) {
    if (mockOnly || !screens.has(screen) || findRoute(served, path) >= 0) continue;
    const renamed = routes.find((route) => route.screen === screen);
    report(
      locate(renamed ?? routes, 'path'),
      'moved-route',
      `The address ${path} is live, and apps and messages open it. Keep it as another address of "${screen}".`,
    );
  }
  return problems();
}
