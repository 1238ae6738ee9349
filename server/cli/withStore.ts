import { LayarError } from '../base/errors';
import { inPackage } from '../base/packageFolder';
import { fixtureFolders, loadVocabulary } from '../compiler/project/project';
import type { Published } from '../releases/publish';
import { NeedsConsent } from '../releases/rollout';
import { openStore, type Store } from '../releases/store';
import { createCompiler } from '../releases/worker/compiler';

export interface StoreFlags {
  screens: string;
  store?: string;
  state?: string;
}

const noProject =
  "There is no screens folder here. Run this in your project's folder, or name one with --screens.";

/** The store that the flags name: a database, or else the screens folder itself. */
export async function withStore(flags: StoreFlags, work: (store: Store) => Promise<unknown>): Promise<void> {
  const hasProject = flags.screens !== inPackage('screens');
  if (!hasProject && !flags.store)
    throw new LayarError('not-found', `${noProject} \`layar init <folder>\` makes a project.`);
  // Someone who names only another screens folder as the store means that folder's project.
  const screens = hasProject || flags.store?.includes('://') ? flags.screens : (flags.store ?? '');
  const vocabulary = await loadVocabulary(screens);
  const compiler = createCompiler(() => vocabulary, fixtureFolders(screens, undefined));
  if (screens === inPackage('screens'))
    compiler.runJourneys = () =>
      Promise.reject(new LayarError('failed-check', `This must pass your project's journeys. ${noProject}`));
  const store = await openStore(flags.store ?? flags.screens, compiler, { state: flags.state });
  try {
    await work(store);
  } catch (error) {
    if (error instanceof NeedsConsent) error.message += ' If you mean that, add --yes.';
    throw error;
  } finally {
    await store.close();
  }
}

export function announce({ record, isNew, warning, staging, stagedFor }: Published): void {
  if (stagedFor) return console.log(`Staged for ${stagedFor}. \`layar rollout\` shows, widens and stops it.`);
  console.log(
    isNew ? `Published release ${record.number}.` : `Release ${record.number} has all of this already.`,
  );
  if (staging) console.log(staging);
  if (warning) console.error(warning);
}

export const noRelease = (store: Store): string =>
  `No server has used ${store.source ? `the store in ${store.locate('')}` : 'this database'} yet. If yours has run, give the --screens, --store and --state that it has.`;
