import type { BridgeMessage } from '../../schemas/bridge';
import type { BridgeConfig } from '../../schemas/compiled';
import { own, type JsonObject } from '../../schemas/values';
import { asText } from '../engine/functions';

/** How long a message waits for a bridge that the app injects after load. */
const patienceMs = 10_000;

/** Calls a method on its own object: injected bridges throw when a method is detached. */
function invoke(path: string[], method: string, ...args: unknown[]): boolean {
  try {
    const target = path.reduce<unknown>((holder, key) => Reflect.get(Object(holder), key), window);
    const send: unknown = target && Reflect.get(Object(target), method);
    if (typeof send !== 'function') return false;
    (target as Record<string, (...values: unknown[]) => void>)[method]?.(...args);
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

/** Sends to whichever native host is there. A plain browser gets the fallback, if the message has one. */
export function sendToBridge(
  config: BridgeConfig,
  message: BridgeMessage,
  payload: JsonObject,
  fallback: (() => void) | undefined,
): void {
  const page = message === 'goToPage' && own(config.destinations, asText(payload.page));
  const deadline = Date.now() + patienceMs;
  const attempt = (): void => {
    if (deliver(config, config.names[message] ?? message, page ? { page } : payload)) return;
    if (fallback) fallback();
    else if (Date.now() < deadline) setTimeout(attempt, 200);
  };
  attempt();
}
