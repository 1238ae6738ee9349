import { cpSync, mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { accepted, pay } from '../support/payments';
import { smallScreens } from '../support/screens';
import { newToken, scratchFolder, startLive, startServer } from '../support/servers';

const { lender, profilePath: profile } = await startLive(undefined, { screens: smallScreens() });
const unknown = 'layar.outcome-unknown';
const paymentFiles = (screens: string) =>
  readdirSync(join(screens, '.layar/ledger/payments')).map((name) =>
    join(screens, '.layar/ledger/payments', name),
  );

test('a payment is on disk when the lender gets it, with no token, name or amount', async () => {
  const screens = smallScreens();
  const { origin } = await startServer({ screens, profile });
  let onDisk: string[] = [];
  lender.answer('loan-detail-push', (response) => {
    onDisk = paymentFiles(screens).map((path) => readFileSync(path, 'utf8'));
    response.end(accepted());
  });
  await pay(origin, 'token=SECRET&userId=SECRET', { amount: '98765.43' });
  expect(onDisk).toHaveLength(2);
  expect(onDisk.join()).not.toMatch(/SECRET|98765\.43/);
});

test('a damaged entry counts as a payment in doubt', async () => {
  const screens = smallScreens();
  const first = await startServer({ screens, profile });
  lender.answer('loan-detail-push', (response) => response.destroy());
  await pay(first.origin, 'token=T');
  await first.close();
  for (const path of paymentFiles(screens)) writeFileSync(path, '');
  const { origin } = await startServer({ screens, profile });
  expect((await pay(origin, 'token=T', { key: 'new' })).code).toBe(unknown);
  expect(lender.received).toHaveLength(1);
});

test('payments outlast a deploy that replaces the screens folder, and a restart after it', async () => {
  const screens = smallScreens();
  const first = await startServer({ screens, profile });
  lender.answer('loan-detail-push', (response) => response.destroy());
  await pay(first.origin, 'token=T');
  renameSync(screens, `${screens}-old`);
  renameSync(smallScreens(), screens);
  expect((await pay(first.origin, 'token=T', { key: 'new' })).code).toBe(unknown);
  await first.close();
  const { origin } = await startServer({ screens, profile });
  expect((await pay(origin, 'token=T', { key: 'newer' })).code).toBe(unknown);
  expect(lender.received).toHaveLength(1);
});

test("screens that can't be written get a ledger elsewhere, which a restart finds; --ledger names one", async () => {
  const screens = join(scratchFolder(), 'node_modules/layar/screens');
  mkdirSync(screens, { recursive: true });
  cpSync(smallScreens(), screens, { recursive: true });
  vi.stubEnv('XDG_STATE_HOME', scratchFolder());
  lender.answer('loan-detail-push', accepted());
  for (const ledger of [undefined, join(scratchFolder(), 'ledger')]) {
    const query = `token=${newToken()}`;
    for (const _ of ['start', 'restart']) {
      const server = await startServer({ screens, profile, ledger });
      expect((await pay(server.origin, query)).code).toBe('00');
      expect(server.notices.join().includes('--ledger')).toBe(!ledger);
      await server.close();
    }
  }
  expect(lender.received).toHaveLength(2);
});
