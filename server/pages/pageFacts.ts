// What only the server knows of `page`. A screen gets the facts that it reads, and no others.
import { formatQuery, keyedLaunch, withQuery } from '../../client/format/query';
import { findRoute } from '../../client/format/routes';
import { optionalEndpoints } from '../../schemas/language/pageFacts';
import type { CompiledScreen, Page } from '../../schemas/messages/compiled';
import { own, type Json, type JsonObject } from '../../schemas/values';
import { addressKeys, credentialNames, type LaunchKeys } from '../../schemas/values/launch';
import { memoize } from '../../schemas/values/memoize';
import type { Market } from '../compiler/release';
import { readQuery } from '../lender/profile/binding';

export interface FactSources {
  /** Without the base path. */
  address: string;
  origin: string;
  market: Market;
  /** Empty if the market is known. */
  marketChoices: Market[];
  isMapped(endpoint: string): boolean;
}

const factsReadBy = memoize((screen: CompiledScreen): string[] =>
  [...JSON.stringify(screen).matchAll(/\["get","page","(\w+)"\]/g)].map(([, name = '']) => name),
);

/** The address without credentials and Layar's own parameters, and with `added`. */
export function plainAddress(address: string, keys: LaunchKeys, added: Record<string, unknown> = {}): string {
  const dropped = [...credentialNames.map((name) => keys[name] ?? name), ...Object.values(addressKeys)];
  return withQuery(address, { ...Object.fromEntries(dropped.map((key) => [key, undefined])), ...added });
}

/** The path and query, if the text names one of this site's routes and nothing else. */
export function readOwnAddress(text: string, basePath: string, paths: string[]): string | undefined {
  const [, path = '', query = ''] = /^([^?#]*)(\?[^#]*)?/.exec(text) ?? [];
  const inSite = path.startsWith(`${basePath}/`) ? path.slice(basePath.length) : path;
  const route = inSite.startsWith('/') && paths[findRoute(paths, inSite)];
  // What is left may go in a Location header.
  return route
    ? route + formatQuery(Object.fromEntries(readQuery({ url: query }))).replace(/^./, '?$&')
    : undefined;
}

/** Such as "Bahasa Indonesia" for `id`. */
function nameLanguage(code: string): string {
  if (code === 'id') return 'Bahasa Indonesia';
  try {
    return new Intl.DisplayNames(code, { type: 'language' }).of(code) ?? code;
  } catch {
    // A project may call a language anything.
    return code;
  }
}

export function findFacts(page: Page, sources: FactSources): JsonObject | undefined {
  const { address, market } = sources;
  const { basePath, launchKeys, launch, places = {} } = page;
  const query = readQuery({ url: address });
  const path = address.split('?')[0] ?? '';
  const here = (added: Record<string, unknown>): string => plainAddress(address, launchKeys, added);

  const facts: Record<string, () => Json> = {
    mapped: () => Object.fromEntries(optionalEndpoints.map((name) => [name, sources.isMapped(name)])),
    next() {
      const isSignIn = (one: string): boolean =>
        findRoute([places.signIn ?? ''], one.split('?')[0] ?? '') === 0;
      const asked = readOwnAddress(
        isSignIn(path) ? (query.get('next') ?? '') : address,
        basePath,
        page.paths,
      );
      const home = sources.isMapped('order-list') && page.paths.includes('/loans') ? '/loans' : '/';
      return plainAddress(asked && !isSignIn(asked) ? asked : home, launchKeys, {
        [addressKeys.signedIn]: 1,
      });
    },
    languages: () =>
      (market.languages ?? [market.language]).map((code) => ({
        name: nameLanguage(code),
        url: here({ [addressKeys.language]: code }),
        isCurrent: code === page.screen.locale.language,
      })),
    markets: () =>
      sources.marketChoices.map(({ name, type, id }) => ({
        name,
        url: here({ [launchKeys.type ?? 'type']: type }),
        isCurrent: id === market.id,
      })),
    returnUrl() {
      // The other company reads this, so it has only what the session lacks.
      const kept = keyedLaunch(launch, launchKeys, ['type', 'lang', 'scenario']);
      const back = `${path}?${formatQuery({ ...page.params, ...kept, [addressKeys.session]: page.session })}`;
      return `${sources.origin}${basePath}/_return/${Buffer.from(back).toString('base64url')}`;
    },
    hasReturned: () => query.has(addressKeys.returned),
  };
  const read = factsReadBy(page.screen).filter((name) => own(facts, name));
  return read.length > 0
    ? Object.fromEntries(read.map((name) => [name, facts[name]?.() ?? null]))
    : undefined;
}
