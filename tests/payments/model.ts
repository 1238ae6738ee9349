// A borrower with two tabs, two servers on one store, and the mock lender. The engine, the shipped screens, the ledger
// and the record are the real ones. Only the wire between them is left out, so that faults can be put in its place.
import { randomUUID } from 'node:crypto';
import { setImmediate as nextTurn, setTimeout as pause } from 'node:timers/promises';
import { vi } from 'vitest';
import { libraries } from '../../client/engine/libraries';
import { withoutMissing } from '../../client/engine/payload';
import { runReads } from '../../client/engine/reads';
import { openSession, type Session } from '../../client/engine/session';
import { createScreenState } from '../../client/engine/state';
import { layarEndpoints } from '../../schemas/endpoints/record';
import { shippedVocabulary } from '../../schemas/endpoints/shippedVocabulary';
import type { RecordBucket } from '../../server/base/storage/bucket';
import { createLedger } from '../../server/borrowers/ledger/ledger';
import { defaultLimits } from '../../server/lender/gateway/limits';
import { answer, lateFailure } from '../../server/lender/gateway/outcome';
import { normalise } from '../../server/lender/profile/normalise';
import { behaviours } from '../../server/mock/behaviours';
import { LenderRefusal } from '../../server/mock/behaviours/behaviour';
import { getLoan, paidReferences } from '../../server/mock/behaviours/loan';
import { createLender } from '../../server/mock/lender';
import { findBillCall } from '../../server/pages/earlyBill';
import { resolvePage } from '../../server/pages/resolvePage';
import { shipped } from '../support/sources';

const { endpoints } = shippedVocabulary;
const mock = await createLender({ folders: ['fixtures'], endpoints: () => endpoints, notify() {} });
const { release } = shipped.compile({}, {}, { marksNodes: true });
const bundle = { build: '', runtime: '', scripts: [], style: '', pieces: {}, files: new Map() };
const setting = {
  basePath: '',
  release: release!,
  profile: { baseUrl: 'https://lender.example' },
  bundle,
  isMock: true,
};
// The clock stands still unless a history moves it, and a waiting repeat looks every millisecond.
const limits = { ...defaultLimits, heartbeatMs: 15 };

export type Fault = 'slow' | 'slowAnswer' | 'neverArrives' | 'lostByLender' | 'lostByPhone' | 'kill';
export interface Setup {
  type: 1 | 2;
  mapped: string[];
}

function startServer(storage: RecordBucket) {
  const server = { isKilled: false, ledger: undefined! as ReturnType<typeof createLedger> };
  const mortal = (bucket) => ({
    ...bucket,
    write: async (key, bytes) => server.isKilled || bucket.write(key, bytes),
    remove: async (key) => server.isKilled || bucket.remove(key),
  });
  const locked = (work, locks) => storage.locked((inner) => work(mortal(inner)), locks);
  server.ledger = createLedger({ ...mortal(storage), locked, close: async () => {} }, limits);
  return server;
}

export function createWorld(storages: RecordBucket[], { type, mapped }: Setup) {
  const userId = randomUUID();
  const servers = storages.map(startServer);
  const lenderNow = () => mock.openWorld(mock.borrowers.get(userId), mock.chooseMarket(String(type)));
  const calls = new Set<Promise<unknown>>();
  const slow: (() => void)[] = [];
  let turn = 0;

  function atLender(name: string, payload: object) {
    if (name === 'user-info') return { code: '00', message: '', data: { userId } };
    try {
      const data = behaviours[name]?.({ payload } as never, lenderNow()) ?? lenderNow().fixture(name);
      return {
        code: '00',
        message: '',
        data: normalise(endpoints[name]!.response, data, { minorUnits: [] }).value,
      };
    } catch (error) {
      if (error instanceof LenderRefusal)
        return { code: String(error.code), message: error.message, data: null };
      throw error;
    }
  }

  async function callServer(launch, name: string, payload: object, kind: string, onCharge: () => void) {
    const index = turn++ % servers.length;
    const server = servers[index]!;
    const caller = {
      market: String(type),
      launch,
      page: kind === 'read' ? undefined : kind,
      isAwaited: () => true,
      ask: async (endpoint, fields) => atLender(endpoint, fields),
      canAsk: (endpoint) => mapped.includes(endpoint),
    } as never;
    if (name in layarEndpoints)
      return JSON.parse(String((await server.ledger.answer(name as never, payload as never, caller)).body));
    if (kind === 'read') return atLender(name, payload);

    const fault = world.fault;
    world.fault = undefined;
    const wait = () => new Promise<void>((resolve) => slow.push(resolve));
    async function send() {
      if (fault === 'slow') await wait();
      const charged = lenderNow().state(paidReferences).size;
      const reply = fault === 'neverArrives' ? undefined : atLender(name, payload);
      if (lenderNow().state(paidReferences).size > charged) onCharge();
      if (fault === 'slowAnswer') await wait();
      if (fault === 'kill') {
        [server.isKilled, servers[index]] = [true, startServer(storages[index]!)];
        vi.setSystemTime(Date.now() + 1000);
      }
      return reply && fault !== 'lostByLender'
        ? answer(reply as never)
        : lateFailure('write', 'layar.timeout', 'No answer.');
    }
    const call = {
      binding: { name, endpoint: endpoints[name] },
      market: String(type),
      launch,
      payload,
      idempotencyKey: randomUUID(),
    };
    const { body } = await server.ledger.sendOnce(call as never, caller, send);
    return fault === 'lostByPhone' || server.isKilled
      ? { code: 'layar.outcome-unknown', message: '', data: null }
      : JSON.parse(String(body));
  }

  const storageIn = (values: () => Map<string, unknown>) => ({
    load: (name) => values().get(name) ?? null,
    save: (name, value) => void values().set(name, value),
  });

  function openTab() {
    const entries: { address: string; values: Map<string, unknown> }[] = [];
    let timers: (() => void)[] = [];
    let acks = new Set();
    let visits = 0;
    function show() {
      tab.session?.leave();
      const { address = '/_elsewhere', values } = entries.at(-1) ?? {};
      tab.session = undefined;
      const visit = ++visits;
      if (!/^\/[a-z]/i.test(address)) return;
      const { page } = resolvePage(address, setting);
      const go = async (next: string, replace: boolean) => tab.go(next, replace);
      const device = {
        ...storageIn(() => world.stored),
        drafts: storageIn(() => world.stored),
        entry: storageIn(() => values!),
        acks,
        toast() {},
        bridge() {},
        report() {},
        offer: async () => false,
        go,
        currentStep: () => 0,
        isVisible: () => world.tab === tab,
        now: () => Date.now(),
        pause: (ms) => new Promise<void>((ring) => ms >= 5000 && timers.push(ring)),
      };
      function call(name, payload, kind) {
        const seenAtTap = new Set(world.seen.keys());
        const onCharge = () => world.onCharge({ seenAtTap, token: page.launch.token! });
        const pending = callServer(page.launch, name, withoutMissing(payload), kind, onCharge);
        calls.add(pending);
        return pending.finally(() => calls.delete(pending));
      }
      const host = { ownHost: 'model.invalid', libraries: Object.values(libraries), device, call } as never;
      const { tap } = world;
      world.tap = undefined;
      function arrive(drawn: typeof page) {
        if (visit !== visits) return;
        tab.session = openSession(drawn, host);
        if (tap !== 'withoutScripts') void tab.session.start();
      }
      /** As the server does at a tap on a link to a bill. */
      async function drawWithBill() {
        const [state, replies] = [createScreenState(page, host), {}];
        await runReads(state, replies);
        const stored = page.screen.stored.map((name) => world.stored.get(name) as never);
        const { endpoint, payload, kind, into } = findBillCall(state, replies, stored) ?? {};
        const sent = into && { into, payload, reply: await call(endpoint, payload, kind) };
        arrive({ ...page, replies, sent } as never);
      }
      if (tap) void drawWithBill();
      else arrive(page);
    }
    const tab = {
      session: undefined as Session | undefined,
      go(address: string, replace = false) {
        if (replace) entries.pop();
        entries.push({ address, values: new Map() });
        show();
      },
      open: (path: string) =>
        tab.go(`${path}?token=${world.token}&userId=${userId}&type=${type}&productId=1&orderId=7`),
      back() {
        entries.pop();
        show();
      },
      reload() {
        acks = new Set();
        show();
      },
      poll() {
        const due = timers;
        timers = [];
        for (const ring of due) ring();
      },
    };
    return tab;
  }

  const tabs = [openTab(), openTab()];
  const world = {
    tabs,
    tab: tabs[0]!,
    token: randomUUID() as string,
    stored: new Map<string, unknown>(),
    fault: undefined as Fault | undefined,
    /** The next page is drawn with its bill, and its scripts come or never do. */
    tap: undefined as 'withScripts' | 'withoutScripts' | undefined,
    /** The receipts that have been in view, by payment id. */
    seen: new Map<string, Record<string, unknown>>(),
    onCharge: (_charge: { seenAtTap: Set<string>; token: string }) => {},
    lenderNow,
    loan: () => getLoan(lenderNow()),
    read: (token: string) =>
      callServer({ token, userId }, 'layar-payments', { productId: '1', orderId: '7' }, 'read', () => {}),
    /** Waits for every call, except those that wait for a slow lender. */
    async settle() {
      for (await nextTurn(); calls.size > slow.length; await nextTurn()) {
        const ended = Promise.race(calls).then(() => true);
        if (!(await Promise.race([ended, pause(slow.length > 0 ? 3 : 1)])) && slow.length > 0) return;
      }
    },
    async finishSlowCalls() {
      do {
        for (const finish of slow.splice(0)) finish();
        await world.settle();
      } while (calls.size > 0);
    },
    async close() {
      for (const tab of tabs) tab.session?.leave();
      await Promise.all(servers.map(({ ledger }) => ledger.close()));
      mock.borrowers.reset(userId);
    },
  };
  return world;
}
