// Leaving for another company's page, coming back from it, and ending a tab's earlier session.
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { vetAddress } from '../../client/engine/addresses';
import { withQuery } from '../../client/format/query';
import { addressKeys } from '../../schemas/values/launch';
import type { SessionOptions } from '../borrowers/sessions';
import { readQuery } from '../lender/profile/binding';
import { readOwnAddress } from './pageFacts';

const redirect = (reply: FastifyReply, address: string): FastifyReply =>
  reply.header('cache-control', 'no-store').redirect(address, 303);
const refuse = (reply: FastifyReply): FastifyReply => reply.code(400).send('This link cannot be opened.');

export function serveSessionRoutes(app: FastifyInstance, options: SessionOptions): void {
  const { basePath, releases } = options;

  // The page has no token to give a trusted host, so it is added here.
  app.get('/_out', (request, reply) => {
    const { launchKeys = {}, trustedHosts: listed = [] } = options.profile();
    const trustedHosts = listed.map((host) => host.toLowerCase());
    const link = readQuery(request).get('to') ?? '';
    const url = URL.canParse(link) && new URL(link);
    if (!url || url.protocol !== 'https:' || !trustedHosts.includes(url.host)) return refuse(reply);
    const site = { basePath, ownHost: request.host, launch: request.launch, launchKeys, trustedHosts };
    return redirect(reply, vetAddress(site, url.href, {}) ?? '');
  });

  // A POST from another site brings no cookie, but the GET that it is sent on to does. Its body is never read.
  async function comeBack(request: FastifyRequest, reply: FastifyReply): Promise<FastifyReply> {
    const encoded = /\/_return\/([\w-]*)/.exec(request.url)?.[1] ?? '';
    const paths = releases.served().flatMap(({ routes }) => routes.map(({ path }) => path));
    const address = readOwnAddress(String(Buffer.from(encoded, 'base64url')), '', paths);
    return address
      ? redirect(reply, basePath + withQuery(address, { [addressKeys.returned]: 1 }))
      : refuse(reply);
  }
  app.route({ method: ['GET', 'POST'], url: '/_return/*', onRequest: comeBack, handler() {} });

  app.post('/_leave', (request, reply) => {
    if (request.hasSession) request.cookieJar?.end(request.sessionId ?? '', { keepsLatest: true });
    return reply.code(204).send();
  });
}
