import { execFileSync, spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, mkdtempSync, rmSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import pg from 'pg';
import { findPostgres } from '../../scripts/programs.js';
import { atTheEnd } from './servers';

const programs = findPostgres();
export const hasPostgres = !!programs;

export async function freePort() {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

export async function runSql(url: string, sql: string) {
  const client = new pg.Client(url);
  await client.connect();
  return client.query(sql).finally(() => client.end());
}

/** A PostgreSQL server of this test file's own. */
export async function startPostgres() {
  const folder = mkdtempSync(join(tmpdir(), 'layar-postgres-'));
  // It refuses to run as root.
  const nobody = 65534;
  const options = { cwd: folder, ...(process.getuid?.() === 0 && { uid: nobody, gid: nobody }) };
  if (options.uid) chownSync(folder, nobody, nobody);
  execFileSync(join(programs!, 'initdb'), ['-D', 'data', '-U', 'layar', '-A', 'trust', '-N'], options);
  const port = await freePort();
  const urlOf = (database: string) => `postgres://layar@127.0.0.1:${port}/${database}`;

  const run = (sql: string) => runSql(urlOf('postgres'), sql);

  let server: ChildProcess | undefined;
  async function start() {
    const flags = ['-D', 'data', '-h', '127.0.0.1', '-p', String(port), '-k', '', '-F'];
    server = spawn(join(programs!, 'postgres'), flags, { ...options, stdio: 'ignore' });
    for (let tries = 300; ; tries--) {
      try {
        return await run('select 1');
      } catch (error) {
        if (tries === 0) throw error;
        await pause(100);
      }
    }
  }
  async function stop() {
    const running = server;
    server = undefined;
    if (running?.kill('SIGINT')) await once(running, 'exit');
  }
  atTheEnd(() => stop().then(() => rmSync(folder, { recursive: true, force: true })));
  await start();

  let databases = 0;
  async function newDatabase() {
    const name = `test_${++databases}`;
    await run(`create database ${name}`);
    return urlOf(name);
  }
  return { start, stop, newDatabase };
}
