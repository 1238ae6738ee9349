// The audit log, and signing in through a real OpenID Connect provider on loopback.
import { once } from 'node:events';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import Provider from 'oidc-provider';
import { expect, test } from 'vitest';
import { layar } from '../support/cli';
import { addAccounts, password } from '../support/editor';
import { editorApi } from '../support/editorApi';
import { smallScreens } from '../support/screens';
import { atTheEnd, startServer } from '../support/servers';
import { fixturesAlone } from './fewScreens';

const http = createServer().listen(0, '127.0.0.1');
await once(http, 'listening');
atTheEnd(() => void http.close().closeAllConnections());
const oidcIssuer = `http://127.0.0.1:${(http.address() as AddressInfo).port}`;

const screens = smallScreens();
await addAccounts(screens, 'asha', 'budi:author', 'ops@lender.example');
const oidc = { oidcIssuer, oidcClient: 'editor', oidcSecret: 'a secret', oidcClaim: 'access.roles' };
const { origin } = await startServer({ screens, fixtures: fixturesAlone(), ...oidc });

const people: Record<string, object> = {};
const provider = new Provider(oidcIssuer, {
  clients: [
    {
      client_id: 'editor',
      client_secret: 'a secret',
      redirect_uris: [`${origin}/_editor/company-sign-in/done`],
    },
  ],
  claims: { email: ['email', 'email_verified'], profile: ['access'] },
  cookies: { keys: ['a key'] },
  ttl: Object.fromEntries(
    ['AccessToken', 'Grant', 'IdToken', 'Interaction', 'Session'].map((name) => [name, 600]),
  ),
  findAccount: (_: unknown, sub: string) => ({ accountId: sub, claims: () => ({ sub, ...people[sub] }) }),
});
http.on('request', provider.callback());

/** Walks the redirects and the provider's two forms, as a browser would. */
async function signInAs(sub: string, claims: object, tamper = (address: string) => address) {
  people[sub] = claims;
  const jar = new Map<string, string>();
  const cookie = () => [...jar].map((pair) => pair.join('=')).join('; ');
  const forms = [{ prompt: 'login', login: sub }, { prompt: 'consent' }];
  let address = `${origin}/_editor/company-sign-in`;
  for (let hops = 0; hops < 12 && new URL(address).pathname !== '/_editor'; hops++) {
    const form = address.includes('/interaction/') && {
      method: 'POST',
      body: new URLSearchParams(forms.shift() as never),
    };
    const response = await fetch(tamper(address), {
      redirect: 'manual',
      headers: { cookie: cookie() },
      ...form,
    });
    for (const line of response.headers.getSetCookie())
      jar.set(...(/^(.*?)=([^;]*)/.exec(line)!.slice(1) as [string, string]));
    address = new URL(response.headers.get('location')!, address).href;
  }
  const access = async () =>
    (await editorApi(origin).ask('/api/access', undefined, { cookie: cookie() })).body;
  return { failure: new URL(address).searchParams.get('failure'), access };
}
const person = (email: string, ...roles: string[]) => ({ email, access: { roles } });

test("a company account gets the claim's highest role, keeps its name, and loses its session with its role", async () => {
  const first = await signInAs('1', person('Dewi@lender.example', 'layar-viewer', 'layar-publisher'));
  expect(await first.access()).toMatchObject({ name: 'dewi@lender.example', role: 'publisher' });
  const second = await signInAs('1', person('other@lender.example', 'layar-author'));
  expect(await second.access()).toMatchObject({ name: 'dewi@lender.example', role: 'author' });
  expect(await first.access()).toEqual({ state: 'signed-out', hasCompanySignIn: true });
  expect((await signInAs('1', person('dewi@lender.example'))).failure).toBe('no-role');
  expect((await second.access()).state).toBe('signed-out');
});

test.each([
  ['no-role', person('a@lender.example', 'finance')],
  ['name-taken', person('ops@lender.example', 'layar-publisher')],
  ['no-name', { ...person('b@lender.example', 'layar-author'), email_verified: false }],
  [
    'failed',
    person('c@lender.example', 'layar-author'),
    (address: string) => address.replace(/(\/done.*state=)/, '$1x'),
  ],
])('a sign-in is refused: %s', async (failure, claims, tamper?) => {
  const attempt = await signInAs(failure, claims, tamper as never);
  expect([attempt.failure, (await attempt.access()).state]).toEqual([failure, 'signed-out']);
});

test('a provider without a secret stops the start', async () => {
  await expect(startServer({ screens: smallScreens(), ...oidc, oidcSecret: '' })).rejects.toThrow(
    'LAYAR_OIDC_SECRET',
  );
});

test('every act is logged with who did it, and a changed or missing entry is named', async () => {
  const [asha, budi] = [editorApi(origin), editorApi(origin)];
  await asha.ask('/api/sign-in', { name: 'asha', password });
  const { length: before } = (await asha.ask('/api/audit')).body;
  await budi.ask('/api/sign-in', { name: 'budi', password });
  await budi.edit(['text/id.json'], (text) => text.replace('Bayar Segera', 'Lunasi'));
  const { version } = (await budi.workspace()).status;
  await budi.ask('/api/ask', { version, note: 'Two\nlines', audience: { percent: 5 } });
  const review = (await asha.ask('/api/review', { author: 'budi', choices: {} })).body;
  await asha.ask('/api/approve', { author: 'budi', version: review.version });
  const { salt } = (await asha.ask('/api/overview')).body.staged;
  for (const percent of [10, 100]) await asha.ask('/api/rollout', { salt, percent });
  await asha.ask('/api/restore', { number: 1 });
  await asha.edit(['text/id.json'], (text) => text.replace('Bayar Segera', 'Bayar'));
  const staged = { note: 'Shorter', version: (await asha.workspace()).status.version };
  await asha.ask('/api/publish', { ...staged, audience: { percent: 5 } });
  await asha.ask('/api/rollout', { salt: (await asha.ask('/api/overview')).body.staged.salt, percent: 0 });
  await asha.publish('For all');
  await budi.ask('/api/sign-out', {});
  await layar(['user', 'remove', 'budi', '--screens', screens]);

  const entries = (await asha.ask('/api/audit')).body.toReversed().slice(before);
  expect(entries.map(({ who, act }: { who: string; act: string }) => `${who} ${act}`)).toEqual([
    'budi sign-in',
    'budi ask-review',
    'asha approve',
    'asha stage',
    'asha widen',
    'asha widen',
    'asha restore',
    'asha stage',
    'asha stop',
    'asha publish',
    'budi sign-out',
    expect.stringMatching(/ remove-account$/),
  ]);
  expect((await budi.ask('/api/audit')).status).toBe(401);

  const audit = (...flags: string[]) => layar(['audit', ...flags, '--screens', screens]);
  const { output } = await audit();
  expect(output.trim().split('\n')).toHaveLength(before + entries.length);
  expect(output).toMatch(/^\d+\t20\S+Z\tbudi\task-review\tnote "Two\\nlines"\t\w{64}$/m);
  expect(await audit('--verify')).toMatchObject({ code: 0 });
  const file = (number: number) => join(screens, '.layar/audit', String(number));
  const { number } = entries[2];
  writeFileSync(file(number), readFileSync(file(number), 'utf8').replace('asha', 'ashb'));
  expect(await audit('--verify')).toMatchObject({
    code: 1,
    output: expect.stringContaining(`entry ${number} was altered`),
  });
  rmSync(file(2));
  expect(await audit('--verify')).toMatchObject({
    code: 1,
    output: expect.stringContaining('entry 2 was removed'),
  });
});

test('a company sign-in is asked for on the mock too, before anyone has an account', async () => {
  const fresh = await startServer({ screens: smallScreens(), fixtures: fixturesAlone(), ...oidc });
  const ask = (path: string) => fetch(`${fresh.origin}/_editor/api/${path}`);
  expect(await (await ask('access')).json()).toEqual({ state: 'signed-out', hasCompanySignIn: true });
  expect((await ask('audit')).status).toBe(401);
});
