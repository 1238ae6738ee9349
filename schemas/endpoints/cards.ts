import { about, id, integer, list, money, object, text } from '../values';
import { nothing, type Endpoint } from './definition';

const folder = '/api/v1/youmi/youmi-api/service/loan';
const cardNo = about(text, 'As the lender sends it, whole or masked.');

export const cardEndpoints = {
  'repayment-way': {
    description: "The borrower's bank cards, and the other ways to repay a loan.",
    method: 'POST',
    path: `${folder}/repayment-way`,
    client: 'json',
    kind: 'read',
    session: true,
    payloadInQuery: true,
    request: object({ orderId: id }, ['orderId']),
    response: object({
      alipay: about(integer, '1 offers the alternative payment.'),
      repayToken: about(text, 'Goes back with the commit.'),
      bankCards: list(object({ id, bankName: text, cardNo, bankCode: text }, ['id'])),
    }),
  },
  'repayment-commit': {
    description: 'Charges a card, or has an SMS code sent first.',
    method: 'POST',
    path: `${folder}/repayment-commit`,
    client: 'json',
    kind: 'write',
    session: true,
    movesMoneyFor: 'orderId',
    request: object(
      {
        amount: money,
        bankName: text,
        cardId: id,
        cardNo,
        couponId: id,
        orderId: id,
        repayToken: text,
        bankCode: text,
        sendMsg: about(integer, '0 the first time, 1 to have the code sent again.'),
      },
      ['amount', 'cardId', 'orderId', 'sendMsg'],
    ),
    response: object({
      needValid: about(integer, '1 means that the payment waits for its SMS code.'),
      repayRecordId: id,
    }),
  },
  'repayment-confirm': {
    description: 'Completes a card payment with its SMS code. 800006 is a wrong code, 800005 a repeat.',
    method: 'POST',
    path: `${folder}/repayment-confirm`,
    client: 'json',
    kind: 'write',
    session: true,
    movesMoneyFor: 'orderId',
    request: object(
      { orderId: id, verifyCode: text, repaymentRecordId: about(id, "The commit's `repayRecordId`.") },
      ['orderId', 'verifyCode', 'repaymentRecordId'],
    ),
    response: nothing,
  },
  'repayment-huichao': {
    description: "Starts a payment on a provider's own page.",
    method: 'POST',
    path: `${folder}/repayment-huichao`,
    client: 'json',
    kind: 'write',
    session: true,
    movesMoneyFor: 'orderId',
    paysElsewhere: true,
    request: object({ userId: id, orderId: id, amount: money }, ['orderId', 'amount']),
    response: object({ url: text }, ['url']),
  },
  'bank-info-save': {
    description: 'Binds a bank card to the borrower.',
    method: 'POST',
    path: '/certify/bank-info-save',
    client: 'form',
    kind: 'write',
    session: true,
    assumed: 'contract',
    request: object(
      {
        holderName: text,
        bankName: text,
        cardNo: about(text, 'Digits only.'),
        phone: about(text, 'The mobile number that the bank has for this card.'),
        orderId: id,
        productId: id,
      },
      ['holderName', 'bankName', 'cardNo', 'phone'],
    ),
    response: nothing,
  },
} as const satisfies Record<string, Endpoint>;
