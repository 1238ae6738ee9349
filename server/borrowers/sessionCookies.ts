// A session is a launch, encrypted in a cookie of its own. Reading one needs only the key.
import { createHmac, hkdfSync, randomBytes, subtle } from 'node:crypto';
import { parseCookie, stringifySetCookie } from 'cookie';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { EncryptJWT, jwtDecrypt } from 'jose';
import { LRUCache } from 'lru-cache';
import type { Launch } from '../../schemas/values/launch';
import { hasCode, LayarError } from '../base/errors';
import { isLoopback } from '../base/isLoopback';
import type { LockableBucket } from '../base/storage/bucket';

const sessionSeconds = 24 * 60 * 60;
/** Browsers shorten this to about 400 days. */
const endOfTime = new Date('9999-12-31T23:59:59Z');
/** A browser drops a larger cookie, and proxies refuse a Cookie header of 8 kB. */
const maxCookieBytes = 4000;
const maxBytesInAll = 6000;

/** What every server of one store seals sessions with. */
export async function loadSessionSecret(
  store: LockableBucket,
  notify: (message: string) => void,
  given = process.env.LAYAR_SESSION_SECRET,
): Promise<string> {
  if (given && given.length < 32)
    throw new LayarError('bad-option', 'LAYAR_SESSION_SECRET needs at least 32 characters.');
  const found = given || (await store.read('session-key'));
  if (found) return String(found);
  const made = randomBytes(32).toString('base64url');
  try {
    return await store.locked(async (bucket) => {
      const earlier = await bucket.read('session-key');
      if (!earlier) await bucket.write('session-key', Buffer.from(made));
      return String(earlier ?? made);
    });
  } catch (error) {
    if (!hasCode(error, 'unwritable')) throw error;
    notify('The store is read-only, so sessions end when this server stops. Set LAYAR_SESSION_SECRET.');
    return made;
  }
}

/** The cookies of one request, and the changes to them. */
export interface CookieJar {
  /** The session that this browser opened a page with last. */
  latest: string | undefined;
  /** The language that was chosen in this browser. */
  language: string | undefined;
  /** Undefined if it is missing, altered or expired. */
  read(id: string): Promise<Launch | undefined>;
  /** Gives the session's id, which is the same for the same token. Undefined if the launch is too large. */
  open(launch: Launch): Promise<string | undefined>;
  makeLatest(id: string): void;
  /** `keepsLatest` is for a session that another has just replaced. */
  end(id: string, options: { keepsLatest: boolean }): void;
  choose(language: string): void;
}

export function sessionCookies(
  secret: string,
  isMock: boolean,
): (request: FastifyRequest, reply: FastifyReply) => CookieJar {
  const deriveKey = (use: string): Uint8Array<ArrayBuffer> =>
    new Uint8Array(hkdfSync('sha256', secret, '', use, 32));
  // Given bytes, jose would import the key again for each cookie.
  const sealKey = subtle.importKey('raw', deriveKey('seal'), 'AES-GCM', false, ['encrypt', 'decrypt']);
  const idKey = deriveKey('id');
  const idFor = ({ token = '' }: Launch): string =>
    createHmac('sha256', idKey).update(token).digest('hex').slice(0, 16);

  const unsealed = new LRUCache<string, { id: string; launch: Launch; exp: number }>({ max: 2000 });
  async function unseal(sealed: string, id: string): Promise<Launch | undefined> {
    let session = unsealed.get(sealed);
    if (!session) {
      const opened = await jwtDecrypt(sealed, await sealKey, { keyManagementAlgorithms: ['dir'] }).catch(
        () => {},
      );
      if (!opened) return undefined;
      const { exp = 0, ...launch } = opened.payload as Launch & { exp?: number };
      unsealed.set(sealed, (session = { id: idFor(launch), launch, exp }));
    }
    return session.id === id && session.exp * 1000 > Date.now() ? session.launch : undefined;
  }

  return (request, reply) => {
    // A live server is public only behind TLS, whether or not its proxy is believed when it says so.
    const secure = request.protocol === 'https' || (!isMock && !isLoopback(request.hostname));
    // With `__Host-`, no other host of the lender's domain can plant one.
    const prefix = secure ? '__Host-layar_' : 'layar_';
    const cookies = parseCookie(request.headers.cookie ?? '');
    function set(name: string, value: string, life: number | Date): void {
      // The page reads `tab`, which is no credential, to see that cookies work and that its session still stands.
      const settings = { path: '/', sameSite: 'lax', secure, httpOnly: name !== 'tab' } as const;
      reply.header(
        'set-cookie',
        stringifySetCookie(prefix + name, value, {
          ...settings,
          ...(life instanceof Date ? { expires: life } : { maxAge: life }),
        }),
      );
    }
    /** Browsers list their cookies from the oldest on. */
    function makeRoom(id: string, bytes: number): void {
      for (const [name, value = ''] of Object.entries(cookies).toReversed()) {
        const other = name.startsWith(prefix) && name.slice(prefix.length);
        if (!other || other === id || !/^[\da-f]{16}$/.test(other)) continue;
        // Each counts as at least 500 bytes, so that short tokens do not crowd out the site's other cookies.
        bytes += Math.max(value.length, 500);
        if (bytes > maxBytesInAll) set(other, '', 0);
      }
    }

    const latest = cookies[`${prefix}tab`];
    return {
      latest,
      language: cookies[`${prefix}lang`],
      async read(id) {
        const sealed = cookies[prefix + id];
        return sealed ? unseal(sealed, id) : undefined;
      },
      async open(launch) {
        const sealed = await new EncryptJWT(launch)
          .setProtectedHeader({ alg: 'dir', enc: 'A256GCM' })
          .setExpirationTime(`${sessionSeconds}s`)
          .encrypt(await sealKey);
        if (sealed.length > maxCookieBytes) return undefined;
        const id = idFor(launch);
        makeRoom(id, sealed.length);
        set(id, sealed, sessionSeconds);
        set('tab', id, sessionSeconds);
        return id;
      },
      makeLatest(id) {
        if (id !== latest) set('tab', id, sessionSeconds);
      },
      end(id, { keepsLatest }) {
        if (cookies[prefix + id] !== undefined) set(id, '', 0);
        if (id === latest && !keepsLatest) set('tab', '', 0);
      },
      choose: (language) => set('lang', language, endOfTime),
    };
  };
}
