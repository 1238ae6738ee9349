import { hydrateRoot } from 'react-dom/client';
import { BrowserRouter } from 'react-router-dom';
import type { Page } from '../../schemas/compiled';
import { setServerTime } from '../host/clock';
import { App } from './App';
import { loadPiecesFor, widgets } from './pieces';

/** Nothing depends on a service worker; this is where one would be registered. */
async function registerServiceWorker(): Promise<void> {}

async function hydrate(root: HTMLElement, page: Page): Promise<void> {
  // The scripts may have come long after the document.
  const [arrival] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  setServerTime(page.now, Date.now() - performance.now() + (arrival?.responseStart ?? 0));
  if (!(await loadPiecesFor(page))) {
    // The document's inline script hears this, and loads the page again when it can. Its links work meanwhile.
    document.querySelector('script[src]')?.dispatchEvent(new Event('error'));
    return;
  }
  hydrateRoot(
    root,
    <BrowserRouter basename={page.basePath} useTransitions={false}>
      <App first={page} widgets={widgets} />
    </BrowserRouter>,
  );
}

const root = document.getElementById('app');
const state = document.getElementById('page')?.textContent;
// A hash route hides the document while it opens the page that was meant.
if (root && state && !document.documentElement.hidden) void hydrate(root, JSON.parse(state) as Page);
registerServiceWorker().catch(() => {});
