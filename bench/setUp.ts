import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { endpoints } from '../schemas/endpoints';
import { mapValues } from '../schemas/values';
import { startMock } from '../server/mock/startMock';
import { scratchFolder, start, startRole, type Server } from './processes';

/** What a native app puts in the address. */
export const launch = 'token=bench&type=2&deviceId=4f9c2d1e&version=3.2.0&platform=android';
export const confirmAddress = `/loanConfirm?${launch}&productId=1`;

export const billNumber = '8808123456789012';
export const lenderPath = (name: string): string => endpoints[name]?.path ?? `/${name}`;

/** `{unique}` is another text in each reply. */
const ownReplies = {
  'send-sms-code-new': {},
  'sms-code-login': { token: 'signed-in-{unique}' },
  'repayment-commit': { needValid: 0, repayRecordId: '{unique}' },
  'upload-problem-img': { url: 'https://lender.example/{unique}.jpg' },
};

/** A lender that signs anyone in, and answers the loan's calls as the mock does for Indonesia. */
export async function startLender(delayMs: number): Promise<Server> {
  const profile = { baseUrl: 'http://127.0.0.1' };
  const { app } = await startMock({
    folders: ['fixtures'],
    endpoints: () => endpoints,
    notify: console.error,
    profile: () => profile,
  });
  const replies = Object.fromEntries(
    Object.entries(ownReplies).map(([name, data]) => [lenderPath(name), JSON.stringify({ code: '0', data })]),
  );
  const payload = 'productId=1&moduleId=1&positionId=1&amount=840000&pay_type=1&is_default=1&is_display=0';
  for (const name of [
    'loan-detail-confirm',
    'contract',
    'loan-details',
    'loan-play-detail',
    'problem-init',
    'event-save',
    'generate-vcode',
  ]) {
    const { method = 'POST', path = '', client = '' } = endpoints[name] ?? {};
    const form = client === 'form' && {
      payload,
      headers: { 'content-type': 'application/x-www-form-urlencoded' },
    };
    const { body } = await app.inject({ method, url: `${path}?${launch}&${payload}`, ...form });
    if (!/^\{"code":"?0/.test(body)) throw new Error(`The mock refused ${name}: ${body}`);
    // A live server has none of the mock's pictures.
    replies[path] = body
      .replace(/(?<="vcode":")[^"]*/, billNumber)
      .replace(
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
  const paths = mapValues(ownReplies, (_, name) => lenderPath(name));
  writeFileSync(profile, JSON.stringify({ baseUrl: lender.origin, paths }));
  return profile;
}

export const startLayar = (lender: Server, screens = copyOfScreens()): Promise<Server> =>
  startRole('layar', profileFor(lender), screens);

/** `layar serve` itself, in live mode and with its usual limits, so that nothing of the benchmark is in the process. */
export const startCommand = (lender: Server, ...flags: string[]): Promise<Server> =>
  start(
    'dist/cli.js',
    'serve',
    '--port',
    '0',
    '--profile',
    profileFor(lender),
    '--screens',
    copyOfScreens(),
    ...flags,
  );
