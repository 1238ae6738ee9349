// Draws again what a borrower was shown when they accepted, or refuses if any of it has changed since.
import { isDeepStrictEqual } from 'node:util';
import type { Session } from '../../client/engine/session';
import { loanDocuments } from '../../schemas/endpoints/record';
import type { DrawnPage, Shown } from '../../schemas/messages/acceptance';
import type { CompiledNode, CompiledScreen, Page } from '../../schemas/messages/compiled';
import {
  asList,
  asObject,
  asText,
  mapValues,
  own,
  type Json,
  type JsonObject,
  type ValueSchema,
} from '../../schemas/values';
import { isSuccess, type Envelope } from '../../schemas/values/envelope';
import type { Launch } from '../../schemas/values/launch';
import { memoize } from '../../schemas/values/memoize';
import type { Release } from '../compiler/release';
import type { Read } from '../lender/gateway/lenderClient';
import { createDrawer, type Drawer, type DrawingOptions } from './drawPage';

/** A write that accepts something. */
export interface Accepting {
  /** What its page says that it showed. Only the sealed answers in it are believed. */
  claimed: JsonObject;
  isSealed(endpoint: string, reply: JsonObject): boolean;
  isLoan: boolean;
  launch: Launch;
  read: Read;
}

/** A page, with what draws it. */
interface Found {
  drawer: Drawer;
  page: Page;
}

/** The screen, then its documents by their screens' names. */
type Drawn = Map<string, DrawnPage>;

/** The name under which the ledger notes that one of the lender's own agreements was opened. */
export const nameAgreement = (position: unknown): string => `contract-jump ${String(position)}`;

const changed = (needsNewPage: boolean): Envelope => ({
  code: 'layar.changed',
  message: 'What was to be accepted has changed, so nothing was sent.',
  data: needsNewPage ? { needsNewPage } : null,
});

const hasDocument = memoize((screen: CompiledScreen) =>
  JSON.stringify(screen.sections).includes('"widget":"document"'),
);
export const isDocument = (path: string, { screen }: Page): boolean =>
  loanDocuments.includes(path) || hasDocument(screen);

/** The amounts, rates and counts in an answer. */
function listFigures(schema: ValueSchema | undefined, value: Json | undefined): Json[] {
  if (schema?.items) return asList(value).flatMap((item) => listFigures(schema.items, item));
  if (schema?.properties)
    return Object.entries(schema.properties).flatMap(([name, field]) =>
      listFigures(field, asObject(value)[name]),
    );
  return schema?.type === 'integer' || schema?.format === 'money' || schema?.format === 'decimal'
    ? [value ?? null]
    : [];
}

/** The nodes whose conditions hold, on every step, with their properties. */
function listShown(
  session: Session,
  nodes: CompiledNode[],
  outer: readonly Json[] = [],
  field?: string,
): { field: string | undefined; props: JsonObject }[] {
  return nodes.flatMap((node) =>
    session.expandEach(node, outer).flatMap((locals) => {
      if (node.when !== undefined && !session.evaluate(node.when, locals)) return [];
      const shown = { field: node.field ?? field, props: asObject(session.evaluate(node.props, locals)) };
      return [shown, ...listShown(session, node.children ?? [], locals, shown.field)];
    }),
  );
}

function findPage(
  release: Release,
  { claimed, launch }: Accepting,
  options: DrawingOptions,
): Found | undefined {
  const drawer = createDrawer(options, release, { ...launch, lang: asText(claimed.language) });
  const path = release.routes.find(({ screen }) => screen === claimed.screen)?.path;
  const page = path === undefined ? undefined : drawer.find(path, asObject(claimed.params));
  return page?.screen.consents && { drawer, page };
}

/** The screen as the borrower had it: with their ticks and their step, and no other field's value. */
function reopen({ drawer, page }: Found, { claimed }: Accepting): Session {
  const session = drawer.open(page);
  for (const field of page.screen.consents ?? [])
    session.set('state', field, asObject(claimed.ticks)[field] === true);
  session.store.set(session.step, Math.max(0, Number(claimed.step) - 1) || 0);
  return session;
}

/** The answers that the page sent back. Undefined if one that it needs is not ours, or has other figures than `fresh`. */
function readSealed(fresh: Page, accepting: Accepting, options: DrawingOptions): Page['replies'] | undefined {
  const replies: Page['replies'] = {};
  for (const [name, now] of Object.entries(fresh.replies)) {
    const { endpoint = '', optional } = fresh.screen.reads[name] ?? {};
    const reply = asObject(own(asObject(accepting.claimed.replies), name));
    if (accepting.isSealed(endpoint, reply)) {
      const { response } = own(options.vocabulary().endpoints, endpoint) ?? {};
      const figures = [reply, now].map(({ data }) => listFigures(response, data));
      if (isSuccess(now.code) && !isDeepStrictEqual(figures[0], figures[1])) return undefined;
      replies[name] = { code: asText(reply.code), message: '', data: reply.data ?? null };
    } else if (!optional) return undefined;
  }
  return replies;
}

/** Whether the lender's `fresh` answers would make the shown page read otherwise. */
async function hasOtherWords(shown: Found, fresh: Page, accepting: Accepting): Promise<boolean> {
  const { drawer, page } = shown;
  const withAnswers = ({ replies }: Page): Page => ({
    ...page,
    replies: mapValues(
      page.replies,
      (reply, name) => (isSuccess(replies[name]?.code ?? '') && replies[name]) || reply,
    ),
  });
  const listData = (one: Page): Json[] => Object.values(withAnswers(one).replies).map(({ data }) => data);
  const look = (one: Page): string => drawer.draw(reopen({ drawer, page: withAnswers(one) }, accepting)).body;
  if (isDeepStrictEqual(listData(page), listData(fresh)) || look(page) === look(fresh)) return false;
  // Words that differ at every read, such as a new proposal number, would keep the borrower from ever accepting.
  const again = await drawer.fill({ ...page, replies: {} }, accepting.read);
  return 'code' in again || look(again) === look(fresh);
}

/** Reads by which a document shows the very offer that the screen did. */
const readAsShown =
  ({ screen, replies }: Page, read: Read): Read =>
  async (endpoint, payload) =>
    Object.entries(replies).find(([name]) => screen.reads[name]?.endpoint === endpoint)?.[1] ??
    read(endpoint, payload);

async function drawWithDocuments(found: Found, accepting: Accepting): Promise<Drawn | Envelope> {
  const { drawer, page } = found;
  const session = reopen(found, accepting);
  const linked = listShown(session, page.screen.sections).flatMap(
    ({ props }) => /^\/[^?]*/.exec(asText(props.href)) ?? [],
  );
  const drawn: Drawn = new Map([['', drawer.draw(session)]]);
  for (const path of new Set([...(accepting.isLoan ? loanDocuments : []), ...linked])) {
    const document = drawer.find(path, page.params);
    if (!document || !isDocument(path, document) || drawn.has(document.screen.name)) continue;
    const filled = await drawer.fill(document, accepting.read);
    if ('code' in filled) return filled;
    drawn.set(document.screen.name, drawer.draw(drawer.open(filled)));
  }
  return drawn;
}

/** Staff may have published other terms since the page was opened. */
async function hasSameTerms(
  live: Release,
  drawn: Drawn,
  accepting: Accepting,
  options: DrawingOptions,
): Promise<boolean> {
  const found = findPage(live, accepting, options);
  const page = await found?.drawer.fill(found.page, accepting.read);
  if (!found || !page || 'code' in page) return false;
  const now = await drawWithDocuments({ ...found, page }, accepting);
  const listBodies = (pages: Drawn): string[] => [...pages.values()].map(({ body }) => body);
  return !('code' in now) && isDeepStrictEqual(listBodies(now), listBodies(drawn));
}

function listConsents(shown: Found, accepting: Accepting): Shown['consents'] {
  const { sections, consents = [] } = shown.page.screen;
  const nodes = listShown(reopen(shown, accepting), sections);
  return consents.map((field) => ({
    field,
    words: nodes
      .flatMap((node) => (node.field === field && asText(node.props.label ?? node.props.text)) || [])
      .join(' '),
    isGiven: asObject(accepting.claimed.ticks)[field] === true,
  }));
}

/** Our own documents, then the lender's agreements. */
function listDocuments(
  { screen, replies }: Page,
  drawn: Drawn,
  { launch }: Accepting,
  { ledger }: DrawingOptions,
): Promise<Shown['documents']> {
  const agreements = Object.entries(replies).flatMap(([name, { data }]) =>
    screen.reads[name]?.endpoint === 'contract' ? asList(data) : [],
  );
  const offered = [
    ...[...drawn].map(([name, { title }], page) => ({ title, page, name })).slice(1),
    ...agreements.map((one, position) => ({
      title: asText(asObject(one).title),
      name: nameAgreement(position),
    })),
  ];
  return Promise.all(
    offered.map(async ({ name, ...one }) => ({
      ...one,
      wasOpened: !!launch.token && (await ledger.opened(launch, name)),
    })),
  );
}

export async function drawShown(accepting: Accepting, options: DrawingOptions): Promise<Shown | Envelope> {
  const { claimed, launch, isLoan, read } = accepting;
  const live = options.releases.releaseFor(launch);
  const release =
    live.id === claimed.release ? live : await options.releases.find(({ id }) => id === claimed.release);
  const found = release && findPage(release, accepting, options);
  if (!release || !found) return changed(true);

  const fresh = await found.drawer.fill(found.page, read);
  if ('code' in fresh) return fresh;
  const replies = readSealed(fresh, accepting, options);
  if (!replies) return changed(false);
  const page = { ...found.page, replies };
  const shown = { ...found, page };
  if (await hasOtherWords(shown, fresh, accepting)) return changed(false);

  const asShown = { ...accepting, read: readAsShown(page, read) };
  const drawn = await drawWithDocuments(shown, asShown);
  if ('code' in drawn) return drawn;
  if (isLoan && release !== live && !(await hasSameTerms(live, drawn, asShown, options)))
    return changed(true);
  return {
    release: release.id,
    language: page.screen.locale.language,
    screen: page.screen.name,
    params: page.params,
    data: mapValues(replies, ({ data }) => data),
    consents: listConsents(shown, accepting),
    documents: await listDocuments(page, drawn, accepting, options),
    pages: [...drawn.values()],
  };
}
