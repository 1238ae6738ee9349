// Staff work on a large project: how long they and borrowers wait, and how much memory the server takes.
import { execFile } from 'node:child_process';
import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { promisify } from 'node:util';
import type { AppFile } from '../schemas/files/app';
import type { DraftSources } from '../schemas/messages/editor';
import { tenfoldScreens } from './compiling';
import { afterPart, scratchFolder, startRole } from './processes';
import { printTable, withSpread } from './report';
import { confirmAddress } from './setUp';

const rounds = 5;
const [languageCount, endpointCount] = [10, 1000];

/** Ten times the shipped screens, in ten languages, beside a thousand endpoints. */
async function largeProject(): Promise<string> {
  const project = scratchFolder();
  const screens = join(project, 'screens');
  cpSync(await tenfoldScreens(), screens, { recursive: true });
  const app = JSON.parse(readFileSync(join(screens, 'app.json'), 'utf8')) as AppFile;
  const more = ['bn', 'ta', 'te', 'mr', 'gu', 'kn', 'ml', 'jv', 'su'];
  for (const code of more.slice(0, languageCount - Object.keys(app.languages).length)) {
    Object.assign(app.languages, { [code]: { name: code, fallback: 'en' } });
    cpSync(join(screens, 'text/en.json'), join(screens, `text/${code}.json`));
  }
  writeFileSync(join(screens, 'app.json'), JSON.stringify(app));
  mkdirSync(join(project, 'endpoints'));
  for (let number = 1; number <= endpointCount; number++) {
    const response = { id: 'id', name: 'text', total: 'money', rows: [{ due: 'date', amount: 'money' }] };
    const endpoint = {
      kind: 'read',
      method: 'GET',
      path: `/things/${number}`,
      request: { id: 'id' },
      response,
    };
    writeFileSync(join(project, `endpoints/thing-${number}.json`), JSON.stringify(endpoint));
  }
  return screens;
}

async function residentMegabytes(pid: number): Promise<number> {
  const { stdout } = await promisify(execFile)('ps', ['-o', 'rss=', '-p', String(pid)]);
  return Math.round((Number(stdout) * 1024) / 1e6);
}

export async function editing(): Promise<void> {
  const screens = await largeProject();
  // An empty cache, so that the first start compiles.
  const { env } = process;
  process.env = { ...env, XDG_CACHE_HOME: scratchFolder() };
  afterPart(() => (process.env = env));
  const moments: (string | number)[][] = [];
  async function start(name: string): ReturnType<typeof startRole> {
    const began = performance.now();
    const server = await startRole('watchedLayar', screens);
    moments.push([
      `${name}, ${Math.round(performance.now() - began)} ms`,
      await residentMegabytes(server.pid),
    ]);
    return server;
  }
  const first = await start('a first start');
  await pause(7000);
  moments.push(["once the compiler's thread has left", await residentMegabytes(first.pid)]);
  process.kill(first.pid);
  const { origin: probe, pid } = await start('a restart');
  let peak = 0;
  const sampling = setInterval(
    () => void residentMegabytes(pid).then((now) => (peak = Math.max(peak, now))),
    500,
  );
  afterPart(() => clearInterval(sampling));

  const origin = await (await fetch(`${probe}/origin`)).text();
  const headers = { 'content-type': 'application/json', 'x-layar-editor': '1' };
  async function ask<Answer>(path: string, body?: object): Promise<Answer> {
    const response = await fetch(
      `${origin}/_editor/api/${path}`,
      body ? { method: 'POST', headers, body: JSON.stringify(body) } : {},
    );
    if (!response.ok) throw new Error(await response.text());
    return (await response.json()) as Answer;
  }
  const read = async (path: string): Promise<string> => (await fetch(origin + path)).text();
  let [source, version, edits, number] = ['', '', 0, 0];

  const steps: Record<string, () => Promise<unknown>> = {
    'nothing, for comparison': () => pause(1000),
    async 'open the editor'() {
      const { sources, status } = await ask<DraftSources>('workspace');
      [source, version] = [sources['text/id.json'] ?? '', status.version];
    },
    async 'save a text that every screen uses'() {
      const changes = { 'text/id.json': source.replace(/("retry": ")[^"]*/, `$1Coba ${++edits}`) };
      ({ version } = await ask<{ version: string }>('save', { version, changes }));
    },
    preview: () => read(`/_editor/preview${confirmAddress}`),
    review: () => ask('review', { choices: {} }),
    async publish() {
      ({ number } = await ask<{ number: number }>('publish', { version, note: 'Reworded' }));
    },
    'open the history': () => ask('history'),
    restore: () => ask('restore', { number: number - 1 }),
  };

  await read(confirmAddress);
  const results = Object.keys(steps).map(() => ({ took: [] as number[], blocked: [] as number[] }));
  const longestBlock = async (): Promise<string> => (await fetch(probe)).text();
  for (let round = 0; round < rounds; round++) {
    for (const [index, step] of Object.values(steps).entries()) {
      await longestBlock();
      const started = performance.now();
      await step();
      results[index]?.took.push(performance.now() - started);
      // What a step sets going, such as the watcher's reload, counts with it.
      await pause(500);
      results[index]?.blocked.push(Number(await longestBlock()));
    }
    // Its publish and its restore each make a release.
    moments.push([`after ${2 * (round + 1)} publishes`, await residentMegabytes(pid)]);
  }
  printTable(
    ['staff', 'ms until done', 'longest block of the serving thread, ms'],
    Object.keys(steps).map((name, index) => [
      name,
      withSpread(results[index]?.took ?? []),
      withSpread(results[index]?.blocked ?? []),
    ]),
  );
  console.log();
  printTable(['', 'resident MB'], [...moments, ['the peak since the restart', peak]]);
}
