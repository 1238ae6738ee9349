// Which journeys fail on the live release. The gate lets those pass that fail no worse, so people must hear of them.
import type { JourneyResult } from '../../schemas/messages/editor';
import { describeFailure } from '../../schemas/messages/journeyWords';
import { readSnapshot } from '../base/snapshot';
import type { Release } from '../compiler/release';
import { currentFiles } from './history';
import type { Store } from './store';

/** After a walk that could not run. */
const retryMs = 60_000;

export interface FollowedJourneys {
  /** The first call starts the walk. Undefined until it ends. */
  failures(): JourneyResult[] | undefined;
  /** The same, but only if anyone has asked before. */
  failuresIfAsked(): JourneyResult[] | undefined;
}

export function followJourneys(
  store: Store,
  current: () => Release,
  notify: (message: string) => void,
): FollowedJourneys {
  let known: { release: Release; failures?: JourneyResult[]; retryAt?: number } | undefined;

  async function walk(): Promise<JourneyResult[]> {
    try {
      const files = await currentFiles(store);
      const failing = await store.compiler.findFailingJourneys(
        files.size > 0 ? files : await readSnapshot(store.source?.path ?? ''),
      );
      if (failing.length > 0)
        notify(['Journeys fail on the live release:', ...failing.map(describeFailure)].join('\n  '));
      return failing;
    } catch (error) {
      const reason = (error as Error).message;
      notify(reason);
      if (known) known.retryAt = Date.now() + retryMs;
      const failure = { step: 0, reason, screen: '', origin: undefined };
      return [
        {
          name: 'every journey',
          goal: 'be followed',
          market: 'not walked',
          marketName: 'every market',
          failure,
        },
      ];
    }
  }

  function failures(): JourneyResult[] | undefined {
    if (known?.release !== current() || Date.now() > (known.retryAt ?? Infinity)) {
      const started: NonNullable<typeof known> = (known = { release: current() });
      void walk().then((found) => (started.failures = found));
    }
    return known.failures;
  }

  return { failures, failuresIfAsked: () => known && failures() };
}
