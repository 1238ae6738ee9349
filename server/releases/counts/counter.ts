// Notes what borrowers do, in memory, so that no page waits. Every few seconds it adds that to the store, and stops
// or widens the staged release as the counts say.
import { setTimeout as pause } from 'node:timers/promises';
import type { FastifyRequest } from 'fastify';
import type { Page } from '../../../schemas/messages/compiled';
import type { Evidence } from '../../../schemas/messages/funnels';
import type { Launch } from '../../../schemas/values/launch';
import { findMarket } from '../../compiler/release';
import { hasBegun, includes } from '../audience';
import { readStaged, type Staged } from '../history';
import type { FollowedReleases } from '../releases';
import { complete, stop, widen } from '../rollout';
import type { Store } from '../store';
import { findHarm, nextPercent, type Side } from './guards';
import { addSightings, readPhases, type Sighting } from './tallies';

const flushMs = 3000;
/** Between two flushes. More are dropped. */
const maxSightings = 20_000;

export interface StopEvent extends Evidence {
  id: string;
  type: 'release-stopped';
  release: string;
  note: string;
  time: string;
}

export interface Counter {
  onPage(release: string, request: FastifyRequest, page: Page): void;
  onSuccess(request: FastifyRequest, endpoint: string): void;
  onStep(request: FastifyRequest, screen: string, step: number): void;
  onPayment: (launch: Launch, market: string, event: 'begun' | 'paid') => void;
  onReport(release: string, screen: string, code: string, request: FastifyRequest): void;
  /** Stores the counts now, and acts on them. */
  flush(): Promise<void>;
  close(): Promise<void>;
}

/** Someone who is signing in has no name yet, and is known by their address and browser. */
function identify({ launch, ip, headers }: FastifyRequest): Launch {
  return launch.userId || launch.deviceId || launch.token
    ? launch
    : { ...launch, deviceId: `${ip} ${headers['user-agent']}` };
}

export function createCounter(
  store: Store,
  releases: FollowedReleases,
  onStop: (event: StopEvent) => void,
): Counter {
  let sightings = new Map<string, Sighting>();

  function note(key: string, who: string[], side: Side, isInTrial: boolean): void {
    const staged = releases.stagedRecord();
    const trial =
      staged && isInTrial ? { salt: staged.salt, percent: staged.audience.percent ?? 100, side } : undefined;
    const release = side === 'live' ? releases.current().id : undefined;
    const name = [key, who, release, trial?.salt, trial?.percent].join('\n');
    const known = sightings.get(name);
    if (known) known.times++;
    else if (sightings.size < maxSightings) sightings.set(name, { key, who, times: 1, release, trial });
  }

  /** The trial has only those who could have been on either side. One token is one borrower, whatever ids it gives. */
  function count(
    launch: Launch,
    events: string[],
    market = findMarket(releases.current(), launch.type)?.id ?? '-',
  ): void {
    const { userId, deviceId, token } = launch;
    const staged = releases.stagedRecord();
    const isChosen = (percent?: number): boolean =>
      !!staged && includes({ ...staged.audience, percent }, staged.salt, launch);
    const side = isChosen(staged?.audience.percent) ? 'staged' : 'live';
    const who = [...new Set([userId || deviceId || token || '', token ?? ''])].filter(Boolean);
    for (const event of events) note(`${market} ${event}`, event === 'pages' ? [] : who, side, isChosen());
  }

  async function decide(staged: Staged): Promise<void> {
    const { salt, audience, steps = [] } = staged;
    const phases = await readPhases(store, salt);
    const evidence = findHarm(phases);
    const since = Math.max(Date.parse(steps.at(-1)?.time ?? ''), Date.parse(audience.at ?? '') || 0);
    const next =
      audience.gradual && nextPercent(phases, audience.percent ?? 100, (Date.now() - since) / 3_600_000);
    if (evidence) {
      // Of several servers, only one stops it.
      await stop(store, { salt, evidence });
      const time = new Date().toISOString();
      onStop({ id: salt, type: 'release-stopped', release: staged.id, note: staged.note, time, ...evidence });
    } else if (next)
      await (next === 100 && !audience.minVersion ? complete(store, { salt }) : widen(store, next, { salt }));
    else return;
    await releases.refresh();
  }

  async function flush(): Promise<void> {
    if (sightings.size === 0) return;
    const added = [...sightings.values()];
    sightings = new Map();
    const staged = await store.locked(async (bucket) => {
      const now = await readStaged(bucket);
      await addSightings(bucket, added, now?.salt);
      return now;
    });
    if (staged) await decide(staged);
  }
  // A store that is away or read-only loses these counts, for both sides alike.
  let flushing = Promise.resolve();
  const flushSoon = (): Promise<void> => (flushing = flushing.then(flush).catch(() => {}));
  const timer = setInterval(flushSoon, flushMs).unref();

  return {
    onPage(_release, request, { screen }) {
      const launch = identify(request);
      // Only the sign-in page is split among nameless visitors.
      if (launch === request.launch || screen.name === releases.current().signedOut)
        count(launch, ['pages', 'opened', `screen:${screen.name}`]);
    },
    onSuccess: (request, endpoint) => count(identify(request), [`sent:${endpoint}`]),
    onStep: (request, screen, step) => count(identify(request), [`step:${screen}:${step}`]),
    onPayment: (launch, market, event) => count(launch, [event], market),
    onReport(release, screen, code, { ip }) {
      const side = release === releases.staged()?.id ? 'staged' : 'live';
      if (side === 'live' && release !== releases.current().id) return;
      const isInTrial = hasBegun(releases.stagedRecord()?.audience ?? {});
      note(`- report:${screen}:${code}`, [], side, isInTrial);
      // One subscriber has a whole /64 of IPv6.
      note('- erred', [ip.split(':').slice(0, 4).join(':')], side, isInTrial);
    },
    flush: flushSoon,
    async close() {
      clearInterval(timer);
      await Promise.race([flushSoon(), pause(2000, undefined, { ref: false })]);
    },
  };
}
