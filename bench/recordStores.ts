// The two stores of records, as the benchmark weighs and fills them.
import { execFileSync } from 'node:child_process';
import { linkSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ownerKey } from '../server/borrowers/record/records';
import { connect } from '../server/base/storage/database';
import { afterPart, scratchFolder } from './processes';

export interface RecordStore {
  /** For `layar serve`. */
  flags: string[];
  /** What these groups take on disk, with directories or indexes. */
  weigh(...groups: string[]): Promise<number>;
  readAnyBorrower(): Promise<string>;
  /** Gives this many borrowers a copy of one record each. */
  seed(record: string, count: number): Promise<unknown>;
}

export function folderStore(): RecordStore {
  const folder = scratchFolder();
  const borrowers = join(folder, 'borrowers');
  return {
    flags: ['--ledger', folder],
    async weigh(...groups) {
      const total = /(\d+)\ttotal/.exec(String(execFileSync('du', ['-skc', ...groups], { cwd: folder })));
      return Number(total?.[1]) * 1024;
    },
    readAnyBorrower: async () => readFileSync(join(borrowers, readdirSync(borrowers)[0] ?? ''), 'utf8'),
    async seed(record, count) {
      mkdirSync(borrowers, { recursive: true });
      afterPart(() => execFileSync('rm', ['-rf', borrowers]));
      // Hard links fill the directory as files do. A million files would take 4 GB, and on some disks half an hour to remove.
      let original = '';
      for (let number = 0; number < count; number++) {
        const path = join(folder, ownerKey('indonesia', `earlier-${number}`));
        if (number % 1000 === 0) writeFileSync((original = path), record);
        else linkSync(original, path);
      }
      // Otherwise the first rounds would wait for all this to reach the disk.
      execFileSync('sync', ['-f', folder]);
    },
  };
}

/** `server` is from `startPostgres`. The table is Layar's to make, so a server must have started on it before it is filled. */
export async function postgresStore(server: string, name: string): Promise<RecordStore> {
  const admin = connect(`${server}postgres`);
  await admin.query(`create database ${name}`).finally(() => admin.close());
  const database = connect(server + name, 600_000);
  afterPart(() => database.close());
  const { query } = database;
  const weighTable = async (): Promise<number> =>
    Number((await query<{ bytes: string }>(`select pg_total_relation_size('weighed') as bytes`))[0]?.bytes);
  return {
    flags: ['--store', server + name],
    async weigh(...groups) {
      await query('drop table if exists weighed; create table weighed (like layar_keys including all)');
      const empty = await weighTable();
      await query(`insert into weighed select * from layar_keys where split_part(id, '/', 1) = any($1)`, [
        groups,
      ]);
      return (await weighTable()) - empty;
    },
    readAnyBorrower: async () =>
      (
        await query<{ payload: string }>(`select payload from layar_keys where id like 'borrowers/%' limit 1`)
      )[0]?.payload ?? '',
    async seed(record, count) {
      await query(
        `insert into layar_keys (id, payload, taken)
         select 'borrowers/' || left(encode(sha256(number::text::bytea), 'hex'), 36), $1, now() + interval '8 years'
         from generate_series(1, $2::int) as number`,
        [record, count],
      );
      await query('vacuum analyze layar_keys');
      await query('checkpoint');
    },
  };
}
