// The lock on a payment whose outcome the phone does not know. No screen can lift it: a screen only words it.
import type { Envelope } from '../../schemas/envelope';
import { asObject, asText, type Json, type JsonObject } from '../../schemas/values';
import { fingerprint } from '../format/text';
import { heldSecondsOf } from './failures';
import type { ScreenState } from './state';

/** As long as the gateway holds a loan. */
const holdMs = 10 * 60_000;

const loanKey = (field: Json | undefined, value: Json | undefined): string =>
  `${asText(field)}:${asText(value)}`;

/** The loans that this screen can pay, as far as it can tell before a tap. */
const loansOf = (state: ScreenState): string[] =>
  state.page.screen.loans.map(([field, value]) => loanKey(field, state.evaluate(value)));

const doubtOn = (state: ScreenState, loan: string): JsonObject =>
  asObject(state.host.device?.doubts.load(loan));

/** Shows the screen's `inDoubt` panel, if it has one and a payment for its loan went unanswered. */
export function showAnyDoubt(state: ScreenState, loans = loansOf(state)): boolean {
  const doubtful = loans.filter((loan) => doubtOn(state, loan).since);
  if (doubtful.length === 0 || !state.page.screen.inDoubt || state.store.get(state.isPaying)) return false;
  state.send({ type: 'doubted', loans: doubtful });
  return true;
}

/** The borrower has followed the panel to their loan, so they may pay again. The gateway still holds it for a while. */
export function liftDoubts(state: ScreenState): void {
  const life = state.store.get(state.life);
  for (const loan of life.status === 'inDoubt' ? life.loans : []) state.host.device?.doubts.save(loan, null);
}

/**
 * Whether a payment may go. Where a screen has no panel to lead the borrower out, a doubt ends by itself, and
 * meanwhile lets only the very same payment through, which keeps its key.
 */
function mayPay(state: ScreenState, loan: string, payment: string): boolean {
  const doubt = doubtOn(state, loan);
  if (!doubt.since) return true;
  return (
    !state.page.screen.inDoubt && (doubt.payment === payment || Date.now() - Number(doubt.since) > holdMs)
  );
}

const wasNotSent = (reply: Envelope): boolean =>
  /^layar\.(unreachable|busy|rate-limited)$/.test(reply.code) || heldSecondsOf(reply) > 0;

/** Sends a payment unless the lock holds it. It is noted before it is sent, so that a reload meanwhile cannot offer it again. */
export async function pay(
  state: ScreenState,
  endpoint: string,
  payload: JsonObject,
  { loanField, paysElsewhere }: { loanField: string; paysElsewhere: boolean },
): Promise<Envelope> {
  const [loan, payment] = [
    loanKey(loanField, payload[loanField]),
    fingerprint(endpoint + JSON.stringify(payload)),
  ];
  let reply: Envelope = { code: 'layar.outcome-unknown', message: '', data: null };
  if (mayPay(state, loan, payment)) {
    const [doubts, earlier] = [state.host.device?.doubts, doubtOn(state, loan)];
    if (!paysElsewhere)
      doubts?.save(loan, earlier.payment === payment ? earlier : { payment, since: Date.now() });
    state.store.set(state.isPaying, true);
    reply = await state.host.call(endpoint, payload, 'payment');
    // A payment that was not sent says nothing of an earlier one.
    if (wasNotSent(reply)) doubts?.save(loan, earlier.since ? earlier : null);
    else if (reply.code !== 'layar.outcome-unknown') doubts?.save(loan, null);
    state.store.set(state.isPaying, false);
  }
  showAnyDoubt(state, [loan]);
  return reply;
}
