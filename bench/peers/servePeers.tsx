// The peers get every advantage that Layar has: the head sent first, styles inline, brotli, and the same build target.
import { readFileSync } from 'node:fs';
import { brotliCompressSync } from 'node:zlib';
import { build, type Plugin } from 'esbuild';
import Fastify from 'fastify';
import { renderToString } from 'react-dom/server';
import { StaticRouter } from 'react-router-dom';
import { request } from 'undici';
import { shakeRouter } from '../../scripts/shake-router.js';
import { listen } from '../../server/base/listen';
import { startDocument } from '../../server/pages/compression';
import { spliceGzip } from '../../server/pages/splicedGzip';
import { lenderPath } from '../setUp';
import { ConfirmPage } from './ConfirmPage';
import { divkitCard } from './divkitCard';
import type { Offer } from './offer';

export async function bundle(entry: string, plugins: Plugin[] = []): Promise<Buffer> {
  const { outputFiles } = await build({
    entryPoints: [`bench/peers/${entry}`],
    bundle: true,
    minify: true,
    write: false,
    format: 'esm',
    target: 'es2017',
    supported: { 'dynamic-import': true, bigint: true },
    define: { 'process.env.NODE_ENV': '"production"' },
    legalComments: 'none',
    plugins,
  });
  return brotliCompressSync(outputFiles[0]?.contents ?? '');
}

export async function askLender<Data>(lender: string, name: string): Promise<Data> {
  const { body } = await request(lender + lenderPath(name));
  return ((await body.json()) as { data: Data }).data;
}

export async function fetchStyle(layarPage: string): Promise<string> {
  return /<style[^>]*>(.*?)<\/style>/s.exec(await (await fetch(layarPage)).text())?.[1] ?? '';
}

export async function servePeers(lender = '', layarPage = ''): Promise<string> {
  const { render: renderDivKit } = await import('@divkitframework/divkit/server');
  const drawn = await (await fetch(layarPage)).text();
  const layarStyle = await fetchStyle(layarPage);
  const app = Fastify();

  const plain = drawn
    .replace(/<script.*?<\/script>|<link rel="modulepreload".*?>/gs, '')
    .replace('<html', '<html data-interactive')
    .replace(
      /<button([^>]*button-primary[^>]*)>/,
      (_, attributes: string) =>
        `<button${attributes.replace(' disabled=""', '')} onclick="fetch('/confirm',{method:'POST'})">`,
    );
  const compressed = brotliCompressSync(plain);
  app.get('/static', (_, reply) => reply.type('text/html').header('content-encoding', 'br').send(compressed));

  function servePage(
    name: string,
    script: Buffer,
    style: string,
    draw: (offer: Offer) => [html: string, data: object],
  ): void {
    app.get(`/${name}.js`, (_, reply) =>
      reply.type('text/javascript').header('content-encoding', 'br').send(script),
    );
    const head =
      '<!doctype html><html lang="id"><meta name="viewport" content="width=device-width"><title>Konfirmasi Pinjaman</title>' +
      `<link rel="icon" href="data:,"><style>${style}</style><script type="module" src="/${name}.js"></script><body>`;
    const frame = { head, tail: '</script>', gzip: spliceGzip(head, '</script>') };
    // Brotli is smaller. With `?gzip` the head is compressed only once, as Layar's is, which costs the server less.
    app.get<{ Querystring: { gzip?: string } }>(`/${name}`, async (asked, reply) => {
      if (asked.query.gzip === undefined) asked.headers['accept-encoding'] = 'br';
      const finish = startDocument(asked, reply.type('text/html; charset=utf-8'), frame);
      const [offer, agreements] = await Promise.all([
        askLender<Offer>(lender, 'loan-detail-confirm'),
        askLender<Offer['agreements']>(lender, 'contract'),
      ]);
      const [html, data] = draw({ ...offer, agreements });
      finish(`<div id="app">${html}</div><script type="application/json" id="page">${JSON.stringify(data)}`);
      return reply;
    });
  }

  const drawReact = (offer: Offer): [string, object] => [
    renderToString(
      <StaticRouter location="/">
        <ConfirmPage offer={offer} />
      </StaticRouter>,
    ),
    offer,
  ];
  servePage('react', await bundle('reactClient.tsx'), layarStyle, drawReact);
  servePage('react-trimmed', await bundle('reactClient.tsx', [shakeRouter]), layarStyle, drawReact);
  const divkitStyle = readFileSync('bench/node_modules/@divkitframework/divkit/dist/client.css', 'utf8');
  servePage(
    'divkit',
    await bundle('divkitClient.ts'),
    `body{margin:0;font-family:system-ui}${divkitStyle}`,
    (offer) => {
      const json = divkitCard(offer);
      return [renderDivKit({ id: 'confirm', json, onError: ({ error }) => console.error(error) }), json];
    },
  );
  return listen(app, '127.0.0.1', 0);
}
