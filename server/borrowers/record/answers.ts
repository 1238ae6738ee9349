// Answers the endpoints in schemas/endpoints/record.ts.
import type { LayarEndpoint } from '../../../schemas/endpoints/record';
import { asText, type Json, type JsonObject } from '../../../schemas/values';
import type { Envelope } from '../../../schemas/values/envelope';
import type { Caller } from '../../lender/gateway/lenderClient';
import { listHolds } from '../ledger/describeWrite';
import { findEntry, heldMs, isEntryKey, type FoundEntry } from '../ledger/entries';
import { markHeard } from '../ledger/writes';
import { drawPages, readAcceptance } from './acceptances';
import { readLoanIds } from './loanState';
import { lookAtLoan } from './lookAtLoan';
import type { Payment } from './payment';
import { readRecord, updateRecord, withPayment, type Books, type Visit } from './records';
import { viewLoan, viewPayment } from './views';

type Answer = (payload: JsonObject, caller: Caller, books: Books) => Promise<Envelope>;

/** A page goes on without this answer sooner than wait for a store that has frozen. */
const heldPatienceMs = 500;
const maxLocks = 10;

const success = (data: Json, ack?: string): Envelope => ({
  code: '00',
  message: '',
  data,
  ...(ack && { ack }),
});
const ackFor = (payment: Payment | undefined): string | undefined =>
  payment?.receipt && !payment.receipt.isSeen ? payment.id : undefined;

function forOwner(answer: (payload: JsonObject, visit: Visit) => Promise<Envelope>): Answer {
  return async (payload, caller, books) => {
    const owner = await books.owners.identify(caller);
    return 'code' in owner ? owner : answer(payload, { ...books, caller, owner });
  };
}

async function findHolders(
  { storage, limits, caller }: Omit<Visit, 'owner'>,
  verifiedId: string | undefined,
  isPayment: boolean,
  subject: unknown[],
): Promise<{ entry: FoundEntry; isTrusted: boolean }[]> {
  const found = await Promise.all(
    listHolds(caller, verifiedId, isPayment, subject).map(async (hold) => {
      const entry = await findEntry(storage, hold.key, limits);
      return entry && heldMs(entry, hold, true, limits) > 0 ? [{ entry, isTrusted: hold.isTrusted }] : [];
    }),
  );
  return found.flat();
}

const markSeen = forOwner(async ({ ack }, visit) => {
  await updateRecord(visit, async (record, bucket) => {
    const { id = '', entry = '', receipt } = record.payments.find((one) => one.id === ack) ?? {};
    if (!receipt || receipt.isSeen) return undefined;
    await markHeard(bucket, entry, visit.limits);
    return withPayment(record, id, (one) => ({ ...one, receipt: { ...receipt, isSeen: true } }));
  });
  return success({});
});

export const answers: Record<LayarEndpoint, Answer> = {
  'layar-payments': forOwner(async (payload, visit) => {
    const ids = readLoanIds(payload);
    const { record, signedOut } = await lookAtLoan(visit, ids);
    if (signedOut) return signedOut;
    // Under a new token the record may be out of reach, while the hold on the loan is not.
    const holders = await findHolders(visit, visit.owner.verifiedId, true, ['orderId', ids.orderId]);
    const isHeld = holders.some(
      ({ entry }) => !entry.isHarmless && !record.payments.some((one) => one.entry === entry.key),
    );
    const { data, shown } = viewLoan(record, payload, isHeld);
    return success(data, ackFor(shown));
  }),

  'layar-receipt': forOwner(async ({ payment: id }, visit) => {
    const known = (await readRecord(visit.storage, visit.owner)).payments.find((one) => one.id === id);
    const looked = known && (await lookAtLoan(visit, known));
    const payment = looked?.record.payments.find((one) => one.id === id);
    return looked?.signedOut ?? success({ payment: payment ? viewPayment(payment) : null }, ackFor(payment));
  }),

  'layar-document': forOwner(async ({ acceptance: id, page }, { storage, owner }) => {
    const note = (await readRecord(storage, owner)).acceptances?.find((one) => one.id === id);
    const acceptance = note && (await readAcceptance(storage, note.id));
    return success((acceptance && (await drawPages(storage, acceptance))[Number(page)]) ?? null);
  }),

  async 'layar-held'({ locks }, caller, books) {
    const asked = (Array.isArray(locks) ? locks : [])
      .filter((lock) => Array.isArray(lock))
      .slice(0, maxLocks);
    const verifiedId = books.owners.knownId(caller);
    const finding = Promise.all(
      asked.map(([isPayment, ...subject]) =>
        findHolders({ ...books, caller }, verifiedId, isPayment === true, subject),
      ),
    );
    const found = await new Promise<Awaited<typeof finding>>((resolve) => {
      const patience = setTimeout(resolve, heldPatienceMs, []);
      void finding.then(resolve, () => resolve([])).finally(() => clearTimeout(patience));
    });
    const holders = found.flat().filter(({ entry }) => !entry.isHarmless);
    return success(holders.length > 0, holders.find(({ isTrusted }) => isTrusted)?.entry.key);
  },

  async 'layar-heard'(payload, caller, books) {
    const ack = asText(payload.ack);
    if (!isEntryKey(ack)) return caller.launch.token ? markSeen(payload, caller, books) : success({});
    await markHeard(books.storage, ack, books.limits);
    return success({});
  },
};
