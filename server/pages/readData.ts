import { randomUUID } from 'node:crypto';
import type { FastifyRequest } from 'fastify';
import type { Host } from '../../client/engine/host';
import { libraries } from '../../client/engine/libraries';
import { withoutMissing } from '../../client/engine/payload';
import { runReads } from '../../client/engine/reads';
import { createScreenState } from '../../client/engine/state';
import type { Page } from '../../schemas/messages/compiled';
import { asObject, asText, type Json } from '../../schemas/values';
import { isSuccess, type CallKind } from '../../schemas/values/envelope';
import type { Launch } from '../../schemas/values/launch';
import { readTraceparent } from '../base/traceparent';
import type { CallRequest } from '../lender/gateway/lenderClient';
import { readEnvelope, type Outcome } from '../lender/gateway/outcome';
import { findBillCall, opensBill } from './earlyBill';
import type { PagesOptions } from './pages';

/** After this the page goes out as a skeleton, and the phone asks for what is missing. */
const readDeadlineMs = 1500;

type Call = Host['call'];

/** Without `call` it is only for drawing. */
export const serverHost = (request: FastifyRequest, call: Call = () => new Promise(() => {})): Host => ({
  ownHost: request.host,
  libraries: Object.values(libraries),
  call,
});

interface Visit {
  page: Page;
  launch: Launch;
  /** Set if the borrower has just tapped a link to it. */
  tap?: Json[] | undefined;
}

/** The page with the answers to as many of its calls as come in time. The others are left for its phone. */
export async function readData(
  request: FastifyRequest,
  { page, launch, tap }: Visit,
  options: Pick<PagesOptions, 'lender' | 'lateReads' | 'vocabulary' | 'observer'>,
): Promise<Page> {
  if (page.refusal || page.failure) return page;
  const { lender, lateReads } = options;
  const caller = { launch, log: request.log, traceparent: readTraceparent(request) };
  const unanswered = new Map<CallRequest, Promise<Outcome>>();
  let isLate = false;
  const call: Call = async (endpoint, values) => {
    const asked: CallRequest = { ...caller, endpoint, payload: withoutMissing(values), page: 'read' };
    const outcome = lender.callLender(asked);
    if (isLate) lateReads.leave(asked, outcome);
    unanswered.set(asked, outcome);
    const answered = await outcome;
    unanswered.delete(asked);
    return readEnvelope(answered);
  };

  const state = createScreenState(page, serverHost(request, call));
  const replies: Page['replies'] = {};
  let sent: Page['sent'];
  /** If the bill comes late, the ledger gives it to the phone's own call. */
  async function openBill(): Promise<void> {
    const isWanted = tap && !isLate && opensBill(page.screen, options.vocabulary());
    const args = isWanted && findBillCall(state, replies, tap);
    if (!args) return;
    const [endpoint, payload] = [asText(args.endpoint), asObject(args.payload)];
    const write = {
      endpoint,
      payload: withoutMissing(payload),
      key: randomUUID(),
      page: args.kind as CallKind,
    };
    const reply = readEnvelope(await lender.callLender({ ...caller, ...write }));
    if (isSuccess(reply.code)) options.observer?.onSuccess?.(request, endpoint);
    sent = { into: asText(args.into), payload, reply };
  }

  let timer: NodeJS.Timeout | undefined;
  const deadline = new Promise((resolve) => (timer = setTimeout(resolve, readDeadlineMs)));
  // A call that can't even be made, as while the server stops, is left to the phone too.
  const calling = runReads(state, replies)
    .then(openBill)
    .catch(() => {});
  await Promise.race([calling, deadline]);
  clearTimeout(timer);
  isLate = true;
  for (const [asked, outcome] of unanswered) lateReads.leave(asked, outcome);
  return { ...page, replies: { ...replies }, sent };
}
