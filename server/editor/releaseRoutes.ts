// Reviewing and publishing a draft, and the history.
import type { FastifyInstance } from 'fastify';
import type {
  Audience,
  Choices,
  HistoryEntry,
  PublishResult,
  Review,
  ShownProblem,
} from '../../schemas/messages/editor';
import { boolean, integer, object, text } from '../../schemas/values';
import { LayarError } from '../base/errors';
import { isAmong, isLint } from '../base/json/problems';
import { findMovedRoutes } from '../compiler/checks/checkRoutes';
import { hasBegun } from '../releases/audience';
import {
  mergeDraft,
  publishDraft,
  readDraft,
  readRequest,
  reviewVersion,
  hashManifest,
} from '../releases/drafts';
import { currentNumber, findRecord, getFiles, readStops } from '../releases/history';
import type { Published } from '../releases/publish';
import { askForReview, draftRelease, returnStopped, sendBack } from '../releases/reviews';
import { isRecent, restore } from '../releases/restore';
import { choicesSchema, releasesSince, type RouteOptions } from './draftRoutes';

const note = { ...text, pattern: '\\S', maxLength: 500 };
const audience = object({ percent: integer, minVersion: text, at: text, gradual: boolean });
const entriesPerPage = 15;

type Body<Fields> = { Body: Fields };

export async function releaseRoutes(app: FastifyInstance, options: RouteOptions): Promise<void> {
  const { store, releases, needsSecondPerson } = options;
  const { compiler } = store;

  const config = { role: 'publisher' } as const;

  /** Answers only once this server shows the release. */
  async function announce({ record, isNew, warning, staging, stagedFor }: Published): Promise<PublishResult> {
    await releases.refresh();
    if (stagedFor) return { number: 0, isNew, stagedFor };
    return { number: record.number, isNew, warning: [warning, staging].filter(Boolean).join(' ') };
  }

  app.post<Body<{ choices: Choices; author?: string }>>(
    '/review',
    {
      config: { role: 'viewer' },
      schema: { body: object({ choices: choicesSchema, author: text }, ['choices']) },
    },
    async (request): Promise<Review> => {
      const { choices, author = request.author } = request.body;
      const isOwn = author === request.author;
      if (!isOwn && request.role === 'author')
        throw new LayarError('forbidden', "An author can't review another's draft.");
      const draft = await (isOwn ? readDraft(store, author) : readRequest(store, author));
      const { live, merged, clashes } = await mergeDraft(store, store, draft, choices);
      const { problems: before } = await compiler.compileDraft(live);
      const { problems: after } = await compiler.compileDraft(merged);
      const isEarlier = (problem: ShownProblem): boolean =>
        (problem.severity === 'finding' || isLint(problem)) && isAmong(before, problem);
      const problems = [...after, ...findMovedRoutes(live, merged)].filter(
        (problem) => problem.severity !== 'warning' && !isEarlier(problem),
      );
      const compiles = !problems.some((problem) => problem.severity === 'error' && !isLint(problem));
      const { screens, usage } = (await options.workspaces.of(author)).status;
      const journeys = compiles ? await compiler.runJourneys(merged, live) : [];
      if (journeys.some(({ failure, isNew }) => failure && !isNew)) releases.journeys.failures();
      return {
        version: request.body.author ? reviewVersion(draft) : hashManifest(draft.files),
        request: draft.review,
        changes: await compiler.listChanges(live, merged),
        problems,
        earlierFindings: after.filter(isEarlier),
        journeys,
        clashes,
        since: await releasesSince(store, draft),
        screens,
        changedScreens: await compiler.findChangedScreens(live, merged, usage),
      };
    },
  );

  app.post<Body<{ version: string; note: string; choices?: Choices; audience?: Audience }>>(
    '/publish',
    {
      config,
      schema: {
        body: object({ version: text, note, choices: choicesSchema, audience }, ['version', 'note']),
      },
    },
    async ({ author, body }) => {
      if (needsSecondPerson)
        throw new LayarError(
          'forbidden',
          'On this server a second person approves every change. Ask for a review.',
        );
      // Named one by one, since the body may hold other keys, such as `approvedBy`.
      const seen = { version: body.version, choices: body.choices, audience: body.audience };
      return announce(await publishDraft(store, author, body.note.trim(), seen));
    },
  );

  app.post<Body<{ version: string; note: string; audience?: Audience }>>(
    '/ask',
    { schema: { body: object({ version: text, note, audience }, ['version', 'note']) } },
    async ({ author, body }) => {
      await askForReview(store, author, { ...body, note: body.note.trim() });
      return {};
    },
  );

  // Approving publishes exactly the version and the audience that were read.
  app.post<Body<{ author: string; version: string; choices?: Choices }>>(
    '/approve',
    {
      config,
      schema: {
        body: object({ author: text, version: text, choices: choicesSchema }, ['author', 'version']),
      },
    },
    async ({ author: approvedBy, body }) => {
      const { author } = body;
      if (needsSecondPerson && author === approvedBy)
        throw new LayarError('forbidden', 'On this server nobody approves their own change.');
      const { review } = await readRequest(store, author, body.version);
      // A set time that has passed while it waited means now.
      const wanted = { ...review.audience, ...(hasBegun(review.audience) && { at: undefined }) };
      const published = await publishDraft(store, author, review.note, {
        ...body,
        approvedBy,
        audience: wanted,
      });
      await returnStopped(store, author);
      return announce(published);
    },
  );

  app.post<Body<{ author: string; version: string; note: string }>>(
    '/send-back',
    {
      config,
      schema: { body: object({ author: text, version: text, note }, ['author', 'version', 'note']) },
    },
    async (request) => {
      const { author, version, note: answer } = request.body;
      await sendBack(store, author, version, request.author, answer.trim());
      await returnStopped(store, author);
      return {};
    },
  );

  app.get<{ Querystring: { before?: number } }>(
    '/history',
    { schema: { querystring: object({ before: integer }) } },
    async ({ query }): Promise<HistoryEntry[]> => {
      const current = await currentNumber(store);
      const entries: HistoryEntry[] = [];
      let record = await findRecord(store, (query.before ?? current + 1) - 1);
      let files = await getFiles(store, record?.files);
      while (record && entries.length < entriesPerPage) {
        const { number, time, author, approvedBy, note: said, steps = [] } = record;
        const isPrevious = await isRecent(store, record);
        const after = files;
        record = await findRecord(store, number - 1);
        files = await getFiles(store, record?.files);
        const changes = record ? await compiler.listChanges(files, after) : [];
        entries.push({
          number,
          time,
          author,
          approvedBy,
          note: said,
          changes,
          isCurrent: number === current,
          isOldest: !record,
          isPrevious,
          steps,
          stopped: await readStops(store, number),
        });
      }
      return entries;
    },
  );

  app.post<Body<{ number: number; from?: number; stops?: string }>>(
    '/restore',
    { config, schema: { body: object({ number: integer, from: integer, stops: text }, ['number']) } },
    async ({ author, body: { number, from, stops } }) =>
      announce(await restore(store, number, author, { from, stops, needsSecondPerson })),
  );

  app.post<Body<{ number: number }>>(
    '/restore-to-draft',
    { schema: { body: object({ number: integer }, ['number']) } },
    ({ author, body }) => draftRelease(store, author, body.number).then(() => ({})),
  );
}
