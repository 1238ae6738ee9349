import Fastify, { type FastifyInstance } from 'fastify';
import { previewPath } from '../../schemas/editor';
import { defaultLimits } from '../gateway/limits';
import { createLedger } from '../ledger/ledger';
import { memoryStorage } from '../ledger/memoryStorage';
import { mockFiles } from '../mock/console/mockFiles';
import type { Lender } from '../mock/lender';
import type { Profile } from '../profile/profile';
import type { Release } from '../releases/release';
import { site } from '../site';

export interface PreviewMock {
  lender: Lender;
  profile: Profile;
}

/** A second site, which knows only the mock lender. It never listens: the editor hands it requests. */
export async function createPreview(current: () => Release, mock: PreviewMock): Promise<FastifyInstance> {
  const app = Fastify();
  app.addHook('onSend', (_request, reply, _payload, done) => {
    // A draft's images are nobody else's yet.
    reply.header('cache-control', String(reply.getHeader('cache-control')).replace('public', 'private'));
    done();
  });
  await app.register(mockFiles, { prefix: previewPath, lender: mock.lender });
  await app.register(site, {
    basePath: previewPath,
    releases: {
      current,
      find: async (matches) => [current()].find(matches),
      onChange: () => () => {},
    },
    profile: () => mock.profile,
    isMock: true,
    limits: defaultLimits,
    ledger: createLedger(memoryStorage(defaultLimits), defaultLimits),
  });
  await app.ready();
  return app;
}
