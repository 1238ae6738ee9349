import { locate, type Place } from '../../base/json/places';
import type { Report } from '../../base/json/problems';
import type { CachedScreen } from '../cache';
import type { Project } from '../read/readProject';
import { listThemes } from './checkBrand';

export function checkUnused(project: Project, cachedScreens: CachedScreen[], report: Report): void {
  const { texts, assets, fragments, documents } = project;
  const used = new Set(listThemes(project).map(({ font }) => `asset:${font}`));
  // The server shows this one itself.
  used.add('text:system.unavailable');
  for (const { lookups } of cachedScreens) for (const [key] of lookups) used.add(key);
  const warn = (kind: string, name: string, place: Place): void => {
    if (!used.has(`${kind}:${name}`)) report(place, 'unused', `No screen uses the ${kind} "${name}".`);
  };
  for (const bundle of texts.values()) for (const [key, { place }] of bundle ?? []) warn('text', key, place);
  for (const [name, { place }] of assets) warn('asset', name, place);
  for (const [name, fragment] of fragments) warn('fragment', name, locate(fragment ?? {}));
  for (const [name, source] of documents) if (source) warn('document', name, { source, offset: 0 });
}
