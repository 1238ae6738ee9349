// Pages as single files, to print or to save: one that was accepted, and any screen as it is now.
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { asObject, asText, type JsonObject } from '../../schemas/values';
import { isLoopback } from '../base/isLoopback';
import { readTraceparent } from '../base/traceparent';
import { filePolicy, toFile } from '../borrowers/record/toFile';
import { readAs, type Read } from '../lender/gateway/lenderClient';
import { readQuery } from '../lender/profile/binding';
import { createDrawer } from './drawPage';
import type { PagesOptions } from './pages';

/** A file has no use for them. */
const controls = '<style>a.button,button,.box-look-bar{display:none!important}</style>';

function sendFile(request: FastifyRequest, reply: FastifyReply, title: string, html: string): FastifyReply {
  const name = encodeURIComponent(`${title}.html`).replace(/['()*]/g, '_');
  if (readQuery(request).has('save'))
    reply.header('content-disposition', `attachment; filename*=UTF-8''${name}`);
  return reply
    .headers({ 'cache-control': 'no-store', 'content-security-policy': filePolicy })
    .type('text/html; charset=utf-8')
    .send(html);
}

/** Whoever can't have a file gets the page for an address that leads nowhere. */
export function serveKeptPages(app: FastifyInstance, options: PagesOptions): void {
  const readFor = (request: FastifyRequest): Read =>
    readAs(options.lender, {
      launch: request.launch,
      log: request.log,
      traceparent: readTraceparent(request),
    });

  app.get<{ Params: { id: string; page: string } }>('/_accepted/:id/:page', async (request, reply) => {
    const { id, page } = request.params;
    const { title, html } = asObject(
      (await readFor(request)('layar-document', { acceptance: id, page: Number(page) })).data,
    );
    return html ? sendFile(request, reply, asText(title), asText(html)) : reply.callNotFound();
  });

  app.get<{ Params: { '*': string } }>('/_file/*', async (request, reply) => {
    const { launch, params } = request;
    const isRemote = !isLoopback(request.ip);
    const drawer = createDrawer({ ...options, isRemote }, options.releases.releaseFor(launch), launch);
    const page = drawer.find(`/${params['*']}`, Object.fromEntries(readQuery(request)) as JsonObject);
    const filled = page && (await drawer.fill(page, readFor(request)));
    if (!filled || 'code' in filled) return reply.callNotFound();
    const drawn = drawer.draw(drawer.open(filled));
    return sendFile(request, reply, drawn.title, toFile({ ...drawn, body: controls + drawn.body }));
  });
}
