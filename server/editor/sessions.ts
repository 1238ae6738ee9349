// Sign-ins are kept in the store, so that they outlive a restart and hold on every server.
import { randomBytes } from 'node:crypto';
import { sha256 } from '../base/snapshot';
import { readJson, writeJson, type Bucket } from '../base/storage/bucket';
import { auditIn } from '../releases/audit';
import type { Store } from '../releases/store';

export const sessionSeconds = 12 * 60 * 60;

interface Session {
  name: string;
  /** Removing the account, or adding it again with another password, ends the session. */
  account: string;
  expires: number;
}

export const secretKey = (group: string, secret: string): string => `${group}/${sha256(Buffer.from(secret))}`;
export const accountDigest = async (bucket: Bucket, name: string): Promise<string> =>
  sha256((await bucket.read(`accounts/${name}`)) ?? Buffer.of());

export async function removeExpired(bucket: Bucket, group: string): Promise<void> {
  for (const key of (await bucket.list(group)).map((digest) => `${group}/${digest}`))
    if (((await readJson<{ expires: number }>(bucket, key))?.expires ?? 0) < Date.now())
      await bucket.remove(key);
}

/** Gives the secret for the cookie. The store has only its digest. */
export function startSession(store: Store, name: string, way: string): Promise<string> {
  return store.locked(async (bucket) => {
    await removeExpired(bucket, 'sessions');
    await auditIn(bucket, name, 'sign-in', { with: way });
    const secret = randomBytes(32).toString('base64url');
    const account = await accountDigest(bucket, name);
    await writeJson(bucket, secretKey('sessions', secret), {
      name,
      account,
      expires: Date.now() + sessionSeconds * 1000,
    });
    return secret;
  });
}

export async function findSession(store: Store, secret: string | undefined): Promise<string | undefined> {
  const session = secret ? await readJson<Session>(store, secretKey('sessions', secret)) : undefined;
  if (!session || session.expires < Date.now()) return undefined;
  return session.account === (await accountDigest(store, session.name)) ? session.name : undefined;
}

export const endSession = (store: Store, secret: string, name: string): Promise<void> =>
  store.locked(async (bucket) => {
    await bucket.remove(secretKey('sessions', secret));
    await auditIn(bucket, name, 'sign-out');
  });
