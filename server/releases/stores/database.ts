import pg from 'pg';

export type Query = <Row extends object>(sql: string, values?: unknown[]) => Promise<Row[]>;

export interface Database {
  query: Query;
  /** One transaction, during which no other has the lock of this name. */
  transaction<Result>(lock: string, work: (query: Query) => Promise<Result>): Promise<Result>;
  close(): Promise<void>;
}

function queryOn(client: pg.Pool | pg.PoolClient): Query {
  return async <Row extends object>(sql: string, values?: unknown[]) =>
    (await client.query(sql, values).catch(explain)).rows as Row[];
}

/** Never names the address, which holds a password. */
function explain(error: NodeJS.ErrnoException): never {
  throw new Error(`The database failed: ${error.message || error.code}.`);
}

export function connect(url: string): Database {
  // Without deadlines, a database that vanished would hold calls for minutes, and a server that vanished its lock.
  const pool = new pg.Pool({
    connectionString: url,
    connectionTimeoutMillis: 3000,
    query_timeout: 15_000,
    idle_in_transaction_session_timeout: 60_000,
  });
  // A connection that the database drops is replaced by the next query, which reports any failure.
  pool.on('error', () => {}).on('connect', (client) => client.on('error', () => {}));
  return {
    query: queryOn(pool),
    async transaction(lock, work) {
      const client = await pool.connect().catch(explain);
      const query = queryOn(client);
      try {
        await query('begin');
        await query('select pg_advisory_xact_lock(hashtextextended($1, 0))', [`layar:${lock}`]);
        const result = await work(query);
        await query('commit');
        client.release();
        return result;
      } catch (error) {
        // Closing the connection rolls back, even if it is already broken.
        client.release(true);
        throw error;
      }
    },
    close: () => pool.end(),
  };
}
