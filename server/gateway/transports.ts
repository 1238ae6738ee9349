// The two ways in which a request leaves, over the same connections.
import type { IncomingHttpHeaders } from 'node:http';
import type { Readable } from 'node:stream';
import type { FastifyReply } from 'fastify';
import type { Dispatcher } from 'undici';
import type { Attempt, Connections } from './connections';
import type { LenderRequest } from './encodeRequest';

export interface ReplyStream {
  statusCode: number;
  headers: IncomingHttpHeaders;
  body: Readable;
}

export type Transport = (request: LenderRequest, attempt: Attempt) => Promise<ReplyStream>;

/** For the server's own calls: a page's reads, and `verify`. */
export function directTransport(connections: Connections): Transport {
  return ({ origin, path, query, method, headers, body }, attempt) =>
    connections.request(
      { origin, path: query ? `${path}?${query}` : path, method, headers, body: body ?? null },
      attempt,
    );
}

/** The headers are all that the proxy plugin hands on to its dispatcher, so the attempt rides on them. */
const attemptKey = Symbol('attempt');

/** The connections, in the shape that the proxy plugin calls. */
export function proxyDispatcher(connections: Connections): Dispatcher {
  function request(
    options: Dispatcher.RequestOptions,
    done: (error: unknown, reply?: ReplyStream) => void,
  ): void {
    const attempt = Reflect.get(options.headers ?? {}, attemptKey) as Attempt;
    connections.request(options, attempt).then((reply) => done(null, reply), done);
  }
  return { request } as unknown as Dispatcher;
}

/** For a browser's call, through @fastify/http-proxy. */
export function proxyTransport(reply: FastifyReply): Transport {
  return (request, attempt) =>
    new Promise((resolve, reject) => {
      const contentType = request.headers['content-type'];
      reply.from(request.path, {
        method: request.method,
        getUpstream: () => request.origin,
        queryString: () => request.query,
        ...(contentType ? { body: request.body, contentType } : { body: null }),
        // Nothing of the browser's passes, and nothing of the lender's.
        rewriteRequestHeaders: () => ({ ...request.headers, [attemptKey]: attempt }),
        rewriteHeaders: () => ({}),
        onError: (_, { error }) => reject(error.cause ?? error),
        onResponse(_request, _reply, response) {
          const { statusCode, headers, stream } = response as unknown as ReplyStream & { stream: Readable };
          resolve({ statusCode, headers, body: stream });
        },
      });
    });
}
