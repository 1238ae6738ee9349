import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { endpoints } from '../schemas/endpoints';
import { startMock } from '../server/mock/startMock';
import { scratchFolder, startRole, type Server } from './processes';

/** What a native app puts in the address. */
export const launch = 'token=bench&type=2&deviceId=4f9c2d1e&version=3.2.0&platform=android';
export const confirmAddress = `/loanConfirm?${launch}&productId=1`;

/** A lender that answers the loan's reads, and one write, as the mock does for Indonesia. */
export async function startLender(delayMs: number): Promise<Server> {
  const profile = { baseUrl: 'http://127.0.0.1' };
  const { app } = await startMock({
    folders: ['fixtures'],
    endpoints: () => endpoints,
    notify: console.error,
    profile: () => profile,
  });
  const replies: Record<string, string> = {};
  const payload = 'productId=1&moduleId=1&positionId=1';
  for (const name of [
    'loan-detail-confirm',
    'contract',
    'loan-details',
    'loan-play-detail',
    'problem-init',
    'event-save',
  ]) {
    const { method = 'POST', path = '', client = '' } = endpoints[name] ?? {};
    const form = client === 'form' && {
      payload,
      headers: { 'content-type': 'application/x-www-form-urlencoded' },
    };
    const { body } = await app.inject({ method, url: `${path}?${launch}&${payload}`, ...form });
    if (!/^\{"code":"?0/.test(body)) throw new Error(`The mock refused ${name}: ${body}`);
    // A live server has none of the mock's pictures.
    replies[path] = body.replace(
      /\/_mock\/files\/([\w.-]+)/g,
      (_, file: string) => `data:image/svg+xml;base64,${readFileSync(`fixtures/files/${file}`, 'base64')}`,
    );
  }
  const file = join(scratchFolder(), 'replies.json');
  writeFileSync(file, JSON.stringify(replies));
  return startRole('lender', file, String(delayMs));
}

export function copyOfScreens(): string {
  const folder = scratchFolder();
  cpSync('screens', folder, { recursive: true, filter: (path) => !path.includes('.layar') });
  return folder;
}

export function profileFor(lender: Server): string {
  const profile = join(scratchFolder(), 'profile.json');
  writeFileSync(profile, JSON.stringify({ baseUrl: lender.origin }));
  return profile;
}

export const startLayar = (lender: Server, screens = copyOfScreens()): Promise<Server> =>
  startRole('layar', profileFor(lender), screens);
