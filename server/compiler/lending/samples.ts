// What is still a placeholder in a market. No real borrower may accept a loan on it.
import type { MarketFile } from '../../../schemas/files/market';
import { locate, type Place } from '../../base/json/places';
import type { CachedScreen } from '../cache';
import { objectsIn } from '../objectsIn';
import type { Project } from '../read/readProject';
import { isWaived } from './audit';

export interface Samples {
  /** A sentence for each, with the edit that clears it. Empty once the market is the lender's own. */
  samples: string[];
  /** The screens that show a draft document, or any document while the company is a sample. */
  sampleScreens: string[];
}

interface Sample {
  place: Place;
  message: string;
}

/** A reserved host, the word itself, or a number made of zeros. */
export const looksMadeUp = /\.example\b|\bexample\.(com|org|net)\b|\b(sample|contoh)\b|000 000|00000/i;

export function sampleDetails(market: MarketFile): Sample[] {
  const { company, grievance } = market;
  if (company?.isSample) {
    const message = 'These company details are samples. Put in your own, and set "isSample" to false.';
    return [{ place: locate(company, 'isSample'), message }];
  }
  return [...objectsIn([company, grievance?.officer]), market].flatMap((holder) =>
    Object.entries(holder).flatMap(([key, value]) =>
      typeof value === 'string' && looksMadeUp.test(value)
        ? { place: locate(holder, key), message: `"${value}" looks like a sample. Put in your own.` }
        : [],
    ),
  );
}

export function draftDocuments({ app }: Project): (Sample & { name: string })[] {
  return Object.entries(app.documents ?? {})
    .filter(([, { draft }]) => draft)
    .map(([name, note]) => ({
      name,
      place: locate(note, 'draft'),
      message: `"${name}" is a draft. After its legal review, set "draft" to false.`,
    }));
}

/** A waiver of `not-ready` clears a detail that only looks like a sample, and never one that is marked as such. */
export function findSamples(
  project: Project,
  id: string,
  market: MarketFile,
  compiled: CachedScreen[],
): Samples {
  const details =
    market.company?.isSample || !isWaived(project, 'not-ready', id) ? sampleDetails(market) : [];
  const drafts = draftDocuments(project);
  const isSample = (key: string): boolean =>
    key.startsWith('document:') &&
    (details.length > 0 || drafts.some(({ name }) => key.replace(/\.[^.]*$/, '') === `document:${name}`));
  const showing = compiled.filter(({ lookups }) => lookups.some(([key]) => isSample(key)));
  return {
    samples: [...details, ...drafts].map(({ place, message }) => `${place.source.path}: ${message}`),
    sampleScreens: [...new Set(showing.map((screen) => screen.name))],
  };
}
