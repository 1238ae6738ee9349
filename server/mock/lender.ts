import { randomUUID } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import type { LogEntry } from '../../schemas/messages/console';
import type { Scenario } from '../../schemas/files/fixtures';
import { own } from '../../schemas/values';
import type { Endpoints } from '../../schemas/endpoints/vocabulary';
import { ProblemsError, suggest } from '../base/json/problems';
import { fillIn, LenderRefusal, type MockFile, type World } from './behaviours/behaviour';
import { createBorrowers, type Borrower, type Borrowers } from './borrowers';
import { loadFixtures, type Fixtures } from './fixtures/fixtures';

export const filesPath = '/_mock/files/';
const maxLogEntries = 500;
const maxUploadedBytes = 64 * 1024 * 1024;

/** The mock's whole state, shared by its wire and its console. */
export interface Lender {
  endpoints: () => Endpoints;
  fixtures: Fixtures;
  borrowers: Borrowers;
  log: LogEntry[];
  /** Uploaded pictures under names that can't be guessed. The oldest go first. */
  uploads: LRUCache<string, MockFile>;
  /** False if a file has a problem, which is then reported. */
  reloadFixtures(): Promise<boolean>;
  record(entry: Omit<LogEntry, 'number' | 'time'>): void;
  /** The token's borrower. Naming another scenario than its last starts it afresh. */
  enter(token: string, scenario?: string): Borrower;
  openWorld(borrower: Borrower, marketId: string, language?: string): World;
  chooseMarket(type: string | undefined): string;
}

export interface LenderOptions {
  /** Of fixtures, each laid over the one before. */
  folders: string[];
  endpoints: () => Endpoints;
  notify: (message: string) => void;
  /** A recording never changes, so journeys use the packaged data that lies under it, where there is any. */
  skipsRecordings?: boolean | undefined;
}

function translator(table: Record<string, string> | undefined): World['translate'] {
  const replace = (_: string, member: unknown): unknown =>
    (typeof member === 'string' && own(table, member)) || member;
  return (value) => (table ? (JSON.parse(JSON.stringify(value), replace) as typeof value) : value);
}

export async function createLender({
  folders,
  endpoints,
  notify,
  skipsRecordings,
}: LenderOptions): Promise<Lender> {
  let logged = 0;
  const lastGood = new Map<string, Uint8Array>();

  async function load(): Promise<{ fixtures: Fixtures; isSound: boolean }> {
    const { fixtures, problems } = await loadFixtures(folders, endpoints(), lastGood, skipsRecordings);
    if (problems.length > 0)
      notify(
        `${new ProblemsError(problems).message}\nThe mock goes on with the last good version of each such file, or without it.`,
      );
    return { fixtures, isSound: problems.length === 0 };
  }

  function keepFile(contentType: string, bytes: Uint8Array): string {
    const name = randomUUID();
    lender.uploads.set(name, { contentType, bytes });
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
    endpoints,
    fixtures: (await load()).fixtures,
    borrowers: createBorrowers(),
    log: [],
    uploads: new LRUCache({ maxSize: maxUploadedBytes, sizeCalculation: ({ bytes }) => bytes.length + 1024 }),
    async reloadFixtures() {
      const { fixtures, isSound } = await load();
      lender.fixtures = fixtures;
      return isSound;
    },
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
    chooseMarket(type) {
      const markets = [...lender.fixtures.markets];
      return (markets.find(([, market]) => String(market.type) === type) ?? markets[0])?.[0] ?? '';
    },
    openWorld(borrower, marketId, language = '') {
      const { fixtures } = lender;
      const { markets, scenarios } = fixtures;
      const market = markets.get(marketId);
      if (!market)
        throw new LenderRefusal(
          '4004',
          `There is no market "${marketId}".${suggest(marketId, markets.keys())}`,
        );
      const memory = borrower.memory.get(marketId) ?? new Map<unknown, unknown>();
      borrower.memory.set(marketId, memory);
      const translate = translator(own(market.translations, language));
      const world: World = {
        borrower,
        findBorrower: lender.borrowers.get,
        marketId,
        market: { ...market, notices: translate(market.notices), words: translate(market.words) },
        translate,
        scenario: scenarios.get(borrower.scenario),
        now: Date.now() + borrower.clockOffsetMs,
        codes: borrower.codes,
        keepFile,
        fixture: (endpoint, names) =>
          fillIn(translate(fixtures.getData(endpoint, marketId) ?? null), world.now, names),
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
