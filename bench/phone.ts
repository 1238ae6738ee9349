import type { Browser, Page } from 'playwright';
import { launchChromium } from '../scripts/chromium.js';
import { afterPart } from './processes';

export const latencyMs = 400;

export async function launchBrowser(): Promise<Browser> {
  const browser = await launchChromium();
  afterPart(() => browser.close());
  return browser;
}

export interface Transfer {
  address: string;
  kind: string;
  /** Of the body, as it crossed the wire. */
  bytes: number;
}

/** A cheap phone on a weak network, with an empty cache. `transfers` lists what did not come from the cache. */
export async function openPhone(browser: Browser): Promise<{ page: Page; transfers: Transfer[] }> {
  const context = await browser.newContext({ viewport: { width: 360, height: 740 }, hasTouch: true });
  const page = await context.newPage();
  const devTools = await context.newCDPSession(page);
  const bytesPerSecond = 400_000 / 8;
  await devTools.send('Network.enable');
  await devTools.send('Network.emulateNetworkConditions', {
    offline: false,
    latency: latencyMs,
    downloadThroughput: bytesPerSecond,
    uploadThroughput: bytesPerSecond,
  });
  await devTools.send('Emulation.setCPUThrottlingRate', { rate: 4 });

  const transfers: Transfer[] = [];
  const started = new Map<string, Transfer>();
  devTools.on('Network.responseReceived', ({ requestId, type, response }) =>
    started.set(requestId, { address: response.url, kind: type, bytes: -response.encodedDataLength }),
  );
  devTools.on('Network.loadingFinished', ({ requestId, encodedDataLength }) => {
    const transfer = started.get(requestId);
    if (transfer && encodedDataLength > 0)
      transfers.push({ ...transfer, bytes: transfer.bytes + encodedDataLength });
  });
  return { page, transfers };
}
