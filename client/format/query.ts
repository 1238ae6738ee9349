import { launchNames, type Launch, type LaunchKeys } from '../../schemas/launch';

function decode(part: string): string {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}

/** Unlike URLSearchParams this keeps `+`, which tokens contain. Of two equal keys the later wins. */
export function parseQuery(query: string): Map<string, string> {
  const values = new Map<string, string>();
  for (const pair of query.replace(/^\?/, '').split('&')) {
    const [key = '', ...value] = pair.split('=');
    if (key) values.set(decode(key), decode(value.join('=')));
  }
  return values;
}

/** Half an emoji would make encodeURIComponent throw. */
function encode(part: string): string {
  return encodeURIComponent(part.replace(/[\ud800-\udfff]/gu, '\ufffd'));
}

/** Leaves out missing values. */
export function formatQuery(values: Readonly<Record<string, unknown>>): string {
  return Object.entries(values)
    .filter(([, value]) => value !== null && value !== undefined)
    .map(([key, value]) => `${encode(key)}=${encode(String(value))}`)
    .join('&');
}

/** Launch parameters under the keys that addresses use. */
export function keyedLaunch(launch: Launch, keys: LaunchKeys): Record<string, string> {
  const keyed: Record<string, string> = {};
  for (const name of launchNames) {
    const value = launch[name];
    if (value !== undefined) keyed[keys[name] ?? name] = value;
  }
  return keyed;
}
