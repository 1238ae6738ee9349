import { once } from 'node:events';
import { basename, resolve } from 'node:path';
import { watch } from 'chokidar';
import { isIgnored } from './compiler/read/readFolder';

/** Long enough for an editor's save by rename, and for the watcher's own 50 ms throttle, to be over. */
const settleMs = 80;

/** Runs `reload` after each change, one run at a time. Resolves to a function that stops watching. */
export async function watchFiles(
  path: string,
  reload: () => Promise<void>,
  onError: (error: Error) => void,
): Promise<() => Promise<void>> {
  const root = resolve(path);
  const watcher = watch(root, {
    ignoreInitial: true,
    followSymlinks: true,
    ignored: (file) => file !== root && isIgnored(basename(file)),
  });
  let timer: NodeJS.Timeout | undefined;
  let running = Promise.resolve();
  watcher.on('all', () => {
    clearTimeout(timer);
    timer = setTimeout(() => (running = running.then(reload).catch(onError)), settleMs);
  });
  watcher.on('error', (error) => onError(error as Error));
  await once(watcher, 'ready');
  return async () => {
    clearTimeout(timer);
    await watcher.close();
    await running;
  };
}
