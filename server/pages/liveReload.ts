import type { ServerResponse } from 'node:http';
import type { FastifyInstance } from 'fastify';
import type { Releases } from '../releases/releases';

/** Tells open pages the current release's id, so that they reload after an edit. Mock mode only. */
export function serveLiveReload(app: FastifyInstance, releases: Releases): void {
  const listeners = new Set<ServerResponse>();
  const announce = (listener: ServerResponse): boolean =>
    listener.write(`data: ${releases.current().id}\n\n`);
  const stop = releases.onChange(() => listeners.forEach(announce));

  app.get('/_layar/live', (_, reply) => {
    const { raw } = reply.hijack();
    raw.writeHead(200, {
      'content-type': 'text/event-stream',
      'cache-control': 'no-store',
      connection: 'close',
    });
    listeners.add(raw.once('close', () => listeners.delete(raw)));
    announce(raw);
  });
  app.addHook('preClose', async () => {
    stop();
    for (const listener of listeners) listener.end();
    listeners.clear();
  });
}
