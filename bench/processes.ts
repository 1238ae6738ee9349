// Every server runs in a process of its own, on loopback, until its part of the benchmark is over.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, openSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';

const cleanups: (() => unknown)[] = [];
export function afterPart(cleanup: () => unknown): void {
  cleanups.push(cleanup);
}

export async function cleanUp(): Promise<void> {
  while (cleanups.length > 0) await cleanups.pop()?.();
}

export function scratchFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'layar-bench-'));
  afterPart(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Until this part is over, servers find nothing that an earlier one compiled. */
export function emptyCache(): void {
  const { XDG_CACHE_HOME: usual = '' } = process.env;
  process.env.XDG_CACHE_HOME = scratchFolder();
  afterPart(() => (process.env.XDG_CACHE_HOME = usual));
}

export interface Server {
  origin: string;
  pid: number;
  /** Sends SIGTERM, and gives the exit code. */
  stop(): Promise<number | null>;
}

/** Starts a Node program, and waits until it prints its address. What it logs goes to a file. */
export async function start(...args: string[]): Promise<Server> {
  const folder = scratchFolder();
  const log = join(folder, 'log');
  const output = openSync(log, 'w');
  const env = { ...process.env, XDG_STATE_HOME: folder };
  const child = spawn(process.execPath, args, { stdio: ['ignore', output, output], env });
  const exited = once(child, 'exit');
  afterPart(() => {
    child.kill('SIGKILL');
    return exited;
  });
  async function stop(): Promise<number | null> {
    child.kill('SIGTERM');
    await exited;
    return child.exitCode;
  }
  for (let tries = 0; tries < 1200 && child.exitCode === null; tries++) {
    await pause(100);
    const origin = /(?:is live at|lender is at|istening on) (http:\/\/127\.0\.0\.1:\d+)/.exec(
      readFileSync(log, 'utf8'),
    )?.[1];
    if (origin) return { origin, pid: child.pid ?? 0, stop };
  }
  throw new Error(`${args.join(' ')} did not start:\n${readFileSync(log, 'utf8')}`);
}

export const startRole = (...args: string[]): Promise<Server> =>
  start(...process.execArgv, fileURLToPath(import.meta.url), '--role', ...args);

/** Of all its threads. Linux counts it in hundredths of a second. */
export function cpuMicroseconds({ pid }: Server): number {
  const [user, system] = readFileSync(`/proc/${pid}/stat`, 'utf8').split(' ').slice(13, 15);
  return (Number(user) + Number(system)) * 10_000;
}

/** The most resident memory since the start, or since this was last asked. */
export function takePeakMegabytes({ pid }: Server): number {
  const kibibytes = /VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1];
  writeFileSync(`/proc/${pid}/clear_refs`, '5');
  return Math.round((Number(kibibytes) * 1024) / 1e6);
}
