import multipart from '@fastify/multipart';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import pLimit from 'p-limit';
import type { Limits } from './limits';
import { Refusal } from './outcome';
import { Upload } from './readPayload';

type Parts = [name: string, value: string | Upload][];

/** Buffers a multipart body, and counts it against the limit until `send` is done with it. */
export type ReceiveUpload = <Result>(
  request: FastifyRequest,
  send: (parts: Parts) => Promise<Result>,
) => Promise<Result>;

const maxFiles = 10;
const maxFields = 64;
/** Past this size an upload is large. A photo that the phone has scaled down is smaller, and so never waits. */
const smallBytes = 1024 * 1024;
/** Bounds the memory: more large uploads than this wait, unread, for their turn. */
const maxLarge = 3;
/** In 8 s this is a kilobyte a second, which 2G manages. */
const minProgress = 8 * 1024;

/** `onBytes` hears how many bytes of files have come, and reading waits for it. */
async function readParts(
  request: FastifyRequest,
  { uploadBytes, bodyBytes }: Limits,
  onBytes: (total: number) => Promise<void>,
): Promise<Parts> {
  const parts: Parts = [];
  const size = { files: 0, texts: 0 };
  for await (const part of request.parts()) {
    if (part.type === 'file') {
      const chunks: Buffer[] = [];
      for await (const chunk of part.file as AsyncIterable<Buffer>) {
        size.files += chunk.length;
        if (size.files <= uploadBytes) chunks.push(chunk);
        await onBytes(size.files);
      }
      if (size.files > uploadBytes)
        throw new Refusal(
          'layar.too-large',
          `The file is larger than ${uploadBytes / 1024 / 1024} MiB, alone or with the others.`,
        );
      parts.push([part.fieldname, new Upload(part.filename, part.mimetype, chunks)]);
    } else {
      const text = typeof part.value === 'string' ? part.value : JSON.stringify(part.value);
      size.texts += Buffer.byteLength(text);
      if (size.texts > bodyBytes)
        throw new Refusal('layar.too-large', `The texts beside the file are larger than ${bodyBytes} bytes.`);
      parts.push([part.fieldname, text]);
    }
  }
  return parts;
}

/** An upload that sends less than `minProgress` of its files in `idleMs` loses its connection, and so its place. */
export async function acceptUploads(
  app: FastifyInstance,
  limits: Limits,
  idleMs = 8000,
): Promise<ReceiveUpload> {
  // The parser cuts a part at its limit without a word, so it gets one byte more than is allowed.
  await app.register(multipart, {
    throwFileSizeLimit: false,
    limits: {
      fileSize: limits.uploadBytes + 1,
      files: maxFiles,
      fields: maxFields,
      fieldSize: limits.bodyBytes + 1,
    },
  });
  const inTurn = pLimit(maxLarge);
  let held = 0;
  return async (request, send) => {
    if (held >= limits.uploads)
      throw new Refusal('layar.busy', 'Too many uploads are under way. Try again shortly.');
    // The bytes stay in memory until the lender has answered, whether or not the phone waits for that.
    held++;
    let endTurn: (() => void) | undefined;
    const watch = (): NodeJS.Timeout => setTimeout(() => request.raw.destroy(), idleMs);
    let [idle, seen] = [watch(), 0];
    async function onBytes(total: number): Promise<void> {
      if (total - seen < minProgress) return;
      seen = total;
      clearTimeout(idle);
      if (total > smallBytes)
        endTurn ??= await new Promise<() => void>((start) => void inTurn(() => new Promise<void>(start)));
      idle = watch();
    }
    try {
      const parts = await readParts(request, limits, onBytes)
        .finally(() => clearTimeout(idle))
        .catch((error: unknown) => {
          if (error instanceof Refusal) throw error;
          throw new Refusal(
            'layar.bad-request',
            `The body must be well-formed multipart data, with up to ${maxFiles} files and ${maxFields} texts.`,
          );
        });
      return await send(parts);
    } finally {
      held--;
      endTurn?.();
    }
  };
}
