// The little that a journey needs of a browser, so that one walk serves Chromium and WebKit.
import { spawn } from 'node:child_process';
import { expect, onTestFinished } from 'vitest';
import { findOnPath } from '../../scripts/programs.js';
import { newPage } from './browser';
import { freePort } from './postgres';

export interface Driver {
  open(address: string): Promise<unknown>;
  /** Waits until the XPath finds something that can be tapped. */
  tap(path: string): Promise<unknown>;
  text(): Promise<string>;
}

export async function chromiumDriver(): Promise<Driver> {
  const page = await newPage();
  return {
    open: (address) => page.goto(address),
    tap: (path) => page.locator(`xpath=${path}`).first().click(),
    text: () => page.locator('body').innerText(),
  };
}

/** WebKitGTK under a virtual screen, spoken to in WebDriver. */
export async function webKitDriver(): Promise<Driver> {
  const port = await freePort();
  // Its sandbox needs user namespaces, which containers seldom have. It only ever opens loopback.
  const env = {
    ...process.env,
    WEBKIT_DISABLE_SANDBOX_THIS_IS_DANGEROUS: '1',
    WEBKIT_DISABLE_COMPOSITING_MODE: '1',
  };
  const driver = spawn('xvfb-run', ['-a', findOnPath('WebKitWebDriver')!, `--port=${port}`], {
    env,
    detached: true,
    stdio: 'ignore',
  });
  // The whole group: the screen, the driver and the browser.
  onTestFinished(() => void process.kill(-driver.pid!, 'SIGTERM'));

  async function send(path: string, body?: object) {
    const response = await fetch(
      `http://127.0.0.1:${port}${path}`,
      body && { method: 'POST', body: JSON.stringify(body) },
    );
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${value.error}: ${JSON.stringify(body)}`);
    return value;
  }
  await expect.poll(() => send('/status')).toBeDefined();
  const session = `/session/${(await send('/session', { capabilities: {} })).sessionId}`;
  async function click(path: string) {
    const [element] = Object.values(await send(`${session}/element`, { using: 'xpath', value: path }));
    return send(`${session}/element/${String(element)}/click`, {});
  }
  return {
    open: (url) => send(`${session}/url`, { url }),
    tap: (path) => expect.poll(() => click(path)).toBeNull(),
    text: () => send(`${session}/execute/sync`, { script: 'return document.body.innerText', args: [] }),
  };
}
