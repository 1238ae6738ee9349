// Records a bill, a card payment or an online payment around the call that makes it.
import { randomBytes } from 'node:crypto';
import { dayMs } from '../../../client/format/zones';
import { asObject, asText, own, type JsonObject } from '../../../schemas/values';
import { isSuccess } from '../../../schemas/values/envelope';
import type { Decoded } from '../../lender/gateway/decodeReply';
import type { Call } from '../../lender/gateway/encodeRequest';
import { readEnvelope, relay, type Outcome } from '../../lender/gateway/outcome';
import { held } from '../ledger/claim';
import type { EntryState } from '../ledger/entries';
import type { Sent } from '../ledger/writes';
import { isSameLoan, readLoanIds, type LoanIds } from './loanState';
import { lookAtLoan } from './lookAtLoan';
import { notePayer } from './payers';
import { nextPayment, type Payment, type PaymentEvent } from './payment';
import { nextReceiptTime, updateRecord, withPayment, type BorrowerRecord, type Visit } from './records';
import { findUnseen } from './views';

/** What a call means for a payment. */
interface Step {
  kind: Payment['kind'];
  /** The reference of the payment that it completes. Without one it begins a payment. */
  completes?(payload: JsonObject): string;
  /** What a successful reply says of it. */
  read(data: JsonObject): Partial<Pick<Payment, 'amount' | 'method' | 'reference'>> & { waitsMs?: number };
}

const codeMs = 15 * 60_000;
/** The lender's code for a card payment that it has had already. */
const repeatedCode = '800005';

/** A time without a zone is read as UTC, so in both markets a bill is kept open a little longer, and never shorter. */
function billMs(expiresAt: string): number {
  const ms = Date.parse(/(Z|[+-]\d\d:?\d\d)$/.test(expiresAt) ? expiresAt : `${expiresAt}Z`) - Date.now();
  return ms > 0 ? Math.min(ms, 30 * dayMs) : dayMs;
}

const steps: Record<string, Step> = {
  'generate-vcode': {
    kind: 'bill',
    read: ({ amount, payCode, cardNo, expiresAt }) => ({
      amount: asText(amount),
      method: asText(payCode),
      reference: asText(cardNo),
      waitsMs: billMs(asText(expiresAt)),
    }),
  },
  'repayment-huichao': { kind: 'online', read: () => ({ waitsMs: dayMs }) },
  'repayment-commit': {
    kind: 'card',
    read: ({ needValid, repayRecordId }) => ({
      reference: asText(repayRecordId),
      ...(needValid === 1 && { waitsMs: codeMs }),
    }),
  },
  'repayment-confirm': {
    kind: 'card',
    completes: ({ repaymentRecordId }) => asText(repaymentRecordId),
    read: () => ({}),
  },
};

export const paymentStep = ({ binding }: Call): Step | undefined => own(steps, binding.name);

function newPayment(kind: Payment['kind'], payload: JsonObject, entry: string): Payment {
  const ending = asText(payload.cardNo).replace(/\D/g, '').slice(-4);
  return {
    id: randomBytes(9).toString('hex'),
    ...readLoanIds(payload),
    kind,
    isExtension: payload.is_display === 1,
    status: 'waiting',
    asked: asText(payload.amount),
    amount: asText(payload.amount),
    method: `${asText(payload.bankName)}${ending && ` •••• ${ending}`}`.trim(),
    reference: '',
    beganAt: Date.now(),
    expiresAt: Date.now() + dayMs,
    entry,
    isWatched: true,
  };
}

/** A screen that shows receipts takes no payment while an earlier one is under way, or its receipt is unseen. */
function whyNotNow({ payments }: BorrowerRecord, payload: JsonObject): Outcome | undefined {
  const ofLoan = payments.filter((one) => isSameLoan(one, readLoanIds(payload)));
  const processing = ofLoan.find(({ status }) => status === 'processing');
  if (processing) return held(processing.expiresAt - Date.now());
  return findUnseen(ofLoan) && held(0, true);
}

/** A new payment, or the one that a code completes. Undefined for a code whose payment is unknown here. */
function startPayment(
  { caller, limits }: Visit,
  step: Step,
  { payments }: BorrowerRecord,
  payload: JsonObject,
  entry: string,
): Payment | undefined {
  const reference = step.completes?.(payload);
  const payment =
    reference === undefined
      ? newPayment(step.kind, payload, entry)
      : payments.findLast((one) => one.kind === step.kind && one.reference === reference && !one.receipt);
  if (!payment) return undefined;
  if (step.kind === 'card')
    return nextPayment(payment, { type: 'charging', entry, until: Date.now() + limits.doubtMs });
  return caller.page ? { ...payment, isUnshown: true } : payment;
}

/** An open bill can still be paid while the borrower tries a card, so a payment replaces only those of its own kind. */
function withLatest(record: BorrowerRecord, latest: Payment, ids: LoanIds): BorrowerRecord {
  const others = record.payments
    .filter(({ id }) => id !== latest.id)
    .map((one) =>
      one.kind === latest.kind && isSameLoan(one, ids) ? nextPayment(one, { type: 'replaced' }) : one,
    );
  return { ...record, payments: [...others, latest] };
}

interface Begun {
  id?: string | undefined;
  refusal?: Outcome | undefined;
}

/** Writes the payment down, with the loan as it now is. */
async function begin(visit: Visit, step: Step, payload: JsonObject, entry: string): Promise<Begun> {
  const ids = readLoanIds(payload);
  for (let retries = 3; ; retries--) {
    const { record, loan, signedOut } = await lookAtLoan(visit, ids, true);
    if (signedOut) return { refusal: relay(signedOut) };
    let begun: Begun | undefined;
    await updateRecord(visit, async (current, bucket) => {
      const refusal = visit.caller.page === 'payment' ? whyNotNow(current, payload) : undefined;
      // The record changed while the lender was asked, so the loan may have too. It is read again.
      const isStale = current.version !== record.version;
      if (isStale && retries > 0 && !refusal) return undefined;
      const payment = refusal ? undefined : startPayment(visit, step, current, payload, entry);
      begun = { id: payment?.id, refusal };
      if (!payment) return undefined;
      const noted = await notePayer(bucket, visit, payment);
      return withLatest(current, { ...noted, before: isStale ? undefined : loan }, ids);
    });
    if (begun) return begun;
  }
}

/** What the lender's answer does to the payment, and what the write then holds. */
function readAnswer(
  { limits }: Visit,
  step: Step,
  outcome: Decoded,
): { event?: PaymentEvent | 'paid'; facts?: Partial<Payment>; state?: EntryState } {
  const isCharge = step.kind === 'card';
  const accepted = {
    event: { type: 'accepted', until: Date.now() + limits.keyLifeMs },
    state: 'pending',
  } as const;
  if (isSuccess(outcome.code)) {
    const { waitsMs, ...facts } = step.read(asObject(readEnvelope(outcome).data));
    if (waitsMs)
      return { facts, event: { type: 'opened', until: Date.now() + waitsMs }, state: 'uncollected' };
    return { facts, ...(outcome.isPending ? accepted : { event: 'paid' }) };
  }
  // Nobody can pay a bill or a link that never reached them.
  if (!isCharge) return { event: { type: 'failed' } };
  if (outcome.isPending) return accepted;
  if (outcome.code === 'layar.outcome-unknown') return {};
  if (!step.completes) return { event: { type: 'failed' } };
  // After a wrong code the payment waits for the right one.
  return outcome.code === repeatedCode
    ? { state: 'unknown' }
    : { event: { type: 'opened', until: Date.now() + codeMs } };
}

export async function sendPayment(
  visit: Visit,
  step: Step,
  call: Call,
  entry: string,
  send: () => Promise<Decoded>,
): Promise<Sent> {
  const { id, refusal } = await begin(visit, step, call.payload as JsonObject, entry);
  if (refusal) return { outcome: refusal };
  const outcome = await send();
  if (!id) return { outcome };
  const { event, facts, state } = readAnswer(visit, step, outcome);
  const apply = (record: BorrowerRecord): BorrowerRecord =>
    withPayment(record, id, (payment) => {
      if (payment.receipt) return payment;
      const receipt = { recordedAt: nextReceiptTime(record), isMethodKnown: true };
      // The time in doubt runs from the end of the call, as the ledger's hold does.
      const inDoubt = { type: 'accepted', until: Date.now() + visit.limits.doubtMs } as const;
      return nextPayment(
        { ...payment, ...facts },
        event === 'paid' ? { type: 'paid', receipt } : (event ?? inDoubt),
      );
    });
  return { outcome, state, payment: id, save: () => updateRecord(visit, apply) };
}
