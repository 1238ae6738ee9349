// On each store: what a payment and an acceptance take on disk, and payments a second with a million records against none.
import { mapValues, asObject, type JsonObject } from '../schemas/values';
import { isSuccess, shownField, type CallKind, type Envelope } from '../schemas/values/envelope';
import { findPostgres } from '../scripts/programs.js';
import type { BorrowerRecord } from '../server/borrowers/record/records';
import { callRequest, newBorrower, openPage, type Borrower } from './borrowers';
import { hammer, sendChecked } from './hammer';
import { startPostgres } from './postgres';
import { start, type Server } from './processes';
import { folderStore, postgresStore, type RecordStore } from './recordStores';
import { interleave, printTable, ratio, withSpread } from './report';
import { startCommand, startLender } from './setUp';

const earlier = Number(process.env.PAYMENTS_EARLIER ?? 1_000_000);
const [sampled, rounds, roundSeconds] = [100, 5, 3];
const loan = { productId: '1', orderId: '1' };
const bill = { ...loan, amount: '840000', pay_type: 1, is_default: 1, is_display: 0 };
const charge = { orderId: '1', amount: '840000', cardId: '1', sendMsg: 0 };

type Row = (string | number)[];

async function call(
  { origin }: Server,
  borrower: Borrower,
  endpoint: string,
  payload: object,
  kind: CallKind,
): Promise<Envelope> {
  const { path, ...request } = callRequest(borrower, endpoint, payload, kind);
  const reply = (await (await fetch(origin + path, request)).json()) as Envelope;
  if (!isSuccess(reply.code)) throw new Error(`${endpoint} failed: ${reply.message}`);
  return reply;
}

/** Opens a bill, pays it at the mock, and sees its receipt. */
async function payBill(layar: Server, mock: Server): Promise<void> {
  const borrower = newBorrower();
  const token = new URLSearchParams(borrower.query).get('token');
  const opened = await call(layar, borrower, 'generate-vcode', bill, 'payment');
  await call(layar, borrower, 'layar-heard', { ack: opened.ack }, 'write');
  await fetch(`${mock.origin}/_mock/api/borrowers/${token}/pay`, { method: 'POST' });
  const { ack } = await call(layar, borrower, 'layar-payments', loan, 'read');
  await call(layar, borrower, 'layar-heard', { ack }, 'write');
}

async function acceptLoan(layar: Server): Promise<void> {
  const { page, ...borrower } = await openPage(layar.origin);
  const { release, params, screen, replies } = page;
  const ticks = Object.fromEntries((screen.consents ?? []).map((field) => [field, true]));
  const shown = { release, params, screen: screen.name, language: screen.locale.language, replies, ticks };
  const offer: JsonObject = Object.assign(
    {},
    ...Object.values(mapValues(replies, ({ data }) => asObject(data))),
  );
  const payload = { productId: '1', amount: offer.amount, periods: 3, [shownField]: JSON.stringify(shown) };
  await call(layar, borrower, 'loan-detail-push', payload, 'write');
}

/** Real payments and acceptances against the mock. Gives their sizes, and one borrower's record as it was stored. */
async function sample(store: RecordStore, mock: Server): Promise<{ sizes: Row; record: string }> {
  const layar = await startCommand(mock, ...store.flags);
  const weighEach = async (...groups: string[]): Promise<number> =>
    Math.round((await store.weigh(...groups)) / sampled);
  for (let count = 0; count < sampled; count++) await payBill(layar, mock);
  const record = await store.readAnyBorrower();
  const [payment] = (JSON.parse(record) as BorrowerRecord).payments;
  if (!payment?.receipt?.isSeen) throw new Error(`The sampled payment has no receipt: ${record}`);
  const sizes = [await weighEach('borrowers'), JSON.stringify(payment).length, await weighEach('write-keys')];
  for (let count = 0; count < sampled; count++) await acceptLoan(layar);
  await layar.stop();
  return { record, sizes: [...sizes, await weighEach('acceptances', 'acceptance-log')] };
}

/** Each is a new borrower's card payment: entered in the ledger, recorded, sent, and recorded again as paid. */
async function compareRates(
  [empty, full]: [RecordStore, RecordStore],
  record: string,
  lender: Server,
): Promise<Row> {
  const startOn = ({ flags }: RecordStore): Promise<Server> => startCommand(lender, ...flags);
  const requests = (): ReturnType<typeof callRequest> =>
    callRequest(newBorrower(), 'repayment-commit', charge, 'payment');
  await (await startOn(full)).stop();
  await full.seed(record, earlier);

  // A folder's first sweep begins a second after the start.
  const brief = await startOn(full);
  await hammer({ ...brief, requests }, 2);
  const signalled = Date.now();
  const stopped = `exit ${await brief.stop()} in ${Date.now() - signalled} ms`;

  const servers = [await startOn(empty), await startOn(full)];
  for (const server of servers) {
    await sendChecked(server.origin, requests(), '"payment":');
    await hammer({ ...server, requests }, 4);
  }
  const [none = [], many = []] = await interleave(
    rounds,
    servers.map((server) => async () => (await hammer({ ...server, requests }, roundSeconds)).rate),
  );
  for (const server of servers) await server.stop();
  return [withSpread(none), withSpread(many), ratio(many, none), stopped];
}

export async function payments(): Promise<void> {
  const stores = new Map<string, (name: string) => Promise<RecordStore>>([
    ['folder', async () => folderStore()],
  ]);
  const programs = findPostgres();
  const postgres = programs && (await startPostgres(programs));
  if (postgres) stores.set('PostgreSQL', (name) => postgresStore(postgres, name));
  else console.log('PostgreSQL is not installed, so only the folder is measured.\n');

  const [mock, lender] = [await start('dist/cli.js', 'mock', '--port', '0'), await startLender(0)];
  const [weights, rates]: [Row[], Row[]] = [[], []];
  for (const [name, open] of stores) {
    const { sizes, record } = await sample(await open('sample'), mock);
    weights.push([name, ...sizes]);
    rates.push([name, ...(await compareRates([await open('empty'), await open('seeded')], record, lender))]);
  }
  printTable(
    [
      'payments a second',
      'no earlier records',
      earlier.toLocaleString('en'),
      'ratio',
      'SIGTERM 2 s after a start',
    ],
    rates,
  );
  console.log();
  printTable(
    [
      'bytes on disk',
      'a borrower with one payment',
      'each payment in it, as JSON',
      'its keys, for a day',
      'an acceptance',
    ],
    weights,
  );
}
