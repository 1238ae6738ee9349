import {
  groupName,
  recordPatienceMs,
  storePatienceMs,
  type Bucket,
  type LockableBucket,
  type RecordBucket,
  type Retentions,
} from './bucket';
import type { Database, Query } from './database';
import { createQueues, lockSlots } from './queues';

interface Table {
  name: string;
  definition: string;
  key: string;
  /** Lets a listing of the group `$1` use the key's index. */
  range?: string;
  /** Gives the column `value`, as bytes. */
  select: string;
  upsert(key: string, bytes: Buffer): [sql: string, values: unknown[]];
}

const storeTable: Table = {
  name: 'layar_store',
  definition: 'create table if not exists layar_store (key text primary key, value bytea not null)',
  key: 'key',
  select: 'value',
  upsert: (key, bytes) => [
    'insert into layar_store values ($1, $2) on conflict (key) do update set value = $2',
    [key, bytes],
  ],
};

/** The table of format 1, so that a role that may not create tables needs no new one. A row goes a day after `taken`. */
const recordTable = (groups: Retentions): Table => ({
  name: 'layar_keys',
  definition: `create table if not exists layar_keys (
      id text primary key, payload text not null, loan text, outcome json, taken timestamptz not null default now());
    create index if not exists layar_keys_taken on layar_keys (taken)`,
  key: 'id',
  // Names are in hex, so this holds in any collation.
  range: "and id between $1 and $1 || 'g'",
  select: "convert_to(payload, 'UTF8') as value",
  upsert: (key, bytes) => [
    `insert into layar_keys (id, payload, taken) values ($1, $2, now() + $3 * interval '1 millisecond' - interval '1 day')
     on conflict (id) do update set payload = $2, taken = excluded.taken`,
    [key, bytes.toString(), groups[groupName(key)]?.ms],
  ],
});

function bucketOn(query: Query, table: Table): Bucket {
  const from = `from ${table.name} where`;
  return {
    locate: (key) => `The row "${key}" of ${table.name}`,
    read: async (key) =>
      (await query<{ value: Buffer }>(`select ${table.select} ${from} ${table.key} = $1`, [key]))[0]?.value,
    write: async (key, bytes) => void (await query(...table.upsert(key, Buffer.from(bytes)))),
    remove: async (key) => void (await query(`delete ${from} ${table.key} = $1`, [key])),
    async list(group) {
      const sql = `select ${table.key} as key ${from} starts_with(${table.key}, $1) ${table.range ?? ''}`;
      return (await query<{ key: string }>(sql, [`${group}/`])).map(({ key }) => key.slice(group.length + 1));
    },
  };
}

async function openTable(database: Database, table: Table, patienceMs: number): Promise<LockableBucket> {
  await database.ensureTable(table.name, table.definition);
  const inTurn = createQueues();
  return {
    ...bucketOn(database.query, table),
    locked: (work, locks = ['store']) =>
      inTurn(lockSlots(locks), Date.now() + patienceMs, () =>
        database.transaction(locks, (query) => work(bucketOn(query, table))),
      ),
  };
}

export const postgresBucket = (database: Database): Promise<LockableBucket> =>
  openTable(database, storeTable, storePatienceMs);

/** Takes over `database`, which should have connections of its own, so that staff's work never holds up a payment. */
export async function postgresRecords(database: Database, groups: Retentions): Promise<RecordBucket> {
  const bucket = await openTable(database, recordTable(groups), recordPatienceMs);
  const batch = 5000;
  async function sweep(): Promise<void> {
    const isOld = "taken < now() - interval '1 day'";
    const gone = await database.query(
      `delete from layar_keys where ${isOld} and id in (select id from layar_keys where ${isOld} limit ${batch}) returning 1`,
    );
    if (gone.length === batch) await sweep();
  }
  // The next round takes whatever this one leaves.
  const timer = setInterval(() => sweep().catch(() => {}), 60_000).unref();
  return {
    ...bucket,
    close() {
      clearInterval(timer);
      return database.close();
    },
  };
}
