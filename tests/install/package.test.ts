import { execFile, spawn } from 'node:child_process';
import { cpSync, existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { beforeAll, describe, expect, test, vi } from 'vitest';
import { findWebKit } from '../../scripts/programs.js';
import { button, open, textOf } from '../support/browser';
import { startLayar } from '../support/cli';
import { chromiumDriver, webKitDriver } from '../support/drivers';
import { changeText, htmlOf, openEditor, publish } from '../support/editor';
import { atTheEnd, scratchFolder } from '../support/servers';
import { en, id } from '../support/texts';
import { walkLoanJourney } from './loanJourney';
import { useOwnEndpoints } from './ownEndpoints';
import { useOwnLender } from './ownLender';
import { upgradeReleased } from './upgradeReleased';

const installMs = 300_000;
const checkout = scratchFolder();

/** As from a user's shell, without what `npm test` and git's hooks put in the environment. */
const shellEnvironment = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^(npm_(?!config_)|GIT_|NODE_ENV)/.test(name)),
  ),
  npm_config_prefer_offline: 'true',
  npm_config_audit: 'false',
};

async function run(cwd: string, command: string, ...args: string[]) {
  return (await promisify(execFile)(command, args, { cwd, env: shellEnvironment, maxBuffer: 1e7 })).stdout;
}

/** The project starts with our lock, so the versions are those in npm's cache, and no new release changes the result. */
async function install(source: string) {
  const project = scratchFolder();
  const lock = JSON.parse(readFileSync('package-lock.json', 'utf8'));
  writeFileSync(join(project, 'package.json'), '{}');
  writeFileSync(
    join(project, 'package-lock.json'),
    JSON.stringify({ ...lock, packages: { ...lock.packages, '': {} } }),
  );
  await run(project, 'npm', 'install', source);
  return project;
}

const filesIn = (folder: string) =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((path) => [
    path,
    statSync(join(folder, path)).mtimeMs,
  ]);

// What a clone has, with no dependencies and no build.
beforeAll(async () => {
  const paths = await run('.', 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard');
  for (const path of paths.split('\0').filter((name) => existsSync(name))) cpSync(path, join(checkout, path));
  await run(checkout, 'git', 'init');
  await run(checkout, 'git', 'add', '.');
  await run(
    checkout,
    'git',
    '-c',
    'user.name=test',
    '-c',
    'user.email=test@layar.example',
    'commit',
    '-m',
    'All',
  );
});

describe('npm start in a fresh clone', () => {
  let origin: string;
  beforeAll(async () => {
    const server = spawn('npm', ['start'], {
      cwd: checkout,
      env: { ...shellEnvironment, PORT: '0' },
      detached: true,
    });
    // The whole group: npm, its shell and the server.
    atTheEnd(() => process.kill(-server.pid!, 'SIGKILL'));
    let output = '';
    for (const stream of [server.stdout, server.stderr]) stream.on('data', (chunk) => (output += chunk));
    await vi.waitFor(() => expect(output).toMatch(/Editor +http/), { timeout: installMs, interval: 200 });
    origin = /http:\/\/127[\d.:]+/.exec(output)![0];
  }, installMs);

  test('serves the loan journey to Chromium', async () => walkLoanJourney(origin, await chromiumDriver()));
  test.skipIf(!findWebKit())('serves the loan journey to WebKit', async () =>
    walkLoanJourney(origin, await webKitDriver()),
  );
});

const commandIn = (project: string) => join(project, 'node_modules/.bin/layar');

/** It serves screens, mock and editor; the editor says to run init, and nothing is written to the package. */
async function expectToServe(project: string) {
  expect(existsSync(join(project, 'node_modules/vitest'))).toBe(false);
  const before = filesIn(join(project, 'node_modules/layar'));
  const { origin } = await startLayar(['serve'], project, commandIn(project));

  const page = await open(`${origin}/loanConfirm?token=t&productId=1&type=1`);
  expect(await textOf(page)).toContain('₹50,000');
  await button(page, en('confirm.submit')).click();
  await page.waitForURL(/loanDetails/);
  await page.goto(`${origin}/_mock`);
  await page.getByText('Requests to the lender').waitFor();
  await page.goto(`${origin}/_editor`);
  await page.getByText(/read-only.*layar init/).waitFor();
  expect(filesIn(join(project, 'node_modules/layar'))).toEqual(before);
}

test(
  'installed from a git URL, it serves the whole product',
  async () => {
    await expectToServe(await install(`git+${pathToFileURL(checkout).href}`));
  },
  installMs,
);

describe("installed from npm pack's tarball", () => {
  let project: string;
  beforeAll(async () => {
    const tarball = (await run(checkout, 'npm', 'pack')).trim().split('\n').at(-1)!;
    project = await install(join(checkout, tarball));
  }, installMs);

  async function init(name: string) {
    await run(project, 'npx', '--no', 'layar', 'init', name);
    return join(project, name);
  }

  test('it serves the whole product', () => expectToServe(project));

  test(
    'a project adds endpoints, a field and a market, without a fork',
    async () => useOwnEndpoints(await init('own'), commandIn(project)),
    installMs,
  );

  test(
    'a project reaches a lender of another kind, draws a widget of its own, and records the replies',
    async () => useOwnLender(await init('bank'), commandIn(project)),
    installMs,
  );

  test(
    "a project from the released version takes this one's screens, and keeps its edits",
    () => upgradeReleased(join(project, 'old'), commandIn(project)),
    installMs,
  );

  test('init gives a copy that the editor publishes to', async () => {
    const { origin } = await startLayar(['serve'], await init('mine'), commandIn(project));
    const page = await openEditor(origin);
    await changeText(page, id('repay.payNow'), 'Lunasi saja');
    await publish(page);
    expect(await htmlOf(`${origin}/repayment?token=t&type=2`)).toContain('Lunasi saja');
    expect(readFileSync(join(project, 'mine/screens/text/id.json'), 'utf8')).toContain('Lunasi saja');
  });
});
