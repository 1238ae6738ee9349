import { LRUCache } from 'lru-cache';
import { groupName, type Bucket, type RecordBucket } from './bucket';
import { createQueues, lockSlots } from './queues';

const bytesPerGroup = 16 * 1024 * 1024;

/** For where no real payment is sent: the mock lender's own state ends with the process too. */
export function memoryRecords(): RecordBucket {
  const groups = new Map<string, LRUCache<string, Buffer>>();
  const inTurn = createQueues();
  function table(key: string): LRUCache<string, Buffer> {
    const found =
      groups.get(groupName(key)) ??
      new LRUCache<string, Buffer>({ maxSize: bytesPerGroup, sizeCalculation: ({ length }) => 256 + length });
    groups.set(groupName(key), found);
    return found;
  }
  const bucket: Bucket = {
    locate: (key) => key,
    read: async (key) => table(key).get(key),
    write: async (key, bytes) => void table(key).set(key, Buffer.from(bytes)),
    remove: async (key) => void table(key).delete(key),
    list: async (group) => [...table(group).keys()].map((key) => key.slice(group.length + 1)),
  };
  return {
    ...bucket,
    locked: (work, locks = ['all']) => inTurn(lockSlots(locks), Infinity, () => work(bucket)),
    close: async () => {},
  };
}
