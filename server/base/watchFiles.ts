import { once } from 'node:events';
import { stat } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import { watch, type FSWatcher } from 'chokidar';
import pLimit from 'p-limit';
import { isIgnored } from './readFolder';

/** Long enough for an editor's save by rename, and for the watcher's own 50 ms throttle, to be over. */
const settleMs = 80;
const lookMs = 1000;

/** Changes when the path comes to name another file or folder. Kubernetes swaps the link `..data` inside it. */
async function identifyFile(path: string): Promise<string> {
  const infos = await Promise.all(
    [path, join(path, '..data')].map((one) => stat(one).catch(() => undefined)),
  );
  return infos.map((info) => info && `${info.dev}:${info.ino}:${info.birthtimeMs}`).join();
}

/**
 * Runs `reload` after each change, one run at a time, and resolves to a function that stops watching.
 * The path need not exist yet, and may be replaced whole, which no watcher of the old one would see.
 */
export async function watchFiles(
  path: string,
  reload: () => Promise<void>,
  onError: (error: Error) => void,
): Promise<() => Promise<void>> {
  const root = resolve(path);
  const enqueue = pLimit(1);
  let timer: NodeJS.Timeout | undefined;

  function reloadSoon(): void {
    clearTimeout(timer);
    timer = setTimeout(() => enqueue(reload).catch(onError), settleMs);
  }

  async function startWatcher(): Promise<FSWatcher> {
    const started = watch(root, {
      ignoreInitial: true,
      followSymlinks: true,
      ignored: (file) => file !== root && isIgnored(basename(file)),
    });
    started.on('all', reloadSoon).on('error', (error) => onError(error as Error));
    await once(started, 'ready');
    return started;
  }

  let identity = await identifyFile(root);
  let watcher = await startWatcher();
  async function followReplacement(): Promise<void> {
    const now = await identifyFile(root);
    if (now === identity) return;
    identity = now;
    await watcher.close();
    watcher = await startWatcher();
    reloadSoon();
  }
  const looking = setInterval(() => enqueue(followReplacement).catch(onError), lookMs).unref();

  return () => {
    clearInterval(looking);
    return enqueue(async () => {
      await watcher.close();
      clearTimeout(timer);
    });
  };
}
