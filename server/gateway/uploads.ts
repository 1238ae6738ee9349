import multipart from '@fastify/multipart';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import type { WireObject } from '../profile/fieldMap';
import type { Limits } from './limits';
import { Refusal } from './outcome';
import { Upload } from './readPayload';

export interface Uploads {
  /** Needs a scope of its own, or other routes would lose their bodies. */
  register(scope: FastifyInstance): Promise<unknown>;
  /** Buffers a multipart body, and counts it against the limit until `send` is done with it. */
  receive<Result>(request: FastifyRequest, send: (body: WireObject) => Promise<Result>): Promise<Result>;
}

async function readParts(request: FastifyRequest, limits: Limits): Promise<WireObject> {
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
  return body;
}

export function acceptUploads(limits: Limits): Uploads {
  let held = 0;
  return {
    register: async (scope) =>
      scope.register(multipart, {
        throwFileSizeLimit: false,
        limits: { fileSize: limits.uploadBytes, files: 1, fields: 16, fieldSize: 4096 },
      }),
    async receive(request, send) {
      if (held >= limits.uploads)
        throw new Refusal('layar.busy', 'Too many uploads are under way. Try again shortly.');
      // The bytes stay in memory until the lender has answered, whether or not the phone waits for that.
      held++;
      try {
        return await send(await readParts(request, limits));
      } finally {
        held--;
      }
    },
  };
}
