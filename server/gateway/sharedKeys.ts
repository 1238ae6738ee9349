// Idempotency keys in PostgreSQL, so that a write happens once across any number of servers.
import { setTimeout as pause } from 'node:timers/promises';
import type { Database, Query } from '../releases/stores/database';
import { heldInDoubt, keyReused, type SharedKeys, type Write } from './ledger';
import type { Limits } from './limits';
import { failure, lateFailure, type Outcome } from './outcome';

interface Row {
  id: string;
  payload: string;
  outcome: Outcome | null;
  /** The server that took the key has had longer than any call may take. */
  abandoned: boolean;
}

const columns = "id, payload, outcome, taken < now() - interval '65 seconds' as abandoned";
const tables = `
  create table if not exists layar_keys (
    id text primary key, payload text not null, loan text, outcome json, taken timestamptz not null default now());
  create index if not exists layar_keys_loan on layar_keys (loan) where loan is not null;
  create index if not exists layar_keys_taken on layar_keys (taken)`;

const lost = lateFailure(
  'write',
  'layar.unreachable',
  'The server that sent this call did not record its answer.',
);

export async function sharedKeys(database: Database, limits: Limits): Promise<SharedKeys> {
  await database.transaction('tables', (query) => query(tables));
  const since = (parameter: string): string => `taken > now() - ${parameter} * interval '1 millisecond'`;
  let prunedAt = 0;

  /** Takes the key, or says whose answer to wait for, or gives the answer outright. */
  async function claim(
    query: Query,
    { id, payload, loan }: Write,
  ): Promise<{ follows?: string; isTaken?: true; outcome?: Outcome }> {
    const [earlier] = await query<Row>(`select ${columns} from layar_keys where id = $1`, [id]);
    if (earlier) return earlier.payload === payload ? { follows: id } : { outcome: keyReused };
    // `loan` is cleared once a payment's outcome is known.
    const [rival] = loan
      ? await query<Row>(
          `select ${columns} from layar_keys where loan = $1 and (${since('$2')} or (outcome is null and ${since('65000')}))`,
          [loan, limits.doubtMs],
        )
      : [];
    if (rival && (rival.outcome || rival.abandoned || rival.payload !== payload))
      return { outcome: heldInDoubt };
    await query('insert into layar_keys (id, payload, loan) values ($1, $2, $3)', [
      id,
      payload,
      rival ? null : loan,
    ]);
    return { isTaken: true, ...(rival && { follows: rival.id }) };
  }

  async function outcomeOf(id: string): Promise<Outcome> {
    for (;;) {
      const [row] = await database.query<Row>(`select ${columns} from layar_keys where id = $1`, [id]);
      if (!row) return { ...failure('layar.unreachable', 'The call could not be sent.'), wasNotSent: true };
      if (row.outcome || row.abandoned) return row.outcome ?? lost;
      await pause(100);
    }
  }

  async function record(id: string, outcome: Outcome): Promise<void> {
    const { status, code, contentType, body } = outcome;
    if (outcome.wasNotSent) await database.query('delete from layar_keys where id = $1', [id]);
    else
      await database.query(
        'update layar_keys set outcome = $2, loan = case when $3 then loan end where id = $1',
        [id, JSON.stringify({ status, code, contentType, body }), code === 'layar.outcome-unknown'],
      );
    if (Date.now() - prunedAt < 60_000) return;
    prunedAt = Date.now();
    await database.query(`delete from layar_keys where not ${since('$1')}`, [limits.keyLifeMs]);
  }

  return async (write, send) => {
    const away: Outcome = {
      ...failure('layar.busy', 'The database is away, so nothing was sent now. Try again with the same key.'),
      wasNotSent: true,
    };
    const claimed = await database
      .transaction(write.loan ?? write.id, (query) => claim(query, write))
      .catch(() => ({ outcome: away }) as Awaited<ReturnType<typeof claim>>);
    if (claimed.outcome) return claimed.outcome;
    const outcome = claimed.follows
      ? await outcomeOf(claimed.follows).catch(() => (claimed.isTaken ? lost : away))
      : await send();
    // If this fails the borrower still gets the answer, and other servers take the key as of unknown outcome.
    if (claimed.isTaken) await record(write.id, outcome).catch(() => {});
    return outcome;
  };
}
