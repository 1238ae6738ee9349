import type { FastifyInstance } from 'fastify';
import { LRUCache } from 'lru-cache';
import type { ChangeNote, Overview } from '../../schemas/messages/editor';
import { boolean, integer, object, text } from '../../schemas/values';
import { LayarError } from '../base/errors';
import { hasBegun, listZones } from '../releases/audience';
import { listAuthors, readDraft, hashManifest } from '../releases/drafts';
import { loadFunnels, reportFunnels } from '../releases/counts/funnels';
import { dayAgo, readDay, readPhases, sideHealth, sumHealth } from '../releases/counts/tallies';
import { currentNumber, getFiles, readStaged, readStops, type Staged } from '../releases/history';
import { listStopped, returnStopped } from '../releases/reviews';
import { complete, stop, widen } from '../releases/rollout';
import type { RouteOptions } from './draftRoutes';

const rolloutBody = object({ salt: text, percent: integer, overrides: boolean, keepsLimits: boolean }, [
  'salt',
  'percent',
]);

/** What waits for a person: drafts to review, the staged release, and trouble with the live one. */
export async function rolloutRoutes(
  app: FastifyInstance,
  {
    store,
    releases,
    needsSecondPerson,
    isLive,
    screens = 'screens',
  }: RouteOptions & { isLive: boolean; screens?: string },
): Promise<void> {
  /** Every open editor asks every few seconds. */
  const stagedChanges = new LRUCache<string, ChangeNote[], Staged>({
    max: 1,
    fetchMethod: async (_key, _stale, { context: { base, files } }) =>
      store.compiler.listChanges(await getFiles(store, base), await getFiles(store, files)),
    ignoreFetchAbort: true,
  });

  app.get('/overview', async ({ author, role }): Promise<Overview> => {
    await returnStopped(store, author);
    const requests: Overview['requests'] = [];
    for (const one of role === 'author' ? [] : await listAuthors(store)) {
      const { review } = await readDraft(store, one);
      if (one !== author && review?.state === 'asked') requests.push({ author: one, note: review.note });
    }
    const staged = await readStaged(store);
    const phases = staged ? await readPhases(store, staged.salt) : {};
    const lastStop = (await readStops(store, await currentNumber(store))).at(-1);
    const evidence = lastStop?.steps.at(-1)?.evidence;
    return {
      requests,
      ownRequest: (await readDraft(store, author)).review,
      setAside: (await listStopped(store, author)).map(([, { note }]) => note),
      live: staged
        ? sideHealth(phases, 'live')
        : sumHealth([(await readDay(store, dayAgo(0)))[releases.current().id] ?? {}]),
      // On the mock a walk would hold up the first edit, so it waits until a review finds a failure.
      failingJourneys: (isLive ? releases.journeys.failures() : releases.journeys.failuresIfAsked()) ?? [],
      refusal: releases.refusal?.(),
      staged: staged && {
        salt: staged.salt,
        note: staged.note,
        author: staged.author,
        audience: staged.audience,
        isScheduled: !hasBegun(staged.audience),
        steps: staged.steps ?? [],
        changes:
          (await stagedChanges.fetch(staged.id + hashManifest(staged.base), { context: staged })) ?? [],
        health: sideHealth(phases, 'staged'),
      },
      selfStopped: !staged && evidence ? { note: lastStop.note, sentence: evidence.sentence } : undefined,
      zones: listZones(releases.current()),
    };
  });

  app.get<{ Querystring: { market?: string } }>(
    '/funnels',
    { schema: { querystring: object({ market: text }) } },
    async ({ query }) =>
      reportFunnels(store, await loadFunnels(screens), await readStaged(store), query.market),
  );

  // 0 stops it. 100 completes it, unless it `keepsLimits`: its time and its app version.
  app.post<{ Body: { salt: string; percent: number; overrides?: boolean; keepsLimits?: boolean } }>(
    '/rollout',
    { config: { role: 'publisher' }, schema: { body: rolloutBody } },
    async ({ author: by, body: { salt, percent, overrides, keepsLimits } }) => {
      if (needsSecondPerson && percent > 0 && (await readStaged(store))?.author === by)
        throw new LayarError(
          'forbidden',
          'On this server another publisher sends your change to more borrowers.',
        );
      if (percent === 0) await stop(store, { by, salt });
      else if (percent === 100 && !keepsLimits) await complete(store, { by, salt }, overrides);
      else await widen(store, percent, { by, salt });
      await releases.refresh();
      return {};
    },
  );
}
