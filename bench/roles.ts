// The servers that the benchmark starts as other processes.
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import httpProxy from '@fastify/http-proxy';
import Fastify from 'fastify';
import { listen } from '../server/base/listen';
import { logToStandardOutput } from '../server/base/log';
import { serve } from '../server/cli/startServer';
import { servePeers } from './peers/servePeers';
import { serveRepay } from './peers/serveRepay';

/** The least work that a lender can do: it answers each path with what the mock once did. `/calls` counts its calls by path. */
async function lender(repliesFile = '', delayMs = '0'): Promise<string> {
  const replies = JSON.parse(readFileSync(repliesFile, 'utf8')) as Record<string, string>;
  let count = 0;
  const calls: Record<string, number> = {};
  const server = createServer((request, response) => {
    const path = request.url?.split('?')[0] ?? '';
    if (path === '/calls') return void response.end(JSON.stringify(calls));
    calls[path] = (calls[path] ?? 0) + 1;
    const answer = (): unknown =>
      response
        .setHeader('content-type', 'application/json')
        .end(replies[path]?.replace('{unique}', String(++count)));
    request.resume().on('end', () => (Number(delayMs) ? setTimeout(answer, Number(delayMs)) : answer()));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

async function bareProxy(upstream = ''): Promise<string> {
  const app = Fastify();
  await app.register(httpProxy, { upstream });
  return listen(app, '127.0.0.1', 0);
}

/** Live mode with its log. The rate limiter counts every request, but one caller may send them all. */
async function layar(profile = '', screens = ''): Promise<string> {
  const limits = { requestsPerMinuteByToken: 1e9, requestsPerMinuteByAddress: 1e9 };
  const log = logToStandardOutput();
  return (await serve({ port: 0, host: '127.0.0.1', screens, profile, limits, log, notify: console.error }))
    .origin;
}

export async function runRole([name = '', ...args]: string[]): Promise<void> {
  const roles: Record<string, (...args: string[]) => Promise<string>> = {
    lender,
    bareProxy,
    layar,
    peers: servePeers,
    repayPeer: serveRepay,
  };
  console.log(`Listening on ${await roles[name]?.(...args)}`);
}
