// Keeps what a release writes, as test data: node tests/released/record.js <built checkout> <empty database> <output folder>
// It drives the release only through its command and its routes. Never run it again for a release that is kept.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { gzipSync } from 'node:zlib';

const [checkout, database, output] = process.argv.slice(2);
const cli = resolve(checkout, 'dist/cli.js');
const work = mkdtempSync(join(tmpdir(), 'layar-record-'));
const password = 'correct horse battery';
const env = { ...process.env, LAYAR_PASSWORD: password, PORT: '0' };
const layar = (...args) =>
  String(execFileSync(process.execPath, [cli, ...args], { cwd: work, env, maxBuffer: 1e7 }));

async function whileServing(args, visit) {
  const server = spawn(process.execPath, [cli, 'serve', '--screens', 'mine/screens', ...args], {
    cwd: work,
    env,
  });
  const [greeting] = await once(server.stdout, 'data');
  await visit(/http:\/\/[\d.:]+/.exec(greeting)[0]);
  server.kill();
  await once(server, 'exit');
}

/** Publishes one change of wording, and leaves another as a draft. */
async function edit(origin) {
  const headers = { 'content-type': 'application/json', 'x-layar-editor': '1' };
  async function ask(path, body) {
    const method = body ? 'POST' : 'GET';
    const response = await fetch(`${origin}/_editor/api/${path}`, {
      method,
      headers,
      body: JSON.stringify(body),
    });
    headers.cookie ??= response.headers.get('set-cookie').split(';')[0];
    if (!response.ok) throw new Error(await response.text());
    return response.json();
  }
  async function reword(from, to) {
    const { sources, status } = await ask('workspace');
    const changes = { 'text/id.json': sources['text/id.json'].replace(from, to) };
    return (await ask('save', { version: status.version, changes })).version;
  }
  await ask('sign-in', { name: 'editor-a', password });
  await ask('publish', { version: await reword('Bayar Segera', 'Published wording'), note: 'Reworded' });
  await reword('"Batal"', '"Draft wording"');
}

/** One payment that the lender answers, and one whose answer is lost. */
async function pay(origin) {
  for (const productId of ['answered', 'lost'])
    await fetch(`${origin}/api/loan-detail-push?token=borrower&userId=7&type=1`, {
      method: 'POST',
      headers: { 'content-type': 'application/json', 'idempotency-key': productId },
      body: JSON.stringify({ amount: '5000', periods: 91, productId }),
    });
}

function flagsOf(...command) {
  const help = layar(...command, '--help');
  const names = [...(help.split('Commands:')[1] ?? '').matchAll(/^ {2}(?!help)([a-z]+)/gm)];
  const flags = [...help.matchAll(/^ {2}(--[a-z-]+(?: <)?)/gm)].map(([, flag]) => flag);
  return Object.assign({ [command.join(' ')]: flags }, ...names.map(([, name]) => flagsOf(...command, name)));
}

const lender = createServer(async (request, response) => {
  const [body] = await once(request, 'data');
  if (String(body).includes('lost')) response.destroy();
  else response.end('{"code":"00","message":"success","data":{"lendDetailsUrl":"/recorded"}}');
});
await once(lender.listen(0, '127.0.0.1'), 'listening');
writeFileSync(join(work, 'live.json'), `{ "baseUrl": "http://127.0.0.1:${lender.address().port}" }`);

layar('init', 'mine');
execFileSync('tar', ['-czf', resolve(output, 'project.tar.gz'), '-C', join(work, 'mine'), '.']);
execFileSync('tar', ['-czf', resolve(output, 'fixtures.tar.gz'), '-C', join(checkout, 'fixtures'), '.']);

layar('user', 'add', 'editor-a', '--store', database);
await whileServing(['--store', database, '--profile', 'live.json'], (origin) =>
  edit(origin).then(() => pay(origin)),
);
const dump = execFileSync('pg_dump', ['--inserts', '--no-owner', database], { maxBuffer: 1e8 });
// Without the commands that only psql knows.
writeFileSync(join(output, 'postgres.sql.gz'), gzipSync(String(dump).replace(/^\\.*\n/gm, '')));

layar('user', 'add', 'editor-a', '--screens', 'mine/screens');
await whileServing([], edit);
execFileSync('tar', ['-czf', resolve(output, 'folder.tar.gz'), '-C', join(work, 'mine/screens'), '.']);
lender.close();

const operationsOf = (...flags) =>
  Object.entries(JSON.parse(layar('openapi', ...flags)).paths).map(
    ([path, item]) => `${Object.keys(item)[0]} ${path}`,
  );
const surface = {
  flags: flagsOf(),
  gateway: operationsOf('--gateway'),
  lender: operationsOf(),
  pages: JSON.parse(readFileSync(join(work, 'mine/screens/routes.json'), 'utf8')).map(({ path }) => path),
};
writeFileSync(join(output, 'surface.json'), JSON.stringify(surface));
