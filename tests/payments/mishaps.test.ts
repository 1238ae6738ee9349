import { setTimeout as pause } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { startLayar } from '../support/cli';
import { accepted, pay } from '../support/payments';
import { hasPostgres, startPostgres } from '../support/postgres';
import { startRecordingLender } from '../support/recordingLender';
import { smallScreens } from '../support/screens';
import { writeProfile } from '../support/servers';

const rounds = 5;
const attempt = fc.record({
  startMs: fc.nat(150),
  /** The phone hangs up after this long, if at all. */
  patienceMs: fc.option(fc.nat(80), { freq: 2 }),
  hasNewToken: fc.boolean(),
  hasLostKey: fc.boolean(),
});
const borrower = fc.record({
  lenderMs: fc.nat(200),
  lenderDrops: fc.constantFrom(false, false, true),
  attempts: fc.array(attempt, { minLength: rounds, maxLength: rounds }),
});
const ending = fc.record({ afterMs: fc.nat(250), signal: fc.constantFrom('SIGKILL', 'SIGKILL', 'SIGTERM') });

test.for(hasPostgres ? ['folder', 'PostgreSQL'] : ['folder'])(
  'with kills, restarts, new tokens and dropped replies, the lender never sees a payment twice: %s',
  { timeout: 180_000 },
  async (kind) => {
    const borrowers = fc.sample(fc.noBias(borrower), { seed: 12, numRuns: 40 });
    const lender = await startRecordingLender();
    onTestFinished(() => lender.close());
    // Ids start at 1, since a `userId` of 0 names nobody.
    const userOf = ({ query }: { query: string }) => Number(new URLSearchParams(query).get('userId')) - 1;
    lender.answer('loan-detail-push', (response, request) => {
      const { lenderMs, lenderDrops } = borrowers[userOf(request)]!;
      setTimeout(() => (lenderDrops ? response.destroy() : response.end(accepted())), lenderMs);
    });
    const screens = smallScreens();
    const store = kind === 'folder' ? screens : await (await startPostgres()).newDatabase();
    const flags = [
      '--screens',
      screens,
      '--store',
      store,
      '--profile',
      writeProfile({ baseUrl: lender.origin }),
    ];
    const phones = borrowers.map(() => ({ token: 0, key: 0, isPaid: false }));
    const codes = new Set<string>();

    for (const [round, { afterMs, signal }] of fc
      .sample(fc.noBias(ending), { seed: 12, numRuns: rounds })
      .entries()) {
      const server = await startLayar(['serve', ...flags]);
      const tries = phones.map(async (phone, user) => {
        // Ten borrowers join in each round, so that every ending finds payments in flight.
        if (phone.isPaid || user >= 10 * (round + 1)) return;
        const { startMs, patienceMs, hasNewToken, hasLostKey } = borrowers[user]!.attempts[round]!;
        if (hasNewToken) phone.token++;
        // Without its key, a repeat can be told from a new payment only while the server knows of a doubt.
        if (hasLostKey && borrowers[user]!.lenderDrops) phone.key++;
        await pause(startMs);
        const { code } = await pay(server.origin, `token=${user}-${phone.token}&userId=${user + 1}`, {
          key: `key-${phone.key}`,
          ...(patienceMs !== null && { signal: AbortSignal.timeout(patienceMs) }),
        }).catch(() => ({ code: 'no answer' }));
        codes.add(code);
        phone.isPaid = code === '00';
      });
      await (round < rounds - 1 ? pause(150 + afterMs) : Promise.all(tries));
      server.child.kill(signal);
      await Promise.all([server.exited, ...tries]);
    }

    const payers = lender.received.map(userOf);
    expect(payers).toEqual([...new Set(payers)]);
    expect(payers.length).toBeGreaterThan(10);
    expect([...codes]).toEqual(expect.arrayContaining(['00', 'layar.outcome-unknown', 'no answer']));
  },
);
