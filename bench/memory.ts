import { execFileSync } from 'node:child_process';
import { start } from './processes';
import { printTable } from './report';
import { copyOfScreens, profileFor, startLender } from './setUp';
import { hammer } from './throughput';

const [stretches, seconds] = [10, 30];
const residentMegabytes = (pid: number): number =>
  Math.round((Number(execFileSync('ps', ['-o', 'rss=', '-p', String(pid)])) * 1024) / 1e6);

/** Pages, reads and writes at full speed, each from a new borrower and address, until every table in the server is full. */
export async function memory(): Promise<void> {
  const flags = ['--port', '0', '--profile', profileFor(await startLender(0)), '--screens', copyOfScreens()];
  // The command itself, so that nothing of the benchmark is in the process.
  const { origin, pid } = await start('dist/cli.js', 'serve', ...flags);
  const caller = { 'x-forwarded-for': '[<id>].example' };
  const headers = { ...caller, 'content-type': 'application/json', 'idempotency-key': 'key' };
  const loads = [
    { address: `${origin}/loanConfirm?token=[<id>]&type=2&productId=1`, headers: caller },
    { address: `${origin}/api/loan-detail-confirm?token=[<id>]&type=2`, headers, body: '{"productId":"1"}' },
    {
      address: `${origin}/api/event-save?token=[<id>]&type=2`,
      headers,
      body: '{"moduleId":1,"positionId":1}',
    },
  ];
  const rows = [[0, 0, 0, residentMegabytes(pid)]];
  let [requests, writes] = [0, 0];
  for (let stretch = 1; stretch <= stretches; stretch++) {
    let peak = 0;
    const sampling = setInterval(() => (peak = Math.max(peak, residentMegabytes(pid))), 1000);
    for (const load of loads) {
      const count = Math.round((await hammer(load, seconds / loads.length)) * (seconds / loads.length));
      requests += count;
      if (load === loads.at(-1)) writes += count;
    }
    clearInterval(sampling);
    rows.push([stretch * seconds, requests, writes, peak]);
  }
  printTable(['seconds', 'requests so far', 'writes among them', 'peak resident MB'], rows);
}
