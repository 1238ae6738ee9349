import type { FastifyInstance } from 'fastify';
import type { Releases } from '../releases/releases';
import type { Bundle } from './bundle';
import { pickEncoding } from './compression';

/** Every address here changes with its content. */
const forever = 'public, max-age=31536000, immutable';

/** Scripts, styles and the releases' images, all from memory. */
export function serveStaticFiles(app: FastifyInstance, bundle: Bundle, releases: Releases): void {
  app.get<{ Params: { name: string } }>('/_layar/:name', (request, reply) => {
    const { name } = request.params;
    const encoding = pickEncoding(request);
    const file =
      /\.(js|css)$/.test(name) &&
      bundle.files.get(name + { br: '.br', gzip: '.gz', none: '' }[encoding ?? 'none']);
    if (!file) return reply.code(404).send('There is no such file.');
    if (encoding) reply.header('content-encoding', encoding);
    const type = name.endsWith('.js') ? 'text/javascript' : 'text/css';
    return reply
      .headers({
        'content-type': `${type}; charset=utf-8`,
        'cache-control': forever,
        vary: 'accept-encoding',
      })
      .send(file);
  });

  app.get<{ Params: { name: string } }>('/_assets/:name', (request, reply) => {
    const asset = releases
      .recent()
      .map(({ assets }) => assets.get(`/_assets/${request.params.name}`))
      .find(Boolean);
    if (!asset) return reply.code(404).send('There is no such file.');
    // An SVG that is opened by itself must not run script on this origin.
    const policy = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; sandbox";
    return reply
      .headers({
        'content-type': asset.contentType,
        'cache-control': forever,
        'content-security-policy': policy,
      })
      .send(asset.bytes);
  });
}
