import { createHash } from 'node:crypto';
import { dayAt } from '../../client/format/calendar';
import { canonicalMoney } from '../../client/format/money';
import { findRoute } from '../../client/format/routes';
import type { Vocabulary } from '../../schemas/endpoints/vocabulary';
import type {
  BridgeConfig,
  CompiledScreen,
  Page,
  PieceFiles,
  ScalarType,
} from '../../schemas/messages/compiled';
import { own, type Json, type JsonObject } from '../../schemas/values';
import { addressKeys, withoutCredentials, type Launch } from '../../schemas/values/launch';
import { memoize } from '../../schemas/values/memoize';
import { isWithheld } from '../borrowers/samples';
import type { Bundle } from '../compiler/config/bundle';
import { findMarket, pickMarket, type Market, type Release } from '../compiler/release';
import { getBinding, readQuery, readLaunch } from '../lender/profile/binding';
import type { Profile } from '../lender/profile/profile';
import { findBillScreens } from './earlyBill';
import { findFacts } from './pageFacts';

export interface Setting {
  basePath: string;
  release: Release;
  profile: Profile;
  bundle: Bundle;
  isMock: boolean;
  isDemo?: boolean | undefined;
  isRemote?: boolean | undefined;
  /** Without it, the lender counts as having every optional endpoint. */
  vocabulary?: Vocabulary;
  /** What a request adds to its address. */
  visit?: {
    launch: Launch;
    origin: string;
    sessionId?: string | undefined;
    hasSession?: boolean | undefined;
  };
}

export interface ResolvedPage {
  status: number;
  page: Page;
  /** With the credentials, which a page that has a session lacks. */
  launch: Launch;
}

function readParam(type: ScalarType, text: string | undefined): Json {
  if (!text) return null;
  if (type === 'integer') return /^-?\d{1,15}$/.test(text) ? Number(text) : null;
  if (type !== 'money') return text;
  // Three decimals could be Indonesia's thousands, and there is nothing to pay in zero.
  const amount = /^\d+(\.\d\d?)?$/.test(text) ? canonicalMoney(text) : null;
  return amount === '0' ? null : amount;
}

const withoutContent = memoize((screen: CompiledScreen): CompiledScreen => ({ ...screen, sections: [] }));

/** A destination that the app calls by our own name needs no entry. */
const withoutDefaults = memoize((bridge: BridgeConfig): BridgeConfig => ({
  ...bridge,
  destinations: Object.fromEntries(
    Object.entries(bridge.destinations).filter(([ours, theirs]) => ours !== theirs),
  ),
}));

function isMapped(name: string, { vocabulary, profile }: Setting): boolean {
  const endpoint = own(vocabulary?.endpoints, name);
  return !vocabulary || (!!endpoint?.assumed && getBinding(name, endpoint, profile).isForwarded);
}

/** Keeps borrowers' storage apart on the phone, without naming them. */
function identify(launch: Launch, market: Market): Pick<Page, 'owner' | 'user'> {
  const fingerprint = (secret: string | undefined): string =>
    secret ? createHash('sha256').update(`${market.id}:${secret}`).digest('base64url').slice(0, 12) : '';
  const owner = fingerprint(launch.token);
  const user = owner && (fingerprint(launch.userId) || owner);
  return { owner, user };
}

/** The page that an address (without the base path) names, before any read. */
export function resolvePage(address: string, setting: Setting): ResolvedPage {
  const { basePath, release, profile, bundle, isMock, visit } = setting;
  const query = readQuery({ url: address });
  const launch = { ...(visit?.launch ?? readLaunch(query, profile.launchKeys)) };
  if (!isMock) delete launch.scenario;
  const chosen = query.get(addressKeys.language);
  if (chosen) launch.lang = chosen;

  const routes = release.routes.filter(
    ({ mockOnly, screen }) =>
      (isMock || !mockOnly) &&
      (release.summaries.get(screen)?.needs ?? []).every((one) => isMapped(one, setting)),
  );
  const paths = routes.map(({ path }) => path);
  const routed = routes[findRoute(paths, address.split('?')[0] ?? '')]?.screen;
  const isSignedOut = !!routed && !launch.token && !release.summaries.get(routed)?.isPublic;
  const name = isSignedOut ? release.signedOut : (routed ?? release.notFound);
  const summary = release.summaries.get(name);
  const isPrivate = !!routed && !isSignedOut && !summary?.isPublic;
  const signsIn = !!summary?.endpoints.includes('sms-code-login');

  // A public page may open in a default market, but neither the lender nor the next page is told that guess.
  const known = findMarket(release, launch.type, isPrivate || signsIn ? profile.defaultMarket : undefined);
  const market = known ?? pickMarket(release, undefined, signsIn ? undefined : summary?.defaultMarket);
  if (known) launch.type = String(known.type);
  else delete launch.type;
  const screen = (market.screens.get(launch.lang ?? '') ?? market.screens.get(market.language))?.get(name);
  if (!screen) throw new Error(`The release has no screen "${name}".`);

  const params: JsonObject = {};
  for (const [param, { type }] of Object.entries(screen.params))
    params[param] = readParam(type, query.get(param));
  let status = routed ? (isSignedOut ? 401 : 200) : 404;
  let refusal = Object.entries(screen.params).find(
    ([param, declared]) => declared.refusal && params[param] === null,
  )?.[1].refusal;
  const inWords = (texts?: Record<string, string>): string =>
    own(texts, screen.locale.language) || screen.words.unsafeLink;
  if (isPrivate && !known) refusal = inWords(market.badAddress);
  const isHeldBack = !isMock && isWithheld(name, market, release, setting);
  if (isHeldBack) [status, refusal] = [503, inWords(market.unavailable)];

  const locate = (file: string): string => `${basePath}/_layar/${file}`;
  const listFiles = (piece: string): PieceFiles => {
    const { scripts = [], style } = bundle.pieces[piece] ?? {};
    return { scripts: scripts.map(locate), style: style && locate(style) };
  };
  // From a screen that follows a loan's payments, the next but one is often a bill.
  const bills =
    setting.vocabulary && summary?.endpoints.includes('layar-payments')
      ? Object.values(findBillScreens(release, setting.vocabulary))
      : [];
  const ahead = [...new Set(['extras', ...bills.flatMap(({ pieces }) => pieces)])]
    .filter((piece) => !screen.pieces.includes(piece))
    .map(listFiles);
  const place = (path: string, isOpen: boolean): string | undefined =>
    isOpen && paths.includes(path) ? path : undefined;
  const now = Date.now();
  const page: Page = {
    release: release.id,
    build: bundle.build,
    pieces: screen.pieces.map(listFiles),
    ahead: ahead.flatMap(({ scripts, style }) => (style ? [...scripts, style] : scripts)),
    now,
    today: screen.readsToday && dayAt(now, screen.locale.timeZone ?? 'UTC'),
    basePath,
    paths,
    places: {
      home: place('/loans', !!launch.token),
      account: place('/account', !!launch.token),
      signIn: place('/signIn', true),
    },
    // A sample document must not be in the page's source either.
    screen: isHeldBack ? withoutContent(screen) : screen,
    theme: market.theme.replace('url(', () => `url(${basePath}`),
    params,
    launch: visit?.hasSession ? withoutCredentials(launch) : launch,
    session: visit?.sessionId,
    launchKeys: profile.launchKeys ?? {},
    trustedHosts: (profile.trustedHosts ?? []).map((host) => host.toLowerCase()),
    bridge: withoutDefaults(release.bridge),
    ...identify(launch, market),
    replies: {},
    ...(refusal && { refusal }),
  };
  page.facts = findFacts(page, {
    address,
    origin: visit?.origin ?? 'http://journey.invalid',
    market,
    marketChoices: known ? [] : release.markets,
    isMapped: (endpoint) => isMapped(endpoint, setting),
  });
  if (page.facts?.returnUrl) page.pieces.push(listFiles('trip'));
  return { status, page, launch };
}
