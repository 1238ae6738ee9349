import type { FastifyInstance } from 'fastify';
import { gateway, type GatewayOptions } from './gateway/gateway';
import { pages, type PagesOptions } from './pages/pages';
import { pickMarket } from './releases/release';

export type SiteOptions = PagesOptions & Pick<GatewayOptions, 'limits' | 'observe' | 'sharedKeys'>;

/** Pages and their API under one base path. It has no state outside itself, so a server can hold several. */
export async function site(app: FastifyInstance, options: SiteOptions): Promise<void> {
  const { basePath, releases } = options;
  await app.register(gateway, {
    ...options,
    prefix: `${basePath}/api`,
    marketOf: (launch) => pickMarket(releases.current(), launch.type).id,
  });
  await app.register(pages, { ...options, prefix: basePath });
}
