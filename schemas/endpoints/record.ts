// The reads that Layar answers itself, from its record of a borrower's payments. Screens use them like any endpoint.
import { about, boolean, choiceOf, date, id, integer, list, money, nullable, object, text } from '../values';
import type { Endpoint } from './definition';

export const confirmsLoan = 'loan-detail-push';

/** A loan is always made on these, whether or not its screen links to them. */
export const loanDocuments = ['/keyFacts', '/loanAgreement'];

export const paymentStatuses = ['waiting', 'processing', 'paid', 'failed', 'cancelled', 'expired'] as const;

const paymentView = object(
  {
    id,
    orderId: id,
    productId: id,
    status: choiceOf(...paymentStatuses),
    kind: choiceOf('bill', 'card', 'online'),
    isExtension: boolean,
    amount: about(money, 'Null on a receipt whose amount the lender has not confirmed. That has `fellBy`.'),
    fellBy: about(money, 'By how much the balance fell.'),
    isMethodKnown: about(
      boolean,
      'False if the money may have come another way. The next two are then empty.',
    ),
    method: about(text, 'The bank, shop or card.'),
    reference: text,
    date: about(date, 'When it was confirmed or, until then, begun.'),
    paidFor: about(list(text), 'The instalments that it settled.'),
    owed: about(money, 'What was still owed after it. Null until the lender has said.'),
    nextAmount: money,
    nextDue: text,
  },
  ['id'],
);

const own = { method: 'POST', path: '', client: 'json', kind: 'read' } as const;

export const recordEndpoints = {
  'layar-payments': {
    ...own,
    description: "What became of a loan's payments. A screen that reads it must show its `receipt`.",
    request: object({
      orderId: id,
      productId: id,
      amount: about(money, 'On a page that takes one payment: its amount.'),
      display: about(integer, '1 if that payment is for an extension.'),
      since: about(id, 'And the `since` of the page on which the borrower chose it.'),
    }),
    response: object({
      payments: about(list(paymentView), 'Newest first.'),
      receipt: about(
        nullable(paymentView),
        "The page's own payment once it is paid, or else one that the borrower has not seen.",
      ),
      recent: about(nullable(paymentView), 'The last one, if it was paid within a day and no other is open.'),
      pending: about(nullable(paymentView), 'The payment that is being processed, or else the open bill.'),
      documents: about(
        list(object({ title: text, date, url: text })),
        'The pages of the loan as the borrower accepted them.',
      ),
      isProcessing: about(boolean, 'Money may be on its way, so no other payment is sent.'),
      isNewLoan: about(boolean, 'The borrower confirmed it in the last 7 days, and has paid nothing yet.'),
      since: about(id, 'Marks the payments so far, for the link to a page that takes the next one.'),
    }),
  },
  'layar-receipt': {
    ...own,
    description: 'One payment of this borrower.',
    request: object({ payment: id }, ['payment']),
    response: object({ payment: about(nullable(paymentView), 'Null if there is none with this id.') }),
  },
} as const satisfies Record<string, Endpoint>;

/** The calls that the engine and the pages make by themselves. */
const engineEndpoints = {
  'layar-held': {
    ...own,
    description: 'Whether a write in doubt holds one of these locks.',
    request: { type: 'object', additionalProperties: true },
    response: boolean,
  },
  'layar-document': {
    ...own,
    description: 'One page of an acceptance of this borrower, as a whole HTML file.',
    request: object({ acceptance: id, page: integer }, ['acceptance', 'page']),
    response: nullable(object({ title: text, html: text })),
  },
  'layar-heard': {
    ...own,
    description: 'Says that the answer with this `ack` was shown.',
    public: true,
    request: object({ ack: text }, ['ack']),
    response: object({}),
  },
} as const satisfies Record<string, Endpoint>;

export type LayarEndpoint = keyof typeof recordEndpoints | keyof typeof engineEndpoints;
export const layarEndpoints: Readonly<Record<string, Endpoint>> = { ...recordEndpoints, ...engineEndpoints };
