import { placeholdersIn, getPluralBase } from '../../../client/authoring/plurals';
import { locate, locateKey, type Place } from '../../base/json/places';
import { suggest, type Report } from '../../base/json/problems';
import { listPlaceholders } from '../emit/texts';
import type { Project } from '../read/readProject';

const spell = (names: string[]): string =>
  names
    .toSorted()
    .map((name) => `{${name}}`)
    .join(' ') || 'none';

/** Every translation and every market's override has its text's placeholders. */
export function checkTexts(project: Project, report: Report): void {
  function checkPlaceholders(key: string, text: string, place: Place): void {
    // A plural form may spell its number out: "one day".
    const counts = (name: string): boolean => name !== 'count' || !getPluralBase(key);
    const found = placeholdersIn(text).filter(counts);
    const wanted = listPlaceholders(key, project).filter(counts);
    const lost = wanted.filter((name) => !found.includes(name));
    const strays = found.filter((name) => !wanted.includes(name));
    const advice = [
      lost.length > 0 && `Put ${spell(lost)} back.`,
      strays.length > 0 && `Nothing fills ${spell(strays)}, so take that out.`,
    ].filter(Boolean);
    if (advice.length > 0)
      report(
        place,
        'bad-value',
        `${advice.join(' ')} The placeholders of "${key}" should be ${spell(wanted)}.`,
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
      if (keys.has(key)) checkPlaceholders(key, text, locate(overrides, key));
      else
        report(
          locateKey(overrides, key),
          'unknown-reference',
          `There is no text "${key}".${suggest(key, keys)}`,
        );
    }
  }
}
