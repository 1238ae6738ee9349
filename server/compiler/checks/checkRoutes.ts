import { lineAndColumn, placeOf } from '../../json/places';
import type { Report } from '../../json/problems';
import type { Project } from '../read/readProject';

const bare = (path: string): string => path.replace(/(.)\/$/, '$1');

export function checkRoutes({ routes }: Project, report: Report): void {
  for (const route of routes) {
    const first = routes.find(({ path }) => bare(path) === bare(route.path)) ?? route;
    const place = placeOf(route, 'path');
    if (first !== route)
      report(
        place,
        'shadowed-route',
        `The route on line ${lineAndColumn(placeOf(first, 'path')).line} has this path, and comes first.`,
      );
    else if (/^\/(api\/|healthz\/?$)/.test(route.path))
      report(place, 'shadowed-route', 'The server itself uses this path.');
  }
}
