import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright';

/**
 * LAYAR_CHROMIUM, else a browser on PATH, else Playwright's own download.
 * @returns {string | undefined}
 */
export function findChromium() {
  const chosen = process.env.LAYAR_CHROMIUM;
  if (chosen && !existsSync(chosen)) throw new Error(`LAYAR_CHROMIUM is ${chosen}, which does not exist.`);
  const folders = (process.env.PATH ?? '').split(delimiter);
  const onPath = ['chromium', 'chromium-browser', 'google-chrome'].flatMap((name) =>
    folders.map((folder) => join(folder, name)),
  );
  return chosen || [...onPath, chromium.executablePath()].find((path) => existsSync(path));
}
