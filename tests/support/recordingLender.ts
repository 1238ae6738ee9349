// A plain server that records what it receives. It shares no code with the gateway or the mock.
import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';

export interface Received {
  method: string;
  path: string;
  query: string;
  headers: IncomingHttpHeaders;
  body: string;
}

/** A string is sent as it is, a function answers by itself, and anything else is sent as JSON. */
type Answer = string | object | ((response: ServerResponse, request: Received) => unknown);

export const ok = (data: unknown = {}) => ({ code: '00', message: 'success', data });

export async function startRecordingLender() {
  const received: Received[] = [];
  const answers = new Map<string, Answer>();
  const server = createServer(async (request, response) => {
    const [path = '', query = ''] = request.url!.split('?');
    const chunks: Buffer[] = [];
    for await (const chunk of request) chunks.push(chunk);
    const entry = {
      method: request.method!,
      path,
      query,
      headers: request.headers,
      body: Buffer.concat(chunks).toString('latin1'),
    };
    received.push(entry);
    const answer = answers.get(path) ?? answers.get(path.split('/').at(-1)!) ?? ok();
    if (typeof answer === 'function') answer(response, entry);
    else response.end(typeof answer === 'string' ? answer : JSON.stringify(answer));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    origin: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    received,
    /** Answers a path, or any path with this last segment. */
    answer: (path: string, answer: Answer) => void answers.set(path, answer),
    callsTo: (ending: string) => received.filter(({ path }) => path.endsWith(`/${ending}`)),
    reset() {
      received.length = 0;
      answers.clear();
    },
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}

export type RecordingLender = Awaited<ReturnType<typeof startRecordingLender>>;
