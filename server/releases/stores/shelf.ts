/** Where a store keeps its bytes. Each write is atomic and durable by the time it, or its lock, resolves. */
export interface Shelf {
  read(key: string): Promise<Buffer | undefined>;
  write(key: string, bytes: Uint8Array): Promise<void>;
  remove(key: string): Promise<void>;
  /** The names under `<group>/`. */
  list(group: string): Promise<string[]>;
}

export interface LockableShelf extends Shelf {
  /** Runs `work` while no other process can. */
  locked<Result>(work: (shelf: Shelf) => Promise<Result>): Promise<Result>;
}

export async function readJson<Value>(shelf: Shelf, key: string): Promise<Value | undefined> {
  const bytes = await shelf.read(key);
  return bytes && (JSON.parse(bytes.toString()) as Value);
}

export function writeJson(shelf: Shelf, key: string, value: unknown): Promise<void> {
  return shelf.write(key, Buffer.from(JSON.stringify(value)));
}

export const storeFormat = 1;

export async function checkFormat(shelf: Shelf): Promise<void> {
  const format = (await readJson<number>(shelf, 'format')) ?? storeFormat;
  if (format > storeFormat)
    throw new Error(
      `The store is in format ${format}, and this Layar reads only up to ${storeFormat}. Upgrade Layar.`,
    );
}
