// A tap on a link to a bill has the server ask for that bill, so its number is in the first response.
// A GET alone never does: only the tap's cookie, which no prefetch, preview or reload has.
import { parseCookie, stringifySetCookie } from 'cookie';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { findFailure } from '../../client/engine/reads';
import type { ScreenState } from '../../client/engine/state';
import type { Vocabulary } from '../../schemas/endpoints/vocabulary';
import { heldRead, type CompiledScreen, type Step } from '../../schemas/messages/compiled';
import { asList, asObject, asText, own, type Json, type JsonObject } from '../../schemas/values';
import type { Envelope } from '../../schemas/values/envelope';
import { memoize } from '../../schemas/values/memoize';
import { getMembers } from '../compiler/emit/context';
import { pickMarket, type Release } from '../compiler/release';
import { tapCookie } from './inlineScripts';

const onlySets = (step: Step): boolean => step.do === 'set' || step.do === 'store';

/** Whether all that `onLoad` does, besides setting values, is one write that moves no money by itself. */
export function opensBill({ onLoad }: CompiledScreen, { endpoints }: Vocabulary): boolean {
  const [step, ...others] = onLoad.filter((one) => !onlySets(one) && one.do !== 'stop');
  if (step?.do !== 'call' || others.length > 0) return false;
  const { endpoint, into, shown, background } = getMembers(step.args);
  const { paysElsewhere, public: isPublic } = own(endpoints, asText(endpoint as Json)) ?? {};
  return !!paysElsewhere && !isPublic && !!into && !shown && !background;
}

function listBillScreens(release: Release, vocabulary: Vocabulary): Record<string, CompiledScreen> {
  const found: Record<string, CompiledScreen> = {};
  const { screens, language } = pickMarket(release, undefined);
  for (const { path, screen: name } of release.routes) {
    const used = release.summaries.get(name)?.endpoints ?? [];
    if (!used.some((endpoint) => own(vocabulary.endpoints, endpoint)?.paysElsewhere)) continue;
    const screen = screens.get(language)?.get(name);
    if (screen && opensBill(screen, vocabulary)) found[path] = screen;
  }
  return found;
}

const billScreens = memoize((vocabulary: Vocabulary) =>
  memoize((release: Release) => listBillScreens(release, vocabulary)),
);

/** The screens that open a bill, by path. */
export const findBillScreens = (release: Release, vocabulary: Vocabulary): Record<string, CompiledScreen> =>
  billScreens(vocabulary)(release);

/** What the phone had stored when a link to this address was tapped, in the order of the screen's `stored`. Works once. */
export function takeTap(request: FastifyRequest, reply: FastifyReply, address: string): Json[] | undefined {
  const { cookie = '' } = request.headers;
  if (!request.hasSession || request.method !== 'GET' || !cookie.includes(tapCookie)) return undefined;
  try {
    const [tapped, ...stored] = asList(JSON.parse(parseCookie(cookie)[tapCookie] ?? '') as Json);
    if (tapped !== address) return undefined;
    reply.header('set-cookie', stringifySetCookie(tapCookie, '', { path: '/', maxAge: 0 }));
    return stored;
  } catch {
    // The phone then asks for the bill itself.
    return undefined;
  }
}

/** The arguments of the call that the phone would make, once the screen's reads are in. Undefined if it would make none. */
export function findBillCall(
  state: ScreenState,
  replies: Record<string, Envelope>,
  stored: Json[],
): JsonObject | undefined {
  const { screen } = state.page;
  const waitsForPhone = Object.values(screen.reads).some((read) => read.needsStorage);
  if (waitsForPhone || findFailure(state, replies) || replies[heldRead]?.data === true) return undefined;
  screen.stored.forEach((name, index) => state.set('stored', name, stored[index] ?? null));
  for (const step of screen.onLoad) {
    if (step.when !== undefined && !state.evaluate(step.when)) continue;
    const args = asObject(state.evaluate(step.args));
    if (!onlySets(step)) return step.do === 'call' ? args : undefined;
    for (const [name, value] of Object.entries(asObject(args.values)))
      state.set(step.do === 'set' ? 'state' : 'stored', name, value);
  }
  return undefined;
}
