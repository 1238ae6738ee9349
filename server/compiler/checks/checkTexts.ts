import { placeholdersIn, pluralBaseOf } from '../../../schemas/sources/plurals';
import { placeOf, placeOfKey, type Place } from '../../json/places';
import { suggest, type Report } from '../../json/problems';
import { placeholdersOf } from '../emit/texts';
import type { Project } from '../read/readProject';

const spell = (names: string[]): string =>
  names
    .toSorted()
    .map((name) => `{${name}}`)
    .join(' ') || 'none';

/** Every translation and every market's override has the placeholders of the first language's text. */
export function checkTexts(project: Project, report: Report): void {
  function checkPlaceholders(key: string, text: string, place: Place): void {
    // A plural form may spell its number out: "one day".
    const counts = (name: string): boolean => name !== 'count' || !pluralBaseOf(key);
    const [found, wanted] = [placeholdersIn(text), placeholdersOf(key, project)].map((names) =>
      spell(names.filter(counts)),
    );
    if (found !== wanted)
      report(
        place,
        'bad-value',
        `The placeholders of "${key}" should be ${wanted}, but here they are ${found}.`,
      );
  }

  const bundles = [...project.texts.values()];
  for (const bundle of bundles)
    for (const [key, { text, place }] of bundle ?? []) checkPlaceholders(key, text, place);
  if (bundles.includes(undefined)) return;

  const keys = new Set(bundles.flatMap((bundle) => [...(bundle?.keys() ?? [])]));
  for (const overrides of [...project.markets.values()].flatMap((market) =>
    Object.values(market?.text ?? {}),
  )) {
    for (const [key, text] of Object.entries(overrides)) {
      if (keys.has(key)) checkPlaceholders(key, text, placeOf(overrides, key));
      else
        report(
          placeOfKey(overrides, key),
          'unknown-reference',
          `There is no text "${key}".${suggest(key, keys)}`,
        );
    }
  }
}
