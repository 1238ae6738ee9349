// What a borrower does in the payments' model: random histories, and examples that always run.
import fc from 'fast-check';
import type { Fault, Setup } from './model';

const faults: Fault[] = ['slow', 'slowAnswer', 'neverArrives', 'lostByLender', 'lostByPhone', 'kill'];
const mishaps = [
  'back',
  'reload',
  'otherTab',
  'newToken',
  'clearStorage',
  'poll',
  'finish',
  'wait',
  'midnight',
  'elsewhere',
  'payOpenBill',
  'status',
] as const;
const ways = ['card', 'cardWithCode', 'bill', 'online', 'billForLater'] as const;
const move = fc.oneof(
  {
    weight: 5,
    arbitrary: fc.record({
      way: fc.constantFrom(...ways),
      tap: fc.constantFrom(undefined, 'withScripts', 'withoutScripts'),
      fault: fc.option(fc.constantFrom(...faults), { freq: 2, nil: undefined }),
    }),
  },
  { weight: 4, arbitrary: fc.constantFrom(...mishaps) },
  // Several payments that are open at once are where a receipt goes wrong.
  {
    weight: 4,
    arbitrary: fc.constantFrom<unknown>(
      { way: 'billForLater' },
      { way: 'card', fault: 'neverArrives' },
      'payOpenBill',
      'status',
    ),
  },
);
export const history = fc.record({
  type: fc.constantFrom<1 | 2>(1, 2),
  mapped: fc.subarray(['user-info', 'payment-status']),
  daysIn: fc.constantFrom(0, 0, 11),
  moves: fc.array(move, { minLength: 8, maxLength: 16, size: 'max' }),
});
export type History = Setup & {
  daysIn: number;
  moves: (string | { way: string; fault?: Fault; tap?: never })[];
};

/** A bill that was never shown, and its amount paid in two parts elsewhere. */
const unshownBill = [
  { way: 'bill', fault: 'slow' },
  'newToken',
  { way: 'online' },
  { way: 'bill' },
  'back',
  'elsewhere',
  { way: 'card' },
];
/** A bill and money from elsewhere, which add up to a larger payment that is still open. */
const sumOfTwo = [
  { way: 'card', fault: 'neverArrives' },
  'midnight',
  'elsewhere',
  'back',
  { way: 'online' },
  { way: 'bill' },
  'otherTab',
  'elsewhere',
];
/** A card charge that never arrived, and its amount paid in two parts under another token. */
const lostCharge = [
  { way: 'card', fault: 'neverArrives' },
  'elsewhere',
  'newToken',
  'midnight',
  { way: 'card' },
];
/** Two open bills for one amount. The one that is paid came with its page, whose scripts never did. */
const twoBills = [{ way: 'billForLater' }, { way: 'bill', tap: 'withoutScripts' }, 'status'];
/** A bill that is left open, and its amount paid by card under another token. */
const billLeftBehind = [{ way: 'billForLater' }, 'newToken', { way: 'card' }];
/** An older bill pays more than the rest of the loan, for which a card charge is in doubt. */
const overpaid = [
  { way: 'card' },
  { way: 'card' },
  'back',
  { way: 'billForLater' },
  'elsewhere',
  { way: 'card', fault: 'neverArrives' },
  'payOpenBill',
  'back',
];
/** The bill of an earlier token is paid, while the new token's is still on its way. */
const olderBillPaid = [
  { way: 'billForLater' },
  'newToken',
  { way: 'billForLater', fault: 'slow' },
  'payOpenBill',
  'finish',
];
/** A card payment ends the wait for a bill. The bill is paid all the same, while the next charge is in doubt. */
const setAside = [
  { way: 'billForLater' },
  { way: 'card', fault: 'lostByLender' },
  'status',
  { way: 'card', fault: 'neverArrives' },
  'payOpenBill',
  'status',
];
/** The same, with the next charge under a new token. */
const setAsideByOther = setAside.toSpliced(3, 0, 'newToken');
/** A bill's money comes after it has expired, while a charge is in doubt. */
const lateTransfer = [
  { way: 'billForLater' },
  'midnight',
  { way: 'card', fault: 'neverArrives' },
  'payOpenBill',
  'status',
];
/** As `olderBillPaid`, after the new token has made another payment. */
const olderBillPaidLater = olderBillPaid.toSpliced(2, 0, { way: 'card' });
/** Two bills that have expired. The newer, and money from elsewhere, add up to the older. */
const expiredSum = [
  { way: 'billForLater' },
  'elsewhere',
  { way: 'billForLater' },
  'midnight',
  'wait',
  'status',
  'payOpenBill',
  'elsewhere',
];
/** Today's bill is paid tomorrow, when late charges have grown again. So the balance falls by yesterday's bill. */
const grownBill = [
  { way: 'billForLater' },
  'midnight',
  { way: 'billForLater' },
  'midnight',
  'payOpenBill',
  'status',
];
const onTime = [
  unshownBill,
  sumOfTwo,
  lostCharge,
  twoBills,
  billLeftBehind,
  overpaid,
  olderBillPaid,
  setAside,
  setAsideByOther,
  lateTransfer,
  olderBillPaidLater,
  expiredSum,
];
/** Each has a receipt that is easy to get wrong. */
export const examples = [
  ...onTime.map((moves) => [{ type: 1, mapped: [], daysIn: 0, moves }]),
  [{ type: 2, mapped: [], daysIn: 11, moves: grownBill }],
] as never[];
