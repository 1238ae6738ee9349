import { hash, randomBytes } from 'node:crypto';
import { sumMoney } from '../../../client/format/money';
import { asObject, asText, type JsonObject } from '../../../schemas/values';
import type { Borrower } from '../borrowers';
import { toDate, LenderRefusal, randomDigits, say, type Behaviour, type World } from './behaviour';
import { daysLate, owedFor } from './lateCharges';
import { getLoan, pendingPeriods, statuses, getStatus } from './loan';

const codeLabel = 'Sign-in';
const codeLifeMs = 10 * 60 * 1000;
const maxTries = 5;
const maxTokens = 100;
/** Under review, being paid out, declined, or repaid. */
const owesNothing: number[] = [statuses.review, statuses.payout, 110, statuses.settled, 4];

/** The code that waits for each number's borrower. */
const codes = new WeakMap<Borrower, { code: string; sentAt: number; tries: number }>();

function findByPhone({ phone }: JsonObject, world: World): Borrower {
  if (!/^\d{8,15}$/.test(asText(phone))) throw new LenderRefusal(4401, say(world, 'badPhone'));
  return world.findBorrower(`phone-${asText(phone)}`);
}

function markToken({ tokens }: Borrower, token: string, isGood: boolean): void {
  tokens.set(token, isGood);
  const [oldest = ''] = tokens.keys();
  if (tokens.size > maxTokens) tokens.delete(oldest);
}

const sendCode: Behaviour = ({ payload }, world) => {
  const borrower = findByPhone(payload, world);
  const code = randomDigits(6);
  codes.set(borrower, { code, sentAt: world.now, tries: 0 });
  world.codes[codeLabel] = borrower.codes[codeLabel] = code;
  return world.fixture('send-sms-code-new');
};

/** Every late instalment, or else the next one. */
function nextDue(world: World): JsonObject {
  const pending = pendingPeriods(getLoan(world));
  const due = pending.filter((period, index) => index === 0 || daysLate(world, period) > 0);
  if (!due[0] || owesNothing.includes(getStatus(world))) return { amountDue: '0', dueTime: '' };
  return {
    amountDue: sumMoney([...due.map((period) => owedFor(world, period)), `-${getLoan(world).credit}`]),
    dueTime: toDate(due[0].dueAt),
  };
}

export const accountBehaviours: Record<string, Behaviour> = {
  'send-sms-code-new': sendCode,
  'send-voice-code': sendCode,

  'sms-code-login'({ payload }, world) {
    const borrower = findByPhone(payload, world);
    const sent = codes.get(borrower);
    if (
      !sent ||
      ++sent.tries > maxTries ||
      sent.code !== payload.code ||
      world.now - sent.sentAt > codeLifeMs
    )
      throw new LenderRefusal(4402, say(world, 'wrongSignInCode'));
    codes.delete(borrower);
    const token = `${borrower.token}.${randomBytes(12).toString('hex')}`;
    markToken(borrower, token, true);
    return { token };
  },

  logout({ token = '' }, { borrower }) {
    markToken(borrower, token, false);
    return {};
  },

  'user-delete'({ token = '' }, world) {
    const { borrower } = world;
    // A new token's loan is only there to be looked at, and is no obstacle.
    if (getLoan(world).confirmedAt !== undefined && getStatus(world) !== statuses.settled)
      throw new LenderRefusal(4403, say(world, 'owesBeforeDeleting'));
    for (const one of [token, ...borrower.tokens.keys()]) markToken(borrower, one, false);
    borrower.memory.clear();
    borrower.deletions++;
    return {};
  },

  'user-info'(_, world) {
    const { token, deletions } = world.borrower;
    const phone = /^phone-(\d+)$/.exec(token)?.[1];
    return {
      ...asObject(world.fixture('user-info')),
      ...(phone && { phone }),
      userId: String(parseInt(hash('sha256', `${deletions}:${token}`).slice(0, 12), 16)),
    };
  },

  'order-list'(_, world) {
    const { loan, notices, sampleParams } = world.market;
    const orderStatus = getStatus(world);
    return [
      {
        orderId: loan.orderId,
        productId: sampleParams?.productId ?? '1',
        productName: asText(asObject(world.fixture('loan-details')).productName),
        orderStatus,
        statusText: notices[orderStatus]?.title ?? '',
        ...nextDue(world),
      },
    ];
  },

  'submit-utr'({ payload }, world) {
    if (!asText(payload.utr).trim()) throw new LenderRefusal(4404, say(world, 'noReference'));
    return world.fixture('submit-utr');
  },
};
