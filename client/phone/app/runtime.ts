// The engine and the web view, as one script without React. A page with early controls has it inline, and the others
// as a file. Either way the bundle finds it at `window.layar`.
import type { Page } from '../../../schemas/messages/compiled';
import type { ReportCode } from '../../../schemas/messages/reports';
import type { FunctionLibrary } from '../../engine/functions';
import { openPlaceholder, openSession, type Session } from '../../engine/session';
import { fetchJson } from '../host/api';
import { setServerTime } from '../host/clock';
import { createHost, onReturn, previousScreen, type NavigateInApp } from '../host/createHost';
import { runEarlyControls } from '../host/earlyControls';
import { currentStep, watchHistory } from '../host/history';
import { sendReport } from '../host/reports';

const first = JSON.parse(document.getElementById('page')?.textContent ?? '') as Page;
const libraries: FunctionLibrary[] = [];

const runtime = {
  first,
  /** The page that is showing. */
  page: first,
  /** Grows as pieces arrive. */
  libraries,
  /** Until the router is there, every address is a new document. */
  navigateInApp: (() => false) as NavigateInApp,
  early: undefined as { session: Session; stop: () => void } | undefined,
  /** Set by the piece for trips to other sites. */
  afterLoad: undefined as Session['host']['afterLoad'],
  open: (page: Page): Session => openSession(page, hostFor(page)),
  openPlaceholder: (last: Page, retry: (() => void) | undefined): Session =>
    openPlaceholder(last, hostFor(last), retry),
  report: (code: ReportCode): void => sendReport(runtime.page, code),
  currentStep,
  fetchJson,
  onReturn,
  previousScreen,
  setServerTime,
  watchHistory,
};
export type Runtime = typeof runtime;

function hostFor(page: Page): Session['host'] {
  const host = createHost(page, (href, replace) => runtime.navigateInApp(href, replace), libraries);
  return { ...host, afterLoad: (state) => runtime.afterLoad?.(state) };
}

// This script may have come long after the document.
const [arrival] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
setServerTime(first.now, Date.now() - performance.now() + (arrival?.responseStart ?? 0));
for (const event of ['error', 'unhandledrejection'])
  addEventListener(event, () => runtime.report('script-error'));
Object.assign(window, { layar: runtime });

// A hash route hides the document while it opens the page that was meant.
if (first.screen.drawnFrom && !document.documentElement.hidden) {
  const session = runtime.open(first);
  if (session.status() === 'ready') runtime.early = { session, stop: runEarlyControls(session) };
}
