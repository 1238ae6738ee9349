// Walks journeys over a release, on the real engine and gateway. The lender is always a mock of their own.
import { hash, randomUUID } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import { formatQuery, keyedLaunch } from '../../../client/format/query';
import { confirmsLoan, loanDocuments } from '../../../schemas/endpoints/record';
import type { Shown } from '../../../schemas/messages/acceptance';
import type { Page } from '../../../schemas/messages/compiled';
import type { JourneyResult } from '../../../schemas/messages/editor';
import type { Journey } from '../../../schemas/files/journey';
import { memoize } from '../../../schemas/values/memoize';
import type { Vocabulary } from '../../../schemas/endpoints/vocabulary';
import { pickMarket, type Market, type Release } from '../../compiler/release';
import { createLenderClient, type LenderClient } from '../../lender/gateway/lenderClient';
import { defaultLimits } from '../../lender/gateway/limits';
import { createLedger } from '../../borrowers/ledger/ledger';
import { memoryRecords } from '../../base/storage/memoryBucket';
import { withAccounts } from '../../borrowers/accounts';
import { readQuery, readLaunch } from '../../lender/profile/binding';
import { runMock } from '../runMock';
import { resolvePage } from '../../pages/resolvePage';
import { LayarError } from '../../base/errors';
import { suggest } from '../../base/json/problems';
import { createPhone } from './headlessPhone';
import { settle, severities, StepFailure, takeStep, type Walk } from './takeStep';

type Failure = NonNullable<JourneyResult['failure']>;

interface Walked {
  /** One for each step that failed, in order. */
  failures: (Failure & { severity: number })[];
  labels: Map<string, string>;
}

export interface JourneyRunner {
  /** The release must be compiled with `marksNodes`. `labels` name the nodes that it may have lost. */
  run(
    release: Release,
    name: string,
    journey: Journey,
    market: Market,
    labels?: Map<string, string>,
  ): Promise<JourneyResult & Walked>;
  /** The markets that the mock has data for. */
  markets: string[];
  close(): Promise<void>;
}

const noBundle = { build: '', runtime: '', scripts: [], style: '', pieces: {}, files: new Map() };
const digest = memoize((value: object): string => hash('sha256', JSON.stringify(value), 'base64'));

export async function createRunner(vocabulary: Vocabulary, folders: string[]): Promise<JourneyRunner> {
  let unread = '';
  const mock = await runMock({
    folders,
    endpoints: () => vocabulary.endpoints,
    notify: (message) => (unread = message),
    isWatched: false,
    skipsRecordings: true,
  });
  if (unread) {
    // Without its data a journey would fail on every release alike.
    await mock.close();
    throw new LayarError('bad-file', unread.replace(/\nThe mock goes on.*/, ''));
  }
  /** A journey is not walked again while the screens that it met are the same. */
  const walked = new LRUCache<string, (Walked & { digests: Map<string, string> })[]>({ max: 1000 });

  async function walkThrough(
    release: Release,
    journey: Journey,
    market: Market,
    labels: Walk['labels'],
  ): Promise<Walked & { visited: Set<string> }> {
    const profile = mock.profile();
    const client = createLenderClient({
      vocabulary: () => vocabulary,
      profile: () => profile,
      chooseMarket: (launch) => pickMarket(release, launch.type).id,
      limits: defaultLimits,
      ledger: createLedger(memoryRecords(), defaultLimits),
      isMock: true,
    });
    const accounts = withAccounts(client, () => vocabulary);
    // The walk holds the token, as the session's cookie would.
    const lender: LenderClient = {
      ...accounts,
      async callLender(request) {
        const page = request.endpoint === confirmsLoan && phone.session?.page;
        const outcome = await accounts.callLender({
          ...request,
          ...(page && { drawShown: async () => listAccepted(page) }),
        });
        walk.token = outcome.endsSession ? '' : (outcome.token ?? walk.token);
        return outcome;
      },
    };
    function pageAt(address: string): Page {
      const { token: _old, ...given } = readLaunch(readQuery({ url: address }), profile.launchKeys);
      const visit = {
        launch: { ...given, ...(walk.token && { token: walk.token }) },
        origin: 'http://journey.invalid',
      };
      const { page } = resolvePage(address, {
        basePath: '',
        release,
        profile,
        bundle: noBundle,
        isMock: true,
        visit,
      });
      return { ...page, ...(!journey.signedOut && { inApp: true }) };
    }
    /** No widget runs here, so the pages of an acceptance are kept with their titles alone. */
    function listAccepted(page: Page): Shown {
      const documents = loanDocuments.filter((path) => page.paths.includes(path)).map(pageAt);
      const { language } = page.screen.locale;
      const pages = [page, ...documents].map(({ screen: { title } }) => ({
        title,
        language,
        style: '',
        body: '',
        isShared: false,
      }));
      return {
        release: release.id,
        language,
        screen: page.screen.name,
        params: page.params,
        data: null,
        consents: [],
        documents: [],
        pages,
      };
    }
    const token = journey.signedOut ? '' : randomUUID();
    const phone = createPhone(pageAt, lender);
    const failures: Walked['failures'] = [];
    let step = 1;
    const launch = {
      ...(token && { token, userId: token }),
      type: String(market.type),
      scenario: journey.scenario ?? 'default',
    };
    const query = formatQuery(keyedLaunch(launch, profile.launchKeys ?? {}));
    const walk: Walk = {
      phone,
      lender: mock.lender,
      token,
      logStart: mock.lender.log.at(-1)?.number ?? 0,
      market: mock.lender.chooseMarket(String(market.type)),
      labels,
      pictures: new Set(),
      open: (address) => phone.open(address + (address.includes('?') ? '&' : '?') + query),
      fail({ message, severity, at }) {
        const earlier = failures.find((failure) => failure.step === step);
        if (earlier) earlier.severity = Math.max(earlier.severity, severities[severity]);
        else
          failures.push({
            step,
            severity: severities[severity],
            reason: message + (phone.toast && !at ? ` (the page said: ${phone.toast})` : ''),
            screen: phone.session?.page.screen.name ?? '',
            origin: (at === undefined ? walk.lastUsed : at)?.node.origin,
          });
      },
    };
    try {
      walk.open(journey.open);
      await settle(walk);
      for (; step <= journey.steps.length; step++)
        await takeStep(journey.steps[step - 1] ?? {}, walk).catch((error: Error) => {
          // Past a failure the phone may be anywhere, so any error there is the step's.
          if (!(error instanceof StepFailure) && failures.length === 0) throw error;
          walk.fail(error instanceof StepFailure ? error : new StepFailure(error.message));
        });
      return { failures, labels, visited: phone.visited };
    } finally {
      phone.close();
      mock.lender.borrowers.reset();
      await lender.close();
    }
  }

  return {
    markets: [...mock.lender.fixtures.markets.keys()],
    async run(release, name, journey, market, labels) {
      const digestScreen = (screen: string): string =>
        digest(market.screens.get(market.language)?.get(screen) ?? {});
      const key = JSON.stringify([
        journey,
        market.id,
        market.type,
        release.routes,
        release.summaries.size,
        !labels,
      ]);
      const earlier = walked.get(key) ?? [];
      let known = earlier.find(({ digests }) =>
        [...digests].every(([screen, seen]) => digestScreen(screen) === seen),
      );
      if (!known) {
        const { visited, ...walk } = await walkThrough(release, journey, market, new Map(labels));
        known = { ...walk, digests: new Map([...visited].map((screen) => [screen, digestScreen(screen)])) };
      }
      // A draft and the live release are walked in turn, so a few are kept.
      walked.set(key, [known, ...earlier.filter((one) => one !== known)].slice(0, 4));
      const [failure] = known.failures;
      const result = { name, goal: journey.goal, market: market.id, marketName: market.name };
      return { ...result, failures: known.failures, labels: known.labels, ...(failure && { failure }) };
    },
    close: () => mock.close(),
  };
}

/** A misspelt market would drop its journey in silence. */
function marketsToWalk(
  runner: JourneyRunner,
  name: string,
  { markets }: Journey,
  release: Release,
): Market[] {
  const known = [...runner.markets, ...release.markets.map(({ id }) => id)];
  const stranger = markets?.find((id) => !known.includes(id));
  if (stranger)
    throw new LayarError(
      'bad-file',
      `The journey "${name}" names no known market: "${stranger}".${suggest(stranger, known)}`,
    );
  return release.markets.filter(({ id }) => markets?.includes(id) ?? true);
}

/** The first step that goes worse than it did before. */
const findWorse = (now: Walked, before: Walked): Failure | undefined =>
  now.failures.find(
    ({ step, severity }) => severity > (before.failures.find((old) => old.step === step)?.severity ?? 0),
  );

/** Every journey in each of its markets. Given the live release, a failure also says whether it is new. */
export async function runJourneys(
  runner: JourneyRunner,
  journeys: Map<string, Journey>,
  release: Release,
  live?: () => Release | undefined,
): Promise<JourneyResult[]> {
  const results: JourneyResult[] = [];
  for (const [name, journey] of journeys) {
    if (journey.needs?.some((screen) => !release.summaries.has(screen) && !live?.()?.summaries.has(screen)))
      continue;
    for (const market of marketsToWalk(runner, name, journey, release)) {
      const { failures, labels, ...result } = await runner.run(release, name, journey, market);
      const before = result.failure && live?.();
      const liveMarket = before?.markets.find(({ id }) => id === market.id);
      const onLive = before && liveMarket && (await runner.run(before, name, journey, liveMarket));
      const worse = onLive && findWorse({ failures, labels }, onLive);
      if (!worse) results.push(result);
      else {
        // Once more, with the labels of the live release, so that what is gone can be named.
        const named = await runner.run(release, name, journey, market, onLive.labels);
        results.push({ ...result, failure: findWorse(named, onLive) ?? worse, isNew: true });
      }
    }
  }
  return results;
}
