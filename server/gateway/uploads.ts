import multipart from '@fastify/multipart';
import type { FastifyInstance } from 'fastify';
import type { WireObject } from '../profile/fieldMap';
import type { Limits } from './limits';
import { Refusal } from './outcome';
import { Upload } from './readPayload';

/** Buffers a multipart body into `request.body`. Needs a scope of its own, or other routes would lose their bodies. */
export async function acceptUploads(scope: FastifyInstance, limits: Limits): Promise<void> {
  let receiving = 0;
  await scope.register(multipart, {
    throwFileSizeLimit: false,
    limits: { fileSize: limits.uploadBytes, files: 1, fields: 16, fieldSize: 4096 },
  });

  scope.addHook('preHandler', async (request, reply) => {
    if (!request.isMultipart()) return;
    if (receiving >= limits.uploads)
      throw new Refusal('layar.busy', 'Too many uploads are under way. Try again shortly.');
    receiving++;
    reply.raw.once('close', () => receiving--);

    const body: WireObject = {};
    try {
      for await (const part of request.parts()) {
        body[part.fieldname] =
          part.type === 'file' ? new Upload(part.filename, part.mimetype, await part.toBuffer()) : part.value;
        if (part.type === 'file' && part.file.truncated)
          throw new Refusal(
            'layar.too-large',
            `The file is larger than ${limits.uploadBytes / 1024 / 1024} MiB.`,
          );
      }
    } catch (error) {
      throw error instanceof Refusal
        ? error
        : new Refusal('layar.bad-request', 'The body must be well-formed multipart data with one file.');
    }
    request.body = body;
  });
}
