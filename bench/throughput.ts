// Requests a second, and what each costs the server in CPU time.
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { callRequest, newBorrower, openPage, pageRequest, type Borrower } from './borrowers';
import { hammer, sendChecked, type Request } from './hammer';
import { cpuMicroseconds, scratchFolder, start, startRole, type Server } from './processes';
import { interleave, printTable, ratio, withSpread } from './report';
import { confirmAddress, lenderPath, startCommand, startLender } from './setUp';

const [warmUpSeconds, rounds, roundSeconds] = [20, 9, 2];
/** Enough that none of them reaches the rate limit. */
const crowd = 1024;
const shownAmount = '3.000.000';

/** The call for an offer, as the lender takes it. */
const offerRequest = ({ query, headers }: Borrower): Request => ({
  method: 'POST',
  path: `${lenderPath('loan-detail-confirm')}?${query}`,
  headers: { ...headers, 'content-type': 'application/x-www-form-urlencoded' },
  body: 'productId=1',
});

/** For a server with a page of the offer. */
export async function warmUp({ address }: { address: string }): Promise<void> {
  const { origin } = new URL(address);
  const request = { path: address.slice(origin.length) };
  await sendChecked(origin, request, shownAmount);
  await hammer({ origin, requests: [request] }, warmUpSeconds);
}

/** The first contender is the one that ratios are to. */
async function compare(
  contenders: Record<string, Server & { requests: Request[] }>,
  expected: string,
): Promise<void> {
  const loads = Object.values(contenders);
  for (const load of loads) {
    for (const first of load.requests.slice(0, 1)) await sendChecked(load.origin, first, expected);
    await hammer(load, warmUpSeconds);
  }
  const results = await interleave(
    rounds,
    loads.map((load) => async () => {
      const before = cpuMicroseconds(load);
      const { count, rate } = await hammer(load, roundSeconds);
      return { rate, cost: (cpuMicroseconds(load) - before) / count };
    }),
  );
  const rates = results.map((all) => all.map(({ rate }) => rate));
  printTable(
    ['', 'requests a second', 'ratio', 'CPU µs each'],
    Object.keys(contenders).map((name, index) => [
      name,
      withSpread(rates[index] ?? []),
      ratio(rates[index] ?? [], rates[0] ?? []),
      withSpread(results[index]?.map(({ cost }) => cost) ?? []),
    ]),
  );
}

/** A page's read: its session is opened from the cookie, and its answer is sealed. */
export async function gateway(): Promise<void> {
  const lender = await startLender(0);
  const [bare, layar] = [await startRole('bareProxy', lender.origin), await startCommand(lender)];
  const borrowers: Borrower[] = [];
  while (borrowers.length < crowd) borrowers.push(await openPage(layar.origin));
  const reads = borrowers.map((one) => callRequest(one, 'loan-detail-confirm', { productId: '1' }, 'read'));
  await compare(
    {
      'bare @fastify/http-proxy': { ...bare, requests: borrowers.map(offerRequest) },
      Layar: { ...layar, requests: reads },
    },
    'repay_plans',
  );
}

export async function mock(): Promise<void> {
  const contract = join(scratchFolder(), 'openapi.json');
  writeFileSync(contract, execFileSync(process.execPath, ['dist/cli.js', 'openapi'], { maxBuffer: 1e8 }));
  const prism = await start(
    'bench/node_modules/@stoplight/prism-cli/dist/index.js',
    'mock',
    '--no-multiprocess',
    '-p',
    '0',
    contract,
  );
  const layar = await start('dist/cli.js', 'mock', '--port', '0');
  const requests = [offerRequest(newBorrower())];
  await compare({ Prism: { ...prism, requests }, Layar: { ...layar, requests } }, 'repay_plans');
}

/** A launch, which is the dearest page: it also seals a session, and is counted. */
export async function pages(): Promise<void> {
  const lender = await startLender(0);
  const layar = await startCommand(lender);
  const peers = await startRole('peers', lender.origin, layar.origin + confirmAddress);
  const borrowers = Array.from({ length: crowd }, newBorrower);
  const launches = (path?: string): Request[] => borrowers.map((one) => pageRequest(one, path));
  await compare(
    {
      'hand-written React': { ...peers, requests: launches('/react?gzip') },
      'the same, all in brotli': { ...peers, requests: launches('/react?brotli') },
      DivKit: { ...peers, requests: launches('/divkit?gzip') },
      Layar: { ...layar, requests: launches() },
    },
    shownAmount,
  );
}
