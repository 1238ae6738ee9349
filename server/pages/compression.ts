import { PassThrough, type Transform } from 'node:stream';
import { constants, createBrotliCompress, createGzip } from 'node:zlib';
import type { FastifyReply, FastifyRequest } from 'fastify';

export function pickEncoding(request: FastifyRequest): 'br' | 'gzip' | undefined {
  const offers = String(request.headers['accept-encoding'])
    .split(',')
    .map((offer) => offer.replaceAll(' ', ''));
  const accepted = offers.filter((offer) => !/;q=0(\.0*)?$/.test(offer)).map((offer) => offer.split(';')[0]);
  return (['br', 'gzip'] as const).find((encoding) => accepted.includes(encoding));
}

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
