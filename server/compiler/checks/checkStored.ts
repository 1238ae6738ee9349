import { locate } from '../../base/json/places';
import type { Report } from '../../base/json/problems';
import type { Project } from '../read/readProject';

/** Screens share stored values by name, so they must agree on each one's type. */
export function checkStored({ screens, fragments }: Project, report: Report): void {
  const first = new Map<string, { screen: string; type: string }>();
  for (const [screen, file] of [...screens, ...fragments]) {
    for (const [name, declaration] of Object.entries(file?.stored ?? {})) {
      const type = JSON.stringify(declaration.type);
      const earlier = first.get(name) ?? { screen, type };
      first.set(name, earlier);
      if (earlier.type !== type)
        report(
          locate(declaration, 'type'),
          'wrong-type',
          `The screen "${earlier.screen}" stores "${name}" as ${earlier.type}.`,
        );
    }
  }
}
