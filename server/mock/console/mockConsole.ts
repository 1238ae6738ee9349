import type { FastifyInstance } from 'fastify';
import type { Releases } from '../../releases/releases';
import type { Lender } from '../lender';
import { controls } from './controls';

export interface ConsoleOptions {
  lender: Lender;
  /** Absent when the mock runs alone, and there are no screens to link to. */
  releases?: Releases;
}

/** Everything under /_mock. */
export async function mockConsole(app: FastifyInstance, { lender }: ConsoleOptions): Promise<void> {
  await app.register(controls, { prefix: '/_mock/api', lender });

  app.get<{ Params: { name: string } }>('/_mock/files/:name', ({ params: { name } }, reply) => {
    const bytes = lender.fixtures.files.get(name);
    const contentType = name.endsWith('.svg') ? 'image/svg+xml' : `image/${name.split('.').at(-1)}`;
    const file = bytes ? { contentType, bytes } : lender.uploads.get(name);
    if (!file) return reply.code(404).send('There is no such file.');
    const type = file.contentType.startsWith('image/') ? file.contentType : 'application/octet-stream';
    return reply.type(type).header('content-security-policy', "default-src 'none'; sandbox").send(file.bytes);
  });
}
