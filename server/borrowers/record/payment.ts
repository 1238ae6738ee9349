// A payment as a state machine. It does no I/O.
//
//   waiting ⇄ processing → paid | failed | expired        waiting → paid | cancelled | expired
//
// Money that arrives late makes any of them paid, and nothing changes that.
import { dayMs } from '../../../client/format/zones';
import type { paymentStatuses } from '../../../schemas/endpoints/record';
import type { LoanIds, LoanState } from './loanState';

export type PaymentStatus = (typeof paymentStatuses)[number];

export interface Receipt {
  /** When Layar learned of it. It rises with each receipt of a borrower. */
  recordedAt: number;
  /** The lender's own time, if it gave one. */
  paidAt?: string;
  /** Set where all that is known is that the balance fell by this. */
  fellBy?: string;
  isMethodKnown: boolean;
  isSeen?: true;
  /** Added once, when the lender's instalments show the payment. */
  after?: { paidFor: string[]; owed: string | null; nextAmount: string | null; nextDue: string };
}

export interface Payment extends LoanIds {
  id: string;
  kind: 'bill' | 'card' | 'online';
  isExtension: boolean;
  status: PaymentStatus;
  /** What the page asked to pay. `amount` is the lender's figure, which may include a fee. */
  asked: string;
  amount: string;
  method: string;
  reference: string;
  beganAt: number;
  /** When it expires, unless something happens first. */
  expiresAt: number;
  /** The ledger's entry of its latest write. */
  entry: string;
  /** Whether the lender is still asked about it. */
  isWatched: boolean;
  /** No page has said that it showed this bill or link, so money of the same amount may have come another way. */
  isUnshown?: boolean;
  /** While it was open, so was a payment of the same loan under another token. */
  hasOtherPayer?: true;
  /** The loan as it was last seen without this payment. */
  before?: LoanState | undefined;
  receipt?: Receipt;
}

export type PaymentEvent =
  /** A call that charges the borrower is about to leave. Its answer may never come. */
  | { type: 'charging'; entry: string; until: number }
  /** The lender has given a number to pay to, or wants a code. */
  | { type: 'opened'; until: number }
  /** The lender has it, and has not finished. */
  | { type: 'accepted'; until: number }
  | { type: 'paid'; receipt: Receipt; amount?: string | undefined }
  | { type: 'failed' }
  /** The borrower has begun another. */
  | { type: 'replaced' }
  /** The lender was asked at this time, and showed no money for it. */
  | { type: 'unpaidAt'; time: number };

/** How long after its end a payment is still looked for. Transfers can be days late. */
const lateMs = 3 * dayMs;

export const isOpen = ({ status }: Payment): boolean => status === 'waiting' || status === 'processing';

/** Whether its money may still arrive. A bill stays payable after Layar stops watching it, unless a receipt names it. */
export function isPayable({ kind, status, isWatched, receipt, expiresAt }: Payment, time: number): boolean {
  const isUnspent = kind === 'card' ? isWatched && !receipt : status !== 'failed' && !receipt?.isMethodKnown;
  return isUnspent && time < expiresAt + lateMs;
}

/** An event that makes no sense in a state leaves it as it is. */
export function nextPayment(payment: Payment, event: PaymentEvent): Payment {
  if (payment.status === 'paid') return payment;
  switch (event.type) {
    case 'charging':
      return {
        ...payment,
        status: 'processing',
        entry: event.entry,
        expiresAt: event.until,
        isWatched: true,
      };
    case 'opened':
      // Until its code is sent, a card can't be charged.
      return { ...payment, status: 'waiting', expiresAt: event.until, isWatched: payment.kind !== 'card' };
    case 'accepted':
      return { ...payment, status: 'processing', expiresAt: event.until, isWatched: true };
    case 'paid':
      return {
        ...payment,
        status: 'paid',
        amount: event.amount ?? payment.amount,
        receipt: event.receipt,
        isWatched: true,
      };
    case 'failed':
      return unwatched({ ...payment, status: 'failed' });
    case 'replaced':
      return payment.status === 'waiting' ? { ...payment, status: 'cancelled' } : payment;
    case 'unpaidAt': {
      const ended = isOpen(payment) && event.time >= payment.expiresAt;
      const next: Payment = ended ? { ...payment, status: 'expired' } : payment;
      return event.time > payment.expiresAt + lateMs ? unwatched(next) : next;
    }
  }
}

export const unwatched = ({ before: _before, ...payment }: Payment): Payment => ({
  ...payment,
  isWatched: false,
});
