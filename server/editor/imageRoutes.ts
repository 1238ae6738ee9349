import { extname } from 'node:path';
import type { FastifyInstance } from 'fastify';
import { imageTypes, getSizeLimit } from '../../schemas/files/folder';
import { own } from '../../schemas/values';
import { imagePolicy } from '../pages/staticFiles';
import { keepImages, putFiles } from '../releases/history';
import { checkImage } from './checkImage';
import type { RouteOptions } from './draftRoutes';

/** An image is uploaded first, and a save then names it by its digest. */
export async function imageRoutes(app: FastifyInstance, { store }: RouteOptions): Promise<void> {
  const bodyLimit = getSizeLimit('assets/');
  app.addContentTypeParser('application/octet-stream', { parseAs: 'buffer', bodyLimit }, (_, body, done) =>
    done(null, body),
  );

  app.post<{ Params: { name: string } }>('/images/:name', async ({ params: { name }, body }) => {
    const bytes = body instanceof Uint8Array ? body : Buffer.of();
    checkImage(name, bytes);
    return store.locked(async (bucket) => {
      const { digest = '' } = await putFiles(bucket, new Map([['digest', bytes]]));
      await keepImages(bucket, [digest]);
      return { digest };
    });
  });

  app.get<{ Params: { name: string } }>('/images/:name', async ({ params: { name } }, reply) => {
    const type = own(imageTypes, extname(name).toLowerCase());
    const bytes = /^[\da-f]{64}\./.test(name) && (await store.read(`files/${name.slice(0, 64)}`));
    if (!type || !bytes) return reply.code(404).send({ error: 'There is no such image.' });
    return reply
      .type(type)
      .headers({ 'content-security-policy': imagePolicy, 'cache-control': 'private, max-age=86400' })
      .send(bytes);
  });
}
