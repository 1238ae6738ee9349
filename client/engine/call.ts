import { isSuccess, shownField, type CallKind, type Envelope } from '../../schemas/values/envelope';
import { asObject, asText, type JsonObject } from '../../schemas/values';
import type { StepContext } from './actions';
import { defaultToastMs, doubtToastMs, heldSeconds, reportFailure, showFailure } from './failures';
import { sayShown, sendAcks } from './holds';
import { isSame } from './isSame';
import { claimData } from './reads';

/** Sends a call. A write that the server holds goes again only if it moves no money, and the borrower chooses that. */
async function send(
  args: JsonObject,
  { session, device }: StepContext,
): Promise<[reply: Envelope, wasOffered: boolean]> {
  const { release, params, screen, sent } = session.page;
  if (sent && sent.into === args.into) {
    delete session.page.sent;
    if (isSame(sent.payload, args.payload)) return [sent.reply, false];
  }
  const shown = {
    ...asObject(args.shown),
    release,
    params,
    screen: screen.name,
    language: screen.locale.language,
    replies: session.sealed,
  };
  const payload = { ...asObject(args.payload), ...(args.shown && { [shownField]: JSON.stringify(shown) }) };
  const sendAs = (kind: CallKind): Promise<Envelope> =>
    session.host.call(asText(args.endpoint), payload, kind);
  if (args.kind !== 'read' && device.acks.size) await sendAcks(session);
  const reply = await sendAs(args.kind as CallKind);
  if (!heldSeconds(reply) || args.movesMoney || args.background || session.hasLeft) return [reply, false];
  const { words } = screen;
  const text = asObject(reply.data).hasLanded ? words.alreadyDone : words.outcomeUnknown;
  const isChosen = (await device.offer(text, words.sendAgain, doubtToastMs)) && !session.hasLeft;
  return isChosen ? [await sendAs('again'), false] : [reply, true];
}

/** What was to be accepted has changed. New words need a new page, once there has been time to read why. */
async function showChange({ data }: Envelope, { session, device }: StepContext): Promise<void> {
  if (!data) return void (await session.reload());
  await device.pause(defaultToastMs);
  if (!session.hasLeft) device.restart();
}

/** The `call` action. */
export async function runCall(args: JsonObject, context: StepContext): Promise<boolean> {
  const { session } = context;
  const into = asText(args.into);
  const fallback = asText(args.fallbackMessage);
  // One at a time, whichever control asks.
  if (args.lock && session.store.get(session.isPaying)) return false;
  const keep = into ? claimData(session, into) : undefined;
  const pending = send(args, context);
  if (args.background) {
    void pending.then(([{ ack }]) => sayShown(session, ack));
    return true;
  }
  if (args.finish) context.finishIfLeft();

  function setBusy(isBusy: boolean): void {
    if (args.lock) session.store.set(session.isPaying, isBusy);
    if (args.busy) session.set('state', asText(args.busy), isBusy);
  }
  setBusy(true);
  const [reply, wasOffered] = await pending;
  setBusy(false);
  const wentUnanswered = reply.code === 'layar.outcome-unknown';
  const isInDoubt = wentUnanswered && (!args.repeatable || heldSeconds(reply) > 0);
  // A doubtful write is worth telling even on another screen.
  if (session.hasLeft && !isInDoubt && !args.finish) return false;
  context.provide({ ...reply });
  keep?.(reply);
  if (isSuccess(reply.code)) {
    sayShown(session, reply.ack);
    if (into) session.revealIfComplete();
    return true;
  }

  const told = wentUnanswered && !isInDoubt ? { ...reply, code: 'layar.unreachable' } : reply;
  const handled = context.branch(`code:${reply.code}`);
  if (!handled && !wasOffered) reportFailure(session, told, fallback);
  if (session.status() === 'loading') showFailure(session, told, fallback);
  // The control stays busy until the server has said where things stand.
  else if (isInDoubt && !session.hasLeft) await session.reload();
  else if (reply.code === 'layar.changed' && !session.hasLeft) await showChange(reply, context);
  if (!session.hasLeft) sayShown(session, reply.ack);
  await (handled ?? context.branch('failure'));
  return false;
}
