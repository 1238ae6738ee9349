import { createHash } from 'node:crypto';
import { renderToString } from 'react-dom/server';
import { drawOnce } from '../../client/engine/drawOnce';
import type { Host } from '../../client/engine/host';
import { openSession } from '../../client/engine/session';
import type { Registry } from '../../client/engine/widget';
import type { CompiledScreen, Page, PieceFiles } from '../../schemas/messages/compiled';
import { memoize } from '../../schemas/values/memoize';
import { escapeHtml } from '../borrowers/record/toFile';
import type { Bundle } from '../compiler/config/bundle';
import { hashRouteScript, liveReloadScript, recoveryScript, sessionScript } from './inlineScripts';
import { spliceGzip, type SplicedGzip } from './splicedGzip';

const hashSource = (content: string): string =>
  `'sha256-${createHash('sha256').update(content).digest('base64')}'`;
const toScriptJson = (value: object): string => JSON.stringify(value).replaceAll('<', '\\u003c');

const readRuntime = memoize((bundle: Bundle): string => String(bundle.files.get(bundle.runtime)).trim());

/** A linked style sheet holds up the first paint for a round trip. A project's own stays linked, for its `url()`s. */
function inlineStyle({ style = '' }: PieceFiles, bundle: Bundle): Buffer | undefined {
  const name = style.slice(style.lastIndexOf('/') + 1);
  return name.startsWith('own-') ? undefined : bundle.files.get(name);
}

/** What a screen's document is for every borrower. Their own markup and data go between the head and the tail. */
export interface Frame {
  /** It needs no data, so it is sent first, and scripts download while the lender answers. */
  head: string;
  /** The compiled screen and the engine. They come after the markup, which they must not hold up. */
  tail: string;
  gzip: SplicedGzip;
  /** The Content-Security-Policy. */
  policy: string;
}

/** By screen, which is one market's and one release's. */
const frames = new WeakMap<CompiledScreen, Map<string, Frame>>();

export function getFrame(page: Page, bundle: Bundle, isMock: boolean): Frame {
  const known = frames.get(page.screen) ?? new Map<string, Frame>();
  const key = `${bundle.build} ${page.basePath} ${isMock}`;
  const frame = known.get(key) ?? writeFrame(page, bundle, isMock);
  frames.set(page.screen, known.set(key, frame));
  return frame;
}

function writeFrame(page: Page, bundle: Bundle, isMock: boolean): Frame {
  const { basePath, screen } = page;
  const script = [
    hashRouteScript(basePath),
    recoveryScript,
    ...(isMock ? [liveReloadScript(basePath)] : []),
  ].join(';');
  const inlineScripts = [script, sessionScript, ...(screen.drawnFrom ? [readRuntime(bundle)] : [])];
  const inlined = page.pieces.filter((piece) => inlineStyle(piece, bundle));
  const style = page.theme + bundle.style + inlined.map((piece) => inlineStyle(piece, bundle)).join('');
  const [entry, ...chunks] = new Set([
    ...bundle.scripts.map((name) => `${basePath}/_layar/${name}`),
    ...page.pieces.flatMap(({ scripts }) => scripts),
  ]);
  const head = [
    `<!doctype html><html lang="${escapeHtml(screen.locale.language)}" data-release="${page.release}"><head><meta charset="utf-8">`,
    '<meta name="viewport" content="width=device-width,initial-scale=1,viewport-fit=cover"><meta name="format-detection" content="telephone=no">',
    `<title>${escapeHtml(screen.title)}</title><link rel="icon" href="data:,"><script>${script}</script>`,
    screen.drawnFrom ? '' : `<script defer src="${basePath}/_layar/${bundle.runtime}"></script>`,
    `<script type="module" src="${entry}"></script>`,
    ...chunks.map((chunk) => `<link rel="modulepreload" href="${chunk}">`),
    // The phone reads `data-has`, so as not to fetch these style sheets for a later screen.
    `<style data-has="${inlined.map((piece) => piece.style).join(' ')}">${style}</style>`,
    ...page.pieces.map((piece) =>
      piece.style && !inlined.includes(piece) ? `<link rel="stylesheet" href="${piece.style}">` : '',
    ),
    '</head><body>',
  ].join('');
  const policy = [
    "default-src 'self'",
    `script-src 'self' ${inlineScripts.map(hashSource).join(' ')}`,
    // A project's own widget may have a `style` attribute, and old web views know no `style-src-attr`.
    `style-src 'self' ${screen.pieces.some((piece) => piece.startsWith('own-')) ? "'unsafe-inline'" : hashSource(style)}`,
    // The lender names its own hosts for logos and agreements.
    'img-src * data: blob:',
    'frame-src *',
    "frame-ancestors 'self'",
    "base-uri 'none'",
    "object-src 'none'",
    "form-action 'self'",
  ].join('; ');
  const runtime = screen.drawnFrom ? `<script>${readRuntime(bundle)}</script>` : '';
  const tail = `,"screen":${toScriptJson(screen)}}</script>${runtime}</body></html>`;
  return { head, tail, gzip: spliceGzip(head, tail), policy };
}

export const renderMark = (mark: string | undefined): string =>
  mark
    ? `<p class="box box-look-tint tone-warning" role="note">${escapeHtml(mark).replaceAll('\n', '<br>')}</p>`
    : '';

export function renderSession(tab: {
  query: string;
  basePath: string;
  sessionId: string | undefined;
  isLaunch: boolean;
  owner: string;
  /** By the path of each screen that opens a bill, the names that it has stored. */
  bills: Record<string, string[]>;
}): string {
  const { query: q, basePath: b, sessionId: s = '', owner: o } = tab;
  const data = { q, b, s, o, l: tab.isLaunch ? '1' : '', t: JSON.stringify(tab.bills) };
  const attributes = Object.entries(data).map(([name, value]) => ` data-${name}="${escapeHtml(value)}"`);
  return `<script${attributes.join('')}>${sessionScript}</script>`;
}

/** What the borrower sees. */
export function renderMarkup(page: Page, host: Host, widgets: Registry): string {
  return `<div id="app">${renderToString(drawOnce({ session: openSession(page, host), widgets }))}</div><div id="toast" role="status"></div>`;
}

/** Opens the page's JSON. The frame's tail adds the screen, and closes it. */
export const renderState = (page: Page): string =>
  `<script type="application/json" id="page">${toScriptJson({ ...page, screen: undefined }).slice(0, -1)}`;
