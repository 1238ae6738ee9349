import { PassThrough, type Transform } from 'node:stream';
import { constants, createBrotliCompress, createGzip } from 'node:zlib';
import { negotiate } from '@fastify/accept-negotiator';
import type { FastifyReply, FastifyRequest } from 'fastify';
import type { Frame } from './document';

/** Of equally welcome ones, the first. */
export const pickEncoding = (request: FastifyRequest, offered = ['br', 'gzip']): string | null =>
  negotiate(request.headers['accept-encoding'] ?? '', offered);

/** Starts the response. Each write is flushed through the compressor, so it reaches the phone at once. */
export function startBody(request: FastifyRequest, reply: FastifyReply): Transform {
  const encoding = pickEncoding(request);
  let body: Transform = new PassThrough();
  if (encoding === 'gzip') body = createGzip({ flush: constants.Z_SYNC_FLUSH });
  if (encoding === 'br') {
    const params = { [constants.BROTLI_PARAM_QUALITY]: 5, [constants.BROTLI_PARAM_LGWIN]: 16 };
    body = createBrotliCompress({ flush: constants.BROTLI_OPERATION_FLUSH, params });
  }
  if (encoding) reply.header('content-encoding', encoding);
  void reply.header('vary', 'accept-encoding').send(body);
  return body;
}

/** Sends a document's head at once. The function that it gives sends the borrower's own part, and the tail. */
export function startDocument(
  request: FastifyRequest,
  reply: FastifyReply,
  { head, tail, gzip }: Pick<Frame, 'head' | 'tail' | 'gzip'>,
): (middle: string) => void {
  if (!pickEncoding(request, ['gzip'])) {
    const body = startBody(request, reply);
    body.write(head);
    return (middle) => body.end(middle + tail);
  }
  const body = new PassThrough();
  body.write(gzip.start);
  void reply.headers({ 'content-encoding': 'gzip', vary: 'accept-encoding' }).send(body);
  return (middle) => body.end(gzip.finish(middle));
}
