import { randomUUID } from 'node:crypto';
import type { LogEntry } from '../../schemas/console';
import type { Scenario } from '../../schemas/files/fixtures';
import { own } from '../../schemas/values';
import { suggest } from '../json/problems';
import { fillIn, LenderRefusal, type MockFile, type World } from './behaviours/behaviour';
import { createBorrowers, type Borrower, type Borrowers } from './borrowers';
import { dataFor, loadFixtures, type Fixtures } from './fixtures';

export const filesPath = '/_mock/files/';
const maxLogEntries = 500;
const maxUploadedBytes = 64 * 1024 * 1024;

/** The mock's whole state, shared by its wire and its console. */
export interface Lender {
  fixtures: Fixtures;
  borrowers: Borrowers;
  log: LogEntry[];
  /** Uploaded pictures under names that can't be guessed. The oldest go first. */
  uploads: Map<string, MockFile>;
  reloadFixtures(): Promise<void>;
  record(entry: Omit<LogEntry, 'number' | 'time'>): void;
  /** The token's borrower. Naming another scenario than its last starts it afresh. */
  enter(token: string, scenario?: string): Borrower;
  worldOf(borrower: Borrower, marketId: string): World;
  marketOf(type: string | undefined): string;
}

export async function createLender(folder: string): Promise<Lender> {
  let logged = 0;
  let uploadedBytes = 0;

  function keepFile(contentType: string, bytes: Uint8Array): string {
    const name = randomUUID();
    lender.uploads.set(name, { contentType, bytes });
    uploadedBytes += bytes.length + 1024;
    for (const [oldest, file] of lender.uploads) {
      if (uploadedBytes <= maxUploadedBytes) break;
      uploadedBytes -= file.bytes.length + 1024;
      lender.uploads.delete(oldest);
    }
    return filesPath + name;
  }

  function scenarioNamed(name: string): Scenario | undefined {
    const { scenarios } = lender.fixtures;
    if (name && name !== 'default' && !scenarios.has(name)) {
      throw new LenderRefusal('4004', `There is no scenario "${name}".${suggest(name, scenarios.keys())}`);
    }
    return scenarios.get(name);
  }

  const lender: Lender = {
    fixtures: await loadFixtures(folder),
    borrowers: createBorrowers(),
    log: [],
    uploads: new Map(),
    reloadFixtures: async () => void (lender.fixtures = await loadFixtures(folder)),
    record(entry) {
      lender.log.push({ number: ++logged, time: new Date().toISOString(), ...entry });
      if (lender.log.length > maxLogEntries) lender.log.shift();
    },
    enter(token, scenario) {
      const borrower = lender.borrowers.get(token);
      if (!scenario || scenario === (borrower.scenario || 'default')) return borrower;
      scenarioNamed(scenario);
      // Faults and a clock that were set before the token's first call are meant for this scenario.
      if (borrower.scenario || borrower.memory.size > 0) lender.borrowers.reset(token);
      return Object.assign(lender.borrowers.get(token), { scenario });
    },
    marketOf(type) {
      const markets = [...lender.fixtures.markets];
      return (markets.find(([, market]) => String(market.type) === type) ?? markets[0])?.[0] ?? '';
    },
    worldOf(borrower, marketId) {
      const { markets, endpoints, scenarios } = lender.fixtures;
      const market = markets.get(marketId);
      if (!market)
        throw new LenderRefusal(
          '4004',
          `There is no market "${marketId}".${suggest(marketId, markets.keys())}`,
        );
      const memory = borrower.memory.get(marketId) ?? new Map<unknown, unknown>();
      borrower.memory.set(marketId, memory);
      const world: World = {
        marketId,
        market,
        scenario: scenarios.get(borrower.scenario),
        now: Date.now() + borrower.clockOffsetMs,
        codes: borrower.codes,
        keepFile,
        fixture: (endpoint, names) => fillIn(dataFor(endpoints.get(endpoint), marketId), world.now, names),
        state<State>(create: (world: World) => State) {
          if (!memory.has(create)) memory.set(create, create(world));
          return memory.get(create) as State;
        },
      };
      return world;
    },
  };
  return lender;
}

/** An endpoint's own entry in a scenario's table, else the one for all. */
export function entryFor<Entry>(
  table: Record<string, Entry> | undefined,
  endpoint: string,
): Entry | undefined {
  return own(table, endpoint) ?? own(table, '*');
}
