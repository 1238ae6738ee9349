import type { FastifyRequest } from 'fastify';
import type { Access, Role } from '../../schemas/messages/editor';
import { LayarError } from '../base/errors';
import { isLoopback } from '../base/isLoopback';
import { listAccounts, readRole } from '../releases/accounts';
import { isPackaged, packagedRefusal } from '../base/storage/folderBucket';
import { localUser } from '../releases/sourceFolder';
import type { Store } from '../releases/store';
import { findSession } from './sessions';

export const sessionCookie = 'layar_editor';

export interface AccessOptions {
  store: Store;
  isLive: boolean;
  /** The address that the server listens on. */
  host: string;
  /** Nobody publishes or approves their own change. */
  needsSecondPerson: boolean;
  oidc?: { oidcIssuer?: string | undefined };
}

const roles: Role[] = ['viewer', 'author', 'publisher'];

/** A route needs the role in its `config`. Without one, anyone may read and an author may change. */
export function requireRole({ role, method, routeOptions }: FastifyRequest): void {
  const needed = routeOptions.config.role ?? (method === 'GET' ? 'viewer' : 'author');
  if (roles.indexOf(role) >= roles.indexOf(needed)) return;
  throw new LayarError(
    'forbidden',
    role === 'viewer'
      ? 'Your account can only look.'
      : 'Only a publisher can change what borrowers see. Ask for a review.',
  );
}

/** Not through a proxy or a tunnel, and not under a stranger's name that resolves here. */
function isFromThisMachine({ headers, socket }: FastifyRequest): boolean {
  return (
    isLoopback(socket.remoteAddress ?? '') &&
    isLoopback((headers.host ?? '').replace(/:\d+$/, '')) &&
    !Object.keys(headers).some((name) => /^(x-forwarded-|forwarded$|x-real-ip$|via$)/.test(name))
  );
}

export function isFromAnotherOrigin({ headers, host }: FastifyRequest): boolean {
  const site = headers['sec-fetch-site'];
  if (site) return site !== 'same-origin' && site !== 'none';
  return headers.origin !== undefined && URL.parse(headers.origin)?.host !== host;
}

export async function readAccess(request: FastifyRequest, options: AccessOptions): Promise<Access> {
  const { store, isLive, host, needsSecondPerson } = options;
  if (store.source && isPackaged(store.source.path)) return { state: 'off', reason: packagedRefusal };
  const name = await findSession(store, request.cookies[sessionCookie]);
  if (name) return { state: 'signed-in', name, isLive, role: await readRole(store, name), needsSecondPerson };
  // A company sign-in makes the first account.
  if (options.oidc?.oidcIssuer || (await listAccounts(store)).length > 0) return { state: 'signed-out' };
  if (!isLive && isLoopback(host) && isFromThisMachine(request))
    return { state: 'open', name: localUser(), isLive, role: 'publisher', needsSecondPerson };
  return {
    state: 'off',
    reason: 'The editor is off until someone has an account. `layar user add <name>` makes one.',
  };
}
