import type { BridgeMessage } from '../../schemas/bridge';
import type { BridgeConfig } from '../../schemas/compiled';
import { own, type JsonObject } from '../../schemas/values';
import { asText } from '../engine/functions';

/** How long a message waits for a bridge that the app injects after load. */
const patienceMs = 10_000;
const retryMs = 200;

/** One queue, so that a late bridge hears start-bank before end-bank. */
let waiting: { send(): boolean; deadline: number }[] = [];
let retry: ReturnType<typeof setTimeout> | undefined;

/** Calls a method on its own object: injected bridges throw when a method is detached. */
function invoke(path: string[], method: string, ...args: unknown[]): boolean {
  try {
    const target = path.reduce<unknown>((holder, key) => Reflect.get(Object(holder), key), window);
    const send: unknown = target && Reflect.get(Object(target), method);
    if (typeof send !== 'function') return false;
    const result = (target as Record<string, (...values: unknown[]) => unknown>)[method]?.(...args);
    // Flutter and newer iOS handlers answer with a promise, which rejects if the app does not know the name.
    Promise.resolve(result).catch(() => {});
    return true;
  } catch {
    return false;
  }
}

function deliver(config: BridgeConfig, name: string, payload: JsonObject): boolean {
  const json = JSON.stringify(payload);
  return (
    invoke(['webkit', 'messageHandlers', name], 'postMessage', payload) ||
    invoke([config.androidObject], name, json) ||
    invoke(['ReactNativeWebView'], 'postMessage', JSON.stringify({ name, payload })) ||
    invoke(['flutter_inappwebview'], 'callHandler', name, payload) ||
    invoke([name], 'postMessage', json)
  );
}

function sendWaiting(): void {
  clearTimeout(retry);
  // The deadline comes first: after the page has slept, an old message would surprise the borrower.
  waiting = waiting.filter((message) => Date.now() <= message.deadline && !message.send());
  if (waiting.length) retry = setTimeout(sendWaiting, retryMs);
}

/** Sends to whichever native host is there. A plain browser gets the fallback, if the message has one. */
export function sendToBridge(
  config: BridgeConfig,
  message: BridgeMessage,
  payload: JsonObject,
  fallback: (() => void) | undefined,
): void {
  const page = message === 'goToPage' && own(config.destinations, asText(payload.page));
  const send = (): boolean => deliver(config, config.names[message] ?? message, page ? { page } : payload);
  if (!fallback) waiting.push({ send, deadline: Date.now() + patienceMs });
  sendWaiting();
  if (fallback && !send()) fallback();
}
