// Seeded histories of a borrower who pays through mishaps. LAYAR_HISTORIES sets how many run on each store, and
// LAYAR_SEED picks others.
import { randomUUID } from 'node:crypto';
import fc from 'fast-check';
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { dayMs } from '../../client/format/zones';
import { connect } from '../../server/base/storage/database';
import { folderRecords } from '../../server/base/storage/folderBucket';
import { memoryRecords } from '../../server/base/storage/memoryBucket';
import { postgresRecords } from '../../server/base/storage/postgresBucket';
import { retentions } from '../../server/borrowers/ledger/ledger';
import { defaultLimits } from '../../server/lender/gateway/limits';
import { paidReferences, payBill, pendingPeriods, repay } from '../../server/mock/behaviours/loan';
import { owedFor } from '../../server/mock/behaviours/lateCharges';
import { hasPostgres, startPostgres } from '../support/postgres';
import { scratchFolder } from '../support/servers';
import { examples, history, type History } from './histories';
import { createWorld, type Fault } from './model';

const database = hasPostgres ? await (await startPostgres()).newDatabase() : undefined;
beforeAll(() => void vi.useFakeTimers({ toFake: ['Date'] }));
afterAll(() => void vi.useRealTimers());

const tally = { charges: 0, receipts: 0, afterFault: 0 };

async function live(storages, { daysIn, moves, ...setup }: History) {
  vi.setSystemTime('2027-01-10T06:00:00Z');
  const world = createWorld(storages, setup);
  const isVerified = setup.mapped.includes('user-info');
  const tokens = [world.token];
  /** What the lender was paid, and how. */
  const taken: {
    kind: string;
    amount: string;
    reference?: string;
    token?: string;
    time: number;
    seenBefore: Set<string>;
  }[] = [];
  const take = (kind: string, money) =>
    taken.push({ ...money, kind, time: Date.now(), seenBefore: new Set(world.seen.keys()) });
  const charges = () => taken.filter(({ kind }) => kind === 'card');
  const shownBills = new Set();
  const faultsFound: string[] = [];
  world.loan();
  vi.setSystemTime(Date.now() + daysIn * dayMs);

  // The borrower means one more payment only after a receipt for the last. A new token that the lender can't tie to
  // the old one has no receipt to show, and holds the loan for ten minutes instead.
  world.onCharge = ({ seenAtTap, token }) => {
    const last = charges().at(-1);
    const hasSeenIt = !last || [...seenAtTap].some((id) => !last.seenBefore.has(id));
    if (!hasSeenIt && (isVerified || token === last.token || Date.now() - last.time < defaultLimits.doubtMs))
      faultsFound.push('The lender took a payment that the borrower did not mean.');
    const [reference, { amount }] = [...world.lenderNow().state(paidReferences)].at(-1)!;
    take('card', { amount, reference, token });
  };

  const value = (root: string, name: string) =>
    world.tab.session?.evaluate(['get', root, name] as never) as never;
  async function look() {
    await world.settle();
    const receipt = world.tab.session?.status() === 'ready' && value('computed', 'receipt');
    if (!receipt) return;
    const earlier = world.seen.get(receipt.id);
    if (earlier && earlier.owed !== null) expect(receipt).toEqual(earlier);
    world.seen.set(receipt.id, receipt);
  }
  /** Taps a control if it is shown and enabled. */
  async function tap(id: string) {
    const { session } = world.tab;
    function find(nodes = [], isInside = false) {
      for (const node of nodes) {
        const view = node.each === undefined && session!.resolveView(node, [], session!.store.get);
        const isNamed = isInside || node.names?.includes(id);
        const isControl = view && isNamed && (view.props.href || node.events?.onTap);
        const found = isControl ? { node, view } : view && find(node.children, isNamed);
        if (found) return found;
      }
    }
    const { node, view } = (session?.status() === 'ready' && find(session.page.screen.sections)) || {};
    if (!node || view.props.disabled) return false;
    void (view.props.href
      ? session!.follow(view.props.href, !!view.props.replace)
      : session!.fire(node, [], 'onTap', null));
    await look();
    return true;
  }
  const isOn = (screen: string) => world.tab.session?.page.screen.name === screen;
  async function open(path: string) {
    world.tab.open(path);
    await look();
  }

  function payOpenBill() {
    const { bill } = world.loan();
    if (bill && shownBills.has(bill) && payBill(world.lenderNow()))
      take(bill.reference ? 'bill' : 'online', bill);
  }

  async function pay(chosen: string, fault: Fault | undefined, asTap: typeof world.tap) {
    const way = chosen === 'billForLater' ? 'bill' : chosen;
    // A card page that is still open is used as it stands, however stale.
    if (way === 'bill' || !isOn('card-repayment') || value('computed', 'receipt')) {
      await open('/repayment');
      if (way !== 'bill' && !(await tap('card'))) return;
    }
    if (way === 'bill' || way === 'online') {
      world.fault = fault;
      if (way === 'bill') world.tap = asTap;
      const isOpened = await tap(way === 'bill' ? 'pay' : 'cards.alternative');
      const isShown = way === 'bill' ? value('computed', 'isLive') : !world.tab.session;
      if (!isOpened || !isShown || fault === 'neverArrives') return;
      shownBills.add(world.loan().bill);
      if (chosen !== 'billForLater') payOpenBill();
      return;
    }
    world.tab.session?.setValue('cardId', way === 'card' ? '502' : '501');
    if (way === 'card') world.fault = fault;
    if (!(await tap('pay')) || way === 'card' || !isOn('card-repayment')) return;
    world.tab.session!.setValue('code', world.lenderNow().codes['Card payment'] ?? '000000');
    world.fault = fault;
    await tap('cards.confirm');
  }

  async function pass(ms: number) {
    await world.finishSlowCalls();
    await look();
    vi.setSystemTime(Date.now() + ms);
  }
  const befall = {
    back: () => world.tab.back(),
    reload: () => world.tab.reload(),
    // It may be in view already, side by side, and then nothing tells it to look again.
    otherTab: () => (world.tab = world.tabs.find((tab) => tab !== world.tab)!),
    newToken() {
      tokens.push((world.token = randomUUID()));
      world.tab.open('/loanDetails');
    },
    clearStorage: () => world.stored.clear(),
    poll: () => world.tab.poll(),
    finish: () => world.finishSlowCalls(),
    wait: () => pass(11 * 60_000),
    midnight: () => pass(dayMs),
    elsewhere() {
      const [next] = pendingPeriods(world.loan());
      // If it is just what is left to pay, no rule can tell it from the payment that is open.
      if (!next || Number(owedFor(world.lenderNow(), next)) - Number(world.loan().credit) === 777) return;
      take('elsewhere', { amount: '777' });
      repay(world.lenderNow(), '777');
    },
    payOpenBill,
    status: () => world.tab.open('/loanDetails'),
  };

  for (const one of moves) {
    await (typeof one === 'string' ? befall[one]() : pay(one.way, one.fault, one.tap));
    world.fault = world.tap = undefined;
    await look();
  }
  await pass(2 * dayMs);
  const owners = isVerified ? [world.token] : tokens;
  const records = await Promise.all(owners.map(async (token) => (await world.read(token)).data.payments));
  await world.close();

  expect(faultsFound).toEqual([]);
  const payments = records.flat();
  const isPaid = ({ status }) => status === 'paid';
  expect(payments.filter(({ status }) => status === 'waiting' || status === 'processing')).toEqual([]);
  for (const ofToken of records) expect(ofToken.filter(isPaid).length).toBeLessThanOrEqual(taken.length);
  const total = taken.reduce((sum, { amount }) => sum + Number(amount), 0);
  const unclaimed = [...taken];
  // Those that claim most choose first.
  const claims = (receipt) => Number(receipt.isMethodKnown) + Number(!!receipt.reference);
  for (const receipt of payments.filter(isPaid).toSorted((a, b) => claims(b) - claims(a))) {
    const { id, amount, fellBy, isMethodKnown, kind, reference } = receipt;
    tally.receipts++;
    if (amount === null) {
      expect(Number(fellBy)).toBeLessThanOrEqual(total + 0.001);
      continue;
    }
    const match = unclaimed.findLastIndex(
      (one) =>
        !one.seenBefore.has(id) &&
        Number(one.amount) === Number(amount) &&
        (!isMethodKnown || one.kind === kind) &&
        (!reference || (one.reference === reference && one.amount === amount)),
    );
    expect(match, JSON.stringify({ receipt, unclaimed })).not.toBe(-1);
    unclaimed.splice(match, 1);
  }
  tally.charges += charges().length;
  tally.afterFault += Number(
    charges().length > 1 && moves.some((one) => typeof one !== 'string' && one.fault),
  );
}

const groups = retentions(defaultLimits);
const stores = {
  memory: async () => Array(2).fill(memoryRecords()),
  folder: async (root = scratchFolder()) => [1, 2].map(() => folderRecords(root, groups)),
  PostgreSQL: async () => [
    await postgresRecords(connect(database!), groups),
    await postgresRecords(connect(database!), groups),
  ],
};

test.for([['memory', 200], ['folder', 15], ...(database ? [['PostgreSQL', 15]] : [])] as [
  keyof typeof stores,
  number,
][])(
  'no payment is taken unmeant, every receipt is true, and every payment ends: %s',
  { timeout: 3_000_000 },
  async ([store, usual]) => {
    const storages = await stores[store]();
    onTestFinished(async () => void (await Promise.all(storages.map((storage) => storage.close()))));
    const numRuns = Number(process.env.LAYAR_HISTORIES ?? usual);
    Object.assign(tally, { charges: 0, receipts: 0, afterFault: 0 });
    await fc.assert(
      fc.asyncProperty(history, (one) => live(storages, one as History)),
      {
        seed: Number(process.env.LAYAR_SEED ?? store.length),
        numRuns: numRuns + examples.length,
        unbiased: true,
        examples,
      },
    );
    // The histories must reach what they are there to try.
    expect(Math.min(tally.charges, tally.receipts, 10 * tally.afterFault)).toBeGreaterThan(numRuns / 2);
  },
);
