import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { editorPath, type Access } from '../../schemas/messages/editor';
import { object, text } from '../../schemas/values';
import { secondsToWait } from '../borrowers/limitRequestRate';
import { isPasswordRight } from '../releases/accounts';
import type { Store } from '../releases/store';
import { readAccess, sessionCookie, type AccessOptions } from './access';
import { endSession, sessionSeconds, startSession } from './sessions';

type SignIn = FastifyRequest<{ Body: { name: string; password: string } }>;

const body = object({ name: text, password: text }, ['name', 'password']);
const nameIn = (request: FastifyRequest): string => (request as SignIn).body.name.trim().toLowerCase();

/** Starts a session. */
export async function setSessionCookie(
  reply: FastifyReply,
  store: Store,
  name: string,
  way: 'password' | 'company',
): Promise<void> {
  const cookie = {
    path: editorPath,
    httpOnly: true,
    maxAge: sessionSeconds,
    sameSite: 'strict',
    secure: 'auto',
  } as const;
  reply.setCookie(sessionCookie, await startSession(store, name, way), cookie);
}

/** The routes that need no sign-in. */
export async function signIn(app: FastifyInstance, options: AccessOptions): Promise<void> {
  const { store } = options;
  const timeWindow = 5 * 60_000;
  // Limited by address and by name, since an office shares one address and a guesser may have many.
  const limiters = [
    app.createRateLimit({ max: 30, timeWindow }),
    app.createRateLimit({ max: 10, timeWindow, keyGenerator: nameIn }),
  ];

  app.get('/access', async (request): Promise<Access & { hasCompanySignIn?: true }> => {
    const access = await readAccess(request, options);
    return options.oidc?.oidcIssuer ? { ...access, hasCompanySignIn: true } : access;
  });

  app.post('/sign-in', { schema: { body }, bodyLimit: 2048 }, async (request: SignIn, reply) => {
    const seconds = await secondsToWait(request, limiters);
    if (seconds !== undefined)
      return reply
        .code(429)
        .header('retry-after', seconds)
        .send({ error: 'Too many tries. Wait five minutes.' });
    if (!(await isPasswordRight(store, nameIn(request), request.body.password)))
      return reply.code(403).send({ error: 'The name or the password is wrong.' });
    await setSessionCookie(reply, store, nameIn(request), 'password');
    return {};
  });

  app.post('/sign-out', async (request, reply) => {
    const secret = request.cookies[sessionCookie];
    const access = await readAccess(request, options);
    if (secret && access.state === 'signed-in') await endSession(store, secret, access.name);
    return reply.clearCookie(sessionCookie, { path: editorPath }).send({});
  });
}
