import fs from 'node:fs';
import { mkdir, opendir, readdir, rm, stat } from 'node:fs/promises';
import { join, resolve, sep } from 'node:path';
import { promisify } from 'node:util';
import {
  groupName,
  recordPatienceMs,
  storePatienceMs,
  type Bucket,
  type LockableBucket,
  type RecordBucket,
  type Retention,
  type Retentions,
} from './bucket';
import { explainWriteError, ifMissing, writeAtomically, writeDurably } from './durableFiles';
import { withFolderLock } from './folderLock';
import { createQueues, lockSlots } from './queues';

export const hiddenFolder = '.layar';

/** The next install would wipe whatever was written there. */
export const isPackaged = (screens: string): boolean => resolve(screens).split(sep).includes('node_modules');
export const packagedRefusal =
  'The packaged screens are read-only. `layar init <folder>` makes a copy of your own.';

const sweepMs = 10 * 60_000;
/** Pages look for files that are rarely there, and this fails more cheaply than the one in fs/promises. */
const readFile = promisify(fs.readFile);

/** A file for each key. It never makes `root`: if that has gone, as with its volume, a change is refused. */
export function folderBucket(
  root: string,
  patienceMs = storePatienceMs,
  groups: Retentions = {},
): LockableBucket {
  const inTurn = createQueues();
  const bucket: Bucket = {
    locate: (key) => join(root, key),
    read: (key) => readFile(join(root, key)).catch(ifMissing(undefined)),
    async write(key, bytes) {
      await stat(root);
      const write = groups[groupName(key)]?.isHasty ? writeAtomically : writeDurably;
      await write(join(root, key), bytes, join(root, 'scratch'));
    },
    remove: (key) => rm(join(root, key), { force: true }),
    list: (group) => readdir(join(root, group)).catch(ifMissing([])),
  };
  return {
    ...bucket,
    locked(work, locks) {
      const deadline = Date.now() + patienceMs;
      const slots = locks ? lockSlots(locks).map((slot) => join('locks', slot)) : ['lock'];
      const withAll = slots.reduceRight(
        (inner, slot) => () => withFolderLock(join(root, slot), inner, deadline),
        () => work(bucket),
      );
      return inTurn(slots, deadline, () => stat(root).then(withAll));
    },
  };
}

/** Keeps a group's newest files, as far as they are within its retention. */
async function sweep(folder: string, { ms, count, bytes }: Retention, signal: AbortSignal): Promise<void> {
  const kept: { path: string; size: number; mtimeMs: number }[] = [];
  await mkdir(folder).catch(() => {});
  for await (const { name } of await opendir(folder)) {
    signal.throwIfAborted();
    const path = join(folder, name);
    const info = await stat(path).catch(ifMissing(undefined));
    if (info && Date.now() - info.mtimeMs > ms) await rm(path, { force: true });
    else if (info && count) kept.push({ path, size: info.size, mtimeMs: info.mtimeMs });
  }
  let total = 0;
  for (const [index, { path, size }] of kept.toSorted((a, b) => b.mtimeMs - a.mtimeMs).entries()) {
    signal.throwIfAborted();
    total += size;
    if (index >= (count ?? Infinity) || total > (bytes ?? Infinity)) await rm(path, { force: true });
  }
}

/** Any number of servers may share the folder. Each sweeps it in the background. */
export function folderRecords(root: string, retentions: Retentions): RecordBucket {
  const groups: Retentions = { ...retentions, scratch: { ms: sweepMs } };
  const files = folderBucket(root, recordPatienceMs, groups);
  const sinceSweep = new Map<string, { time: number; count: number; bytes: number }>();
  const closing = new AbortController();

  function counting<Inner extends Bucket>(inner: Inner): Inner {
    const write: Bucket['write'] = (key, bytes) => {
      const tally = sinceSweep.get(groupName(key));
      if (tally) Object.assign(tally, { count: tally.count + 1, bytes: tally.bytes + bytes.length });
      return inner.write(key, bytes).catch(explainWriteError(root));
    };
    return { ...inner, write };
  }

  async function sweepWhatIsDue(): Promise<void> {
    for (const [group, keep] of Object.entries(groups)) {
      const { time = 0, count = 0, bytes = 0 } = sinceSweep.get(group) ?? {};
      const isFilling = count > (keep.count ?? Infinity) / 10 || bytes > (keep.bytes ?? Infinity) / 10;
      if (!isFilling && Date.now() - time < Math.max(sweepMs, keep.ms / 100)) continue;
      sinceSweep.set(group, { time: Date.now(), count: 0, bytes: 0 });
      await sweep(join(root, group), keep, closing.signal);
    }
  }
  let sweeping: Promise<unknown> | undefined;
  const timer = setInterval(() => {
    // A folder that can't be written is reported by the next write.
    sweeping ??= sweepWhatIsDue()
      .catch(() => {})
      .finally(() => (sweeping = undefined));
  }, 1000).unref();

  return {
    ...counting(files),
    locked: (work, locks) =>
      files.locked((inner) => work(counting(inner)), locks).catch(explainWriteError(root)),
    async close() {
      clearInterval(timer);
      closing.abort();
      await sweeping;
    },
  };
}
