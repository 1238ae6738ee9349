import type { BridgeMessage } from '../../../schemas/language/bridge';
import type { Page } from '../../../schemas/messages/compiled';
import { asObject, asText } from '../../../schemas/values';
import { ownAddress, vetAddress } from '../../engine/addresses';
import type { Device, Host } from '../../engine/host';
import { createApi } from './api';
import { hasBridge, patienceMs, sendToBridge } from './bridge';
import { copyText } from './clipboard';
import { serverNow } from './clock';
import { openDrafts } from './drafts';
import {
  catchBack,
  currentStep,
  entryState,
  flushEntry,
  leaveDialogs,
  leaveSteps,
  pushStep,
} from './history';
import { sendReport } from './reports';
import { openEntryStorage, openStorage } from './storage';
import { showOffer, showToast } from './toast';

/** Opens an address inside the app; false if it is not one of the app's routes. */
export type NavigateInApp = (href: string, replace: boolean) => boolean;

/** If the app intercepts a link, this page stays and no event says so. */
const leavingMs = 15_000;

const acks = new Set<string>();
const refreshEvent = 'layar-refresh';

/** Calls back whenever the borrower returns from another page or app, and on `refresh`. Returns its own remover. */
export function onReturn(listener: () => void): () => void {
  const onPageShow = (event: PageTransitionEvent): unknown => event.persisted && listener();
  const onVisibility = (): unknown => document.hidden || listener();
  addEventListener('pageshow', onPageShow);
  addEventListener(refreshEvent, listener);
  document.addEventListener('visibilitychange', onVisibility);
  return () => {
    removeEventListener('pageshow', onPageShow);
    removeEventListener(refreshEvent, listener);
    document.removeEventListener('visibilitychange', onVisibility);
  };
}

/** These browsers block downloads, so a page may want to say "open this in your browser". */
function isMessagingApp(userAgent: string): boolean {
  return /MicroMessenger|WhatsApp|\bLine\/|FB_IAB|FBAN/i.test(userAgent);
}

const locate: Device['locate'] = () =>
  new Promise((resolve) => {
    if (!navigator.geolocation) return resolve(null);
    navigator.geolocation.getCurrentPosition(
      ({ coords }) => resolve({ latitude: String(coords.latitude), longitude: String(coords.longitude) }),
      () => resolve(null),
      { timeout: 15_000 },
    );
  });

/** The router keeps an entry's own state under `usr`. */
export const previousScreen = (): string => asText(asObject(entryState().usr).from);

/** The web view, as the engine sees it. */
export function createHost(page: Page, navigateInApp: NavigateInApp, libraries: Host['libraries']): Host {
  const site = { ...page, ownHost: location.host };
  const storage = openStorage(page.owner);
  const entry = openEntryStorage(page.owner);

  const go: Device['go'] = async (href, replace) => {
    flushEntry();
    if (entryState().dialog) await leaveDialogs();
    if (replace && currentStep()) await leaveSteps();
    return new Promise((resolve) => {
      if (navigateInApp(href, replace)) return;
      location[replace ? 'replace' : 'assign'](href);
      const stop = onReturn(resolve);
      setTimeout(() => resolve(stop()), href.startsWith('mailto:') ? 0 : leavingMs);
    });
  };

  const { home, account = home, signIn } = page.places ?? {};
  const open = (path = '/', params = {}, replace = false): void =>
    void go(ownAddress(site, path, params), replace);
  const openSignIn = (): unknown =>
    signIn && open(signIn, { next: location.pathname + location.search }, true);

  const bridge: Device['bridge'] = (message, payload) => {
    const fallbacks: Partial<Record<BridgeMessage, () => unknown>> = {
      closeWebview: () =>
        (!home || location.pathname === page.basePath + home) && history.length > 1
          ? history.back()
          : open(home),
      goHome: () => open(home),
      goToMine: () => open(account),
      callTelephone: () => location.assign(`tel:${asText(payload.phone).replace(/[^+\d]/g, '')}`),
    };
    sendToBridge(page.bridge, message, payload, fallbacks[message]);

    // These wait for a bridge that comes late, where one is to be expected.
    const inBrowser: typeof fallbacks = {
      backToLogin: openSignIn,
      goToPage: () =>
        payload.page === 'login'
          ? openSignIn()
          : home && open(/setting|personal/.test(asText(payload.page)) ? account : home),
      openPage() {
        const link = vetAddress(site, asText(payload.url), {});
        if (link) location.assign(link);
      },
    };
    if (!hasBridge(page.bridge))
      setTimeout(() => hasBridge(page.bridge) || inBrowser[message]?.(), page.inApp ? patienceMs : 0);
  };

  return {
    ownHost: location.host,
    call: createApi(site),
    libraries,
    device: {
      ...storage,
      acks,
      drafts: openDrafts(page.user),
      refresh: () => dispatchEvent(new Event(refreshEvent)),
      catchBack,
      previousScreen,
      currentStep,
      pushStep,
      stepBack: (count) => history.go(-count),
      isVisible: () => !document.hidden,
      now: serverNow,
      pause: (ms) => new Promise((resolve) => setTimeout(resolve, ms)),
      report: (code) => sendReport(page, code),
      go,
      bridge,
      locate,
      inMessagingApp: isMessagingApp(navigator.userAgent),
      inBrowser: () => !page.inApp && !hasBridge(page.bridge),
      toast: showToast,
      offer: showOffer,
      restart: () => location.reload(),
      copy: copyText,
      async back() {
        flushEntry();
        if (entryState().dialog) await leaveDialogs();
        // The router numbers the entries that it made.
        if (entryState().idx || currentStep()) history.back();
        else bridge('closeWebview', {});
      },
      entry,
    },
  };
}
