import type { Page } from '../../schemas/compiled';
import type { Registry } from '../engine/widget';
import { coreWidgets } from '../widgets/core';

/** Grows by the extra widgets when the first screen needs them. */
export const widgets: Registry = { ...coreWidgets };

function loadStyle(href: string): Promise<unknown> | undefined {
  if (document.querySelector(`link[href="${href}"]`)) return undefined;
  const link = Object.assign(document.createElement('link'), { rel: 'stylesheet', href });
  document.head.append(link);
  return new Promise((resolve, reject) => {
    link.addEventListener('load', resolve);
    link.addEventListener('error', () => reject(link.remove()));
  });
}

/** Fills the browser's cache, so that the next screen takes one round trip whatever widgets it has. */
export function fetchExtrasAhead({ screen, extras }: Page): void {
  if (!screen.needsExtras)
    for (const address of [...extras.scripts, extras.style])
      fetch(address)
        .then((response) => response.blob())
        .catch(() => {});
}

export async function loadWidgetsFor(page: Page): Promise<boolean> {
  if (!page.screen.needsExtras) return true;
  try {
    const [{ extraWidgets }] = await Promise.all([import('../widgets/extras'), loadStyle(page.extras.style)]);
    Object.assign(widgets, extraWidgets);
    return true;
  } catch {
    return false;
  }
}
