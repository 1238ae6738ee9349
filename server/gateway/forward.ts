import type { IncomingHttpHeaders } from 'node:http';
import type { Readable } from 'node:stream';
import type { FastifyReply } from 'fastify';
import type { LenderRequest } from './encodeRequest';

export type Exchange =
  | { status: number; headers: IncomingHttpHeaders; body: Buffer }
  | { failure: 'not-sent' | 'dropped' | 'timeout' | 'too-large'; errorCode?: string };

/** Errors from before the first byte of the request was written. */
const connectErrors =
  /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|EHOSTUNREACH|ENETUNREACH|UND_ERR_CONNECT_TIMEOUT|ERR_SSL_WRONG_VERSION_NUMBER)$|CERT|UNABLE_TO_/;

function classify(error: Error): Exchange {
  const errorCode = String(
    (error.cause as { code?: string } | undefined)?.code ?? (error as { code?: string }).code,
  );
  if (errorCode === 'UND_ERR_HEADERS_TIMEOUT') return { failure: 'timeout' };
  return { failure: connectErrors.test(errorCode) ? 'not-sent' : 'dropped', errorCode };
}

/** Sends one request through the proxy and buffers the reply, under one deadline for the whole exchange. */
export function forward(
  reply: FastifyReply,
  request: LenderRequest,
  timeoutMs: number,
  maxBytes: number,
): Promise<Exchange> {
  return new Promise((resolve) => {
    let stream: Readable | undefined;
    let isOver = false;
    const finish = (exchange: Exchange): void => {
      isOver = true;
      clearTimeout(deadline);
      if ('failure' in exchange) stream?.destroy();
      resolve(exchange);
    };
    const deadline = setTimeout(() => finish({ failure: 'timeout' }), timeoutMs);

    const contentType = request.headers['content-type'];
    reply.from(request.path, {
      method: request.method,
      getUpstream: () => request.origin,
      queryString: () => request.query,
      ...(contentType ? { body: request.body, contentType } : { body: null }),
      // Frees the socket of a lender that never answers.
      timeout: timeoutMs,
      // Nothing of the browser's passes, and nothing of the lender's.
      rewriteRequestHeaders: () => request.headers,
      rewriteHeaders: () => ({}),
      onError: (_, { error }) => finish(classify(error)),
      onResponse(_request, _reply, response) {
        const {
          statusCode,
          headers,
          stream: body,
        } = response as unknown as { statusCode: number; headers: IncomingHttpHeaders; stream: Readable };
        const chunks: Buffer[] = [];
        let size = 0;
        stream = body.on('error', (error) => finish(classify(error)));
        if (isOver) return void stream.destroy();
        stream.on('data', (chunk: Buffer) =>
          (size += chunk.length) > maxBytes ? finish({ failure: 'too-large' }) : chunks.push(chunk),
        );
        stream.on('end', () => finish({ status: statusCode, headers, body: Buffer.concat(chunks) }));
      },
    });
  });
}
