// A slow lender and a large ledger, in small. `npm run bench stress payments` has them at full size.
import { mkdirSync, readdirSync, utimesSync, writeFileSync } from 'node:fs';
import type { ServerResponse } from 'node:http';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { folderRecords } from '../../server/base/storage/folderBucket';
import { loan } from '../support/replies';
import { newToken, scratchFolder, startLive } from '../support/servers';

const { origin, lender } = await startLive(undefined, { limits: { callsPerEndpoint: 3 } });

test('a slow lender is asked once for each read, and as many borrowers are served as the limit allows', async () => {
  const waiting: ServerResponse[] = [];
  lender.answer('loan-details', (response: ServerResponse) => waiting.push(response));
  const queries = Array.from({ length: 5 }, () => `token=${newToken()}&type=1&productId=1&orderId=7`);
  const pages = await Promise.all(
    queries.map(async (query) => {
      const text = await (await fetch(`${origin}/loanDetails?${query}`)).text();
      return { query, ...JSON.parse(/id="page">(.*?)<\/script>/s.exec(text)![1]!) };
    }),
  );
  expect(pages.flatMap(({ replies }) => replies.loan?.code ?? [])).toEqual(['layar.busy', 'layar.busy']);

  const asked = pages
    .filter(({ replies }) => !replies.loan)
    .map(async ({ query }) => {
      const headers = { 'content-type': 'application/json', 'layar-page': 'read' };
      const body = '{"productId":"1","orderId":"7"}';
      return (await fetch(`${origin}/api/loan-details?${query}`, { method: 'POST', headers, body })).json();
    });
  for (const response of waiting) response.end(JSON.stringify(loan()));
  expect((await Promise.all(asked)).map(({ code }) => code)).toEqual(['00', '00', '00']);
  expect(lender.callsTo('loan-details')).toHaveLength(3);
});

test('closing a folder does not wait for its sweep', async () => {
  const folder = join(scratchFolder(), 'old');
  mkdirSync(folder);
  for (let name = 0; name < 300; name++) {
    writeFileSync(join(folder, String(name)), '{}');
    utimesSync(join(folder, String(name)), 0, 0);
  }
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  onTestFinished(() => void vi.useRealTimers());
  const records = folderRecords(join(folder, '..'), { old: { ms: 60_000 } });
  vi.advanceTimersByTime(1000);
  while (readdirSync(folder).length === 300) await new Promise(setImmediate);
  await records.close();
  expect(readdirSync(folder).length).toBeGreaterThan(290);
});
