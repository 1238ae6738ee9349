import { memoize } from '../../schemas/memoize';
import { own } from '../../schemas/values';
import { objectsIn } from '../compiler/objectsIn';
import { placeOf } from '../json/places';
import type { Audit } from './audit';

const callsIn = memoize((file: object) => objectsIn(file).filter(({ endpoint }) => endpoint));

export function checkReadiness(audit: Audit): void {
  const { app, screens, fragments } = audit.project;
  const { company } = audit.market;
  if (company?.isSample)
    audit.find(
      'not-ready',
      placeOf(company, 'isSample'),
      'These company details are samples. Put in your own, and set "isSample" to false.',
    );
  for (const [name, note] of Object.entries(app.documents ?? {})) {
    if (note.draft)
      audit.find(
        'not-ready',
        placeOf(note, 'draft'),
        `"${name}" is a draft. After its legal review, set "draft" to false.`,
      );
  }

  const seen = new Set<string>();
  for (const use of [...screens.values(), ...fragments.values()].flatMap((file) =>
    file ? callsIn(file) : [],
  )) {
    const name = use.endpoint;
    if (
      typeof name !== 'string' ||
      seen.has(name) ||
      !own(audit.vocabulary.endpoints, name)?.assumed ||
      own(audit.paths, name)
    )
      continue;
    seen.add(name);
    audit.find(
      'not-ready',
      placeOf(use, 'endpoint'),
      `The path of "${name}" is a guess. Give it under "paths" in the profile.`,
    );
  }
}
