import cookie from '@fastify/cookie';
import type { FastifyError, FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import {
  editorHeader,
  linkTokenPrefix,
  previewPath,
  reviewTokenPrefix,
  type Role,
} from '../../schemas/messages/editor';
import { LayarError, type ErrorCode } from '../base/errors';
import { readQuery } from '../lender/profile/binding';
import { readDraft } from '../releases/drafts';
import type { FollowedReleases } from '../releases/releases';
import { readAccess, isFromAnotherOrigin, requireRole, type AccessOptions } from './access';
import { companySignIn, type OidcOptions } from './companySignIn';
import { draftRoutes } from './draftRoutes';
import { imageRoutes } from './imageRoutes';
import { servePage } from './page';
import { expiredLink, hasLink, linkedAuthor, makeLinkRoute, openLinkRoute } from './phoneLinks';
import { releaseRoutes } from './releaseRoutes';
import { rolloutRoutes } from './rolloutRoutes';
import { sheetRoutes } from './sheetRoutes';
import { signIn } from './signIn';
import { createWorkspaces, type WorkspaceOptions } from './workspaces';

declare module 'fastify' {
  interface FastifyRequest {
    /** On the editor's own routes: who is editing. */
    author: string;
    role: Role;
  }
  interface FastifyContextConfig {
    /** The least role that may use an editor's route. */
    role?: Role;
  }
}

export interface EditorOptions extends AccessOptions, WorkspaceOptions {
  releases: FollowedReleases;
  oidc?: OidcOptions;
  /** The project's screens folder. */
  screens?: string;
}

const statusByCode: Partial<Record<ErrorCode, number>> = { forbidden: 403, 'stale-draft': 409 };

function sendError(error: FastifyError, request: FastifyRequest, reply: FastifyReply): FastifyReply {
  // Before a sign-in, Layar's own errors are the store's, and name its address or its folder.
  if (error instanceof LayarError && !request.author) {
    request.log.error(error.message);
    return reply
      .code(503)
      .send({ error: "The database failed, or the store can't be used. Try again, or ask an operator." });
  }
  // A system's error may name what staff should not see, so only Layar's and Fastify's are told.
  const status = error instanceof LayarError ? (statusByCode[error.code] ?? 422) : error.statusCode;
  if (status) return reply.code(status).send({ error: error.message });
  request.log.error({ err: error }, 'The editor failed.');
  return reply
    .code(500)
    .send({ error: `The server failed (${error.code ?? error.name}). Your draft is as it was.` });
}

/** Everything under /_editor. */
export async function editor(app: FastifyInstance, options: EditorOptions): Promise<void> {
  const workspaces = createWorkspaces(options);
  app.addHook('preClose', () => workspaces.close());
  app.setErrorHandler(sendError);
  app.decorateRequest('author', '');
  app.decorateRequest('role', 'author');
  await app.register(cookie);
  await servePage(app);

  async function requireOwnPage(request: FastifyRequest, reply: FastifyReply): Promise<unknown> {
    reply.header('cache-control', 'no-store');
    const isUnmarked = request.method !== 'GET' && !request.headers[editorHeader];
    const isPreview = request.url.startsWith(`${previewPath}/`);
    if (!isFromAnotherOrigin(request) && (isPreview || !isUnmarked)) return undefined;
    return reply.code(403).send({ error: "Only the editor's own page may ask this." });
  }

  async function requireAuthor(request: FastifyRequest, reply: FastifyReply): Promise<unknown> {
    const access = await readAccess(request, options);
    if ('name' in access) {
      Object.assign(request, { author: access.name, role: access.role });
      return requireRole(request);
    }
    return access.state === 'off'
      ? reply.code(403).send({ error: access.reason })
      : reply.code(401).send({ error: 'Sign in to the editor first.' });
  }

  /** A reviewer can also preview a draft that waits for review. */
  async function previewedAuthor(request: FastifyRequest, token: string): Promise<string> {
    const other = token.startsWith(reviewTokenPrefix) && request.role !== 'author' && token.split(':')[1];
    return other && (await readDraft(options.store, other)).review?.state === 'asked'
      ? other
      : request.author;
  }

  // In a hook, so that the body is still unread when the preview's own server takes the request.
  async function handToPreview(request: FastifyRequest, reply: FastifyReply): Promise<unknown> {
    const token = readQuery(request).get('token') ?? '';
    const isLinked =
      token.startsWith(linkTokenPrefix) ||
      (hasLink(request) && !('name' in (await readAccess(request, options))));
    // A link is opened from a chat or a mail, which is another site.
    if (!(isLinked && request.method === 'GET')) await requireOwnPage(request, reply);
    if (!isLinked && !reply.sent) await requireAuthor(request, reply);
    if (reply.sent) return reply;
    const author = await (isLinked ? linkedAuthor(options.store, request) : previewedAuthor(request, token));
    if (!author) return reply.code(410).header('cache-control', 'no-store').send(expiredLink);
    return (await workspaces.of(author)).preview.routing(request.raw, reply.hijack().raw);
  }

  app.all('/preview/*', { config: { role: 'viewer' }, onRequest: handToPreview }, () => {});
  await app.register(companySignIn, { store: options.store, oidc: options.oidc ?? {} });
  await app.register(openLinkRoute, { store: options.store });
  await app.register(async (guarded) => {
    guarded.addHook('onRequest', requireOwnPage);
    await guarded.register(signIn, { ...options, prefix: '/api' });
    await guarded.register(async (signedIn) => {
      signedIn.addHook('onRequest', requireAuthor);
      for (const routes of [
        draftRoutes,
        imageRoutes,
        makeLinkRoute,
        releaseRoutes,
        rolloutRoutes,
        sheetRoutes,
      ])
        await signedIn.register(routes, { ...options, prefix: '/api', workspaces });
    });
  });
}
