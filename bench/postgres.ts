// A PostgreSQL server of the benchmark's own, with the default settings, so every commit waits for the disk.
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { chownSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { join } from 'node:path';
import { afterPart, scratchFolder } from './processes';

/** Gives the address to which a database's name is added. */
export async function startPostgres(programs: string): Promise<string> {
  const probe = createServer();
  await once(probe.listen(0, '127.0.0.1'), 'listening');
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), 'close');

  const cwd = scratchFolder();
  // It refuses to run as root.
  const nobody = process.getuid?.() === 0 ? { uid: 65534, gid: 65534 } : undefined;
  if (nobody) chownSync(cwd, nobody.uid, nobody.gid);
  const run = (program: string, ...args: string[]): unknown =>
    execFileSync(join(programs, program), ['-D', 'data', ...args], { cwd, stdio: 'ignore', ...nobody });
  run('initdb', '-U', 'layar', '-A', 'trust', '-N');
  run('pg_ctl', 'start', '-o', `-h 127.0.0.1 -p ${port} -k ''`);
  afterPart(() => run('pg_ctl', 'stop', '-m', 'immediate'));
  return `postgres://layar@127.0.0.1:${port}/`;
}
