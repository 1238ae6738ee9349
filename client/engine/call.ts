import { isSuccess } from '../../schemas/envelope';
import { asObject, asText, type JsonObject } from '../../schemas/values';
import type { Turn } from './actions';
import { reportFailure, showFailure } from './failures';
import type { CallKind } from './host';
import { pay } from './payments';
import { claimData } from './reads';

/** The `call` action. */
export async function runCall(args: JsonObject, turn: Turn): Promise<boolean> {
  const { session } = turn;
  const into = asText(args.into);
  const fallback = asText(args.fallbackMessage);
  const [endpoint, payload, loanField] = [
    asText(args.endpoint),
    asObject(args.payload),
    asText(args.loanField),
  ];
  // One payment at a time, whichever control asks.
  if (loanField && session.store.get(session.isPaying)) return false;
  const keep = into ? claimData(session, into) : undefined;
  const pending = loanField
    ? pay(session, endpoint, payload, { loanField, paysElsewhere: !!args.paysElsewhere })
    : session.host.call(endpoint, payload, args.kind as CallKind);
  if (args.background) return true;

  if (args.busy) session.set('state', asText(args.busy), true);
  const reply = await pending;
  if (args.busy) session.set('state', asText(args.busy), false);
  const isInDoubt = reply.code === 'layar.outcome-unknown';
  // A doubtful write is worth telling even on another screen.
  if (session.hasLeft && !isInDoubt) return false;
  turn.provide({ ...reply });
  keep?.(reply);
  if (isSuccess(reply.code)) {
    if (into) session.revealIfComplete();
    return true;
  }

  const handled = turn.branch(`code:${reply.code}`);
  if (!handled) reportFailure(session, reply, fallback);
  if (session.status() === 'loading') showFailure(session, reply, fallback);
  // The control stays busy until the lender has said where things stand.
  else if (isInDoubt && !session.hasLeft) await session.reload();
  await (handled ?? turn.branch('failure'));
  return false;
}
