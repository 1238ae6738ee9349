import { randomInt } from 'node:crypto';
import { asList, asObject, asText, type JsonObject } from '../../../schemas/values';
import { LenderRefusal, say, type Behaviour, type World } from './behaviour';
import { checkPayable, getLoan, notePaid, paidReferences, repay } from './loan';

interface Payment {
  id: string;
  amount: string;
  code: string;
  lapsesAt: number;
}

interface Wallet {
  cards: JsonObject[];
  /** The fixture's last card is charged without a code, so that both flows can be tried. */
  trustedCardId: string;
  /** The payment that waits for its code. A newer commit takes its place. */
  waiting?: Payment | undefined;
  commits: number;
  paidIds: string[];
}

const codeLabel = 'Card payment';
const maxCards = 10;
const codeLifeMs = 10 * 60_000;

function newWallet(world: World): Wallet {
  const cards = asList(asObject(world.fixture('repayment-way')).bankCards).map(asObject);
  return { cards, trustedCardId: asText(cards.at(-1)?.id), commits: 0, paidIds: [] };
}

/** Each token is good for one payment. */
const makeRepayToken = (world: World): string =>
  `${asText(asObject(world.fixture('repayment-way')).repayToken)}-${world.state(newWallet).paidIds.length}`;

function charge(world: World, { id, amount }: Payment): void {
  const wallet = world.state(newWallet);
  repay(world, amount);
  notePaid(world, id, amount);
  wallet.paidIds.push(id);
  wallet.waiting = undefined;
  delete world.codes[codeLabel];
}

export const cardBehaviours: Record<string, Behaviour> = {
  'repayment-way': (_, world) => ({
    ...asObject(world.fixture('repayment-way')),
    repayToken: makeRepayToken(world),
    bankCards: world.state(newWallet).cards,
  }),

  'repayment-commit'({ payload }, world) {
    const wallet = world.state(newWallet);
    const amount = asText(payload.amount);
    if (payload.repayToken !== makeRepayToken(world))
      throw new LenderRefusal('800005', say(world, 'repeatedPayment'));
    if (!wallet.cards.some(({ id }) => id === payload.cardId))
      throw new LenderRefusal('800002', say(world, 'unknownCard'));
    checkPayable(world, amount);

    const firstId = BigInt(asText(asObject(world.fixture('repayment-commit')).repayRecordId));
    const id = String(firstId + BigInt(wallet.commits++));
    const payment = {
      id,
      amount,
      code: String(randomInt(100_000, 1_000_000)),
      lapsesAt: world.now + codeLifeMs,
    };
    const needsCode = payload.cardId !== wallet.trustedCardId;
    if (needsCode) [wallet.waiting, world.codes[codeLabel]] = [payment, payment.code];
    else charge(world, payment);
    return { needValid: Number(needsCode), repayRecordId: id };
  },

  'repayment-confirm'({ payload }, world) {
    const { waiting, paidIds } = world.state(newWallet);
    const id = asText(payload.repaymentRecordId);
    if (paidIds.includes(id)) throw new LenderRefusal('800005', say(world, 'repeatedPayment'));
    if (waiting?.id !== id || waiting.code !== payload.verifyCode || world.now > waiting.lapsesAt)
      throw new LenderRefusal('800006', say(world, 'wrongPaymentCode'));
    checkPayable(world, waiting.amount);
    charge(world, waiting);
    return {};
  },

  // The money moves on the provider's page, so this only opens a bill for the console to pay.
  'repayment-huichao'({ payload }, world) {
    const amount = asText(payload.amount);
    checkPayable(world, amount);
    getLoan(world).bill = { amount, isExtension: false };
    return world.fixture('repayment-huichao');
  },

  'payment-status'({ payload: { reference } }, world) {
    const paid = world.state(paidReferences).get(asText(reference));
    if (paid) return { status: 'paid', ...paid };
    const { waiting } = world.state(newWallet);
    const isWaiting = waiting?.id === reference && world.now <= (waiting?.lapsesAt ?? 0);
    return { status: isWaiting || getLoan(world).bill?.reference === reference ? 'pending' : 'failed' };
  },

  'bank-info-save'({ payload }, world) {
    const { cards } = world.state(newWallet);
    const [bankName, cardNo] = [asText(payload.bankName), asText(payload.cardNo)];
    if (cards.some((card) => card.cardNo === cardNo))
      throw new LenderRefusal('800011', say(world, 'cardAlreadyBound'));
    if (cards.length >= maxCards) throw new LenderRefusal('800012', say(world, 'tooManyCards'));
    const id = String(Math.max(0, ...cards.map((card) => Number(card.id))) + 1);
    cards.push({ id, bankName, cardNo, bankCode: bankName.replace(/\s.*/, '').toUpperCase() });
    return {};
  },
};
