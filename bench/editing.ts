// Staff work on a large project: how long they and borrowers wait, and how much memory the server takes.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { setTimeout as pause } from 'node:timers/promises';
import type { AppFile } from '../schemas/files/app';
import { listScreenNames } from '../schemas/files/folder';
import type { DraftSources } from '../schemas/messages/editor';
import { readSnapshot } from '../server/base/snapshot';
import { multiplyScreens } from './compiling';
import { afterPart, scratchFolder } from './processes';
import { printTable, withSpread } from './report';
import { confirmAddress } from './setUp';

const rounds = 5;
const [screenCount, languageCount, endpointCount] = [300, 10, 1000];

/** Copies of the shipped screens, in more languages, beside made-up endpoints. */
async function largeProject(): Promise<string> {
  const [project, shipped] = [scratchFolder(), listScreenNames((await readSnapshot('screens')).keys())];
  const screens = join(project, 'screens');
  cpSync(await multiplyScreens(Math.ceil(screenCount / shipped.size)), screens, { recursive: true });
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

interface Probed {
  origin: string;
  startMs: number;
  look: () => Promise<{ blockedMs: number; megabytes: number; peak: number }>;
  stop: () => unknown;
}

/** The command itself, so that nothing of the benchmark is in the process. On the mock, the editor is open. */
async function serveWithProbe(screens: string, cache: string): Promise<Probed> {
  const began = performance.now();
  const server = fork('dist/cli.js', ['serve', '--port', '0', '--screens', screens], {
    execArgv: [...process.execArgv, '--import', './bench/probe.js'],
    env: { ...process.env, XDG_CACHE_HOME: cache },
    stdio: ['ignore', 'pipe', 'pipe', 'ipc'],
  });
  const stop = (): boolean => server.kill('SIGKILL');
  afterPart(stop);
  const complaints = text(server.stderr as Readable);
  const banner = await new Promise((resolve, reject) => {
    server.stdout?.once('data', resolve);
    void complaints.then((said) => reject(new Error(`The server did not start:\n${said}`)));
  });
  return {
    origin: /http:\/\/[\d.:]+/.exec(String(banner))?.[0] ?? '',
    startMs: Math.round(performance.now() - began),
    async look() {
      server.send('look');
      return ((await once(server, 'message')) as [Awaited<ReturnType<Probed['look']>>])[0];
    },
    stop,
  };
}

export async function editing(): Promise<void> {
  const [screens, cache] = [await largeProject(), scratchFolder()];
  const moments: (string | number)[][] = [];
  async function noteMemory(moment: string, server: Probed): Promise<void> {
    const { megabytes, peak } = await server.look();
    moments.push([moment, megabytes, peak]);
  }
  const first = await serveWithProbe(screens, cache);
  await pause(7000);
  await noteMemory(`7 s after a first start, which took ${first.startMs} ms`, first);
  first.stop();
  const server = await serveWithProbe(screens, cache);
  await noteMemory(`a restart, which took ${server.startMs} ms`, server);

  const { origin } = server;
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
  for (let round = 0; round < rounds; round++) {
    for (const [index, step] of Object.values(steps).entries()) {
      await server.look();
      const started = performance.now();
      await step();
      results[index]?.took.push(performance.now() - started);
      // What a step sets going, such as the watcher's reload, counts with it.
      await pause(500);
      results[index]?.blocked.push((await server.look()).blockedMs);
    }
    // Its publish and its restore each make a release.
    await noteMemory(`after ${2 * (round + 1)} publishes`, server);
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
  printTable(['', 'resident MB', 'peak since the start'], moments);
}
