// It has what Layar has: data in the first response, links that work before hydration, one request for each later
// page, a trimmed router, and a script that is cached. It keeps no record of the payment, and checks no contract.
import { readFileSync } from 'node:fs';
import Fastify, { type FastifyRequest } from 'fastify';
import { renderToString } from 'react-dom/server';
import { StaticRouter } from 'react-router-dom';
import { shakeRouter } from '../../scripts/shake-router.js';
import { listen } from '../../server/base/listen';
import { startBody } from '../../server/pages/compression';
import { RepayApp, type PageData } from './RepayApp';
import { askLender, bundle, fetchStyle } from './servePeers';

/** With `billsAtTap` it also copies Layar's way of drawing the bill in the response to the tap. */
export async function serveRepay(lender = '', layarPage = '', billsAtTap = ''): Promise<string> {
  const script = await bundle('repayClient.tsx', [shakeRouter]);
  const style = (await fetchStyle(layarPage)) + readFileSync('client/widgets/fields.css', 'utf8');
  const app = Fastify();

  async function readPage({ url, headers }: FastifyRequest): Promise<PageData> {
    const address = url.replace(/^\/data/, '');
    if (!address.includes('token=') && !headers.cookie?.includes('token='))
      return { address, isSignedOut: true };
    if (address.startsWith('/that'))
      return billsAtTap ? { address, bill: await askLender(lender, 'generate-vcode') } : { address };
    const [key, name] = address.startsWith('/repayment')
      ? ['plan', 'loan-play-detail']
      : ['loan', 'loan-details'];
    return { address, [key]: await askLender(lender, name) };
  }

  app.get('/app.js', (_, reply) =>
    reply
      .type('text/javascript')
      .headers({ 'content-encoding': 'br', 'cache-control': 'max-age=31536000, immutable' })
      .send(script),
  );
  app.post<{ Params: { name: string } }>('/api/:name', async ({ params }, reply) => {
    const data = await askLender<{ token?: string } | null>(lender, params.name);
    if (!data?.token) return data ?? {};
    return reply.header('set-cookie', `token=${data.token}; Path=/; HttpOnly`).send({});
  });
  app.get('/data/*', async (request, reply) => {
    startBody(request, reply.type('application/json')).end(JSON.stringify(await readPage(request)));
    return reply;
  });
  app.get('/*', async (request, reply) => {
    const body = startBody(request, reply.type('text/html; charset=utf-8'));
    body.write(
      '<!doctype html><html lang="id"><meta name="viewport" content="width=device-width"><title>Pembayaran</title>' +
        `<link rel="icon" href="data:,"><style>${style}</style><script type="module" src="/app.js"></script><body>`,
    );
    const data = await readPage(request);
    const html = renderToString(
      <StaticRouter location={request.url}>
        <RepayApp first={data} />
      </StaticRouter>,
    );
    body.end(
      `<div id="app">${html}</div><script type="application/json" id="page">${JSON.stringify(data)}</script>`,
    );
    return reply;
  });
  return listen(app, '127.0.0.1', 0);
}
