import type { FastifyRequest } from 'fastify';
import { ownAddress } from '../../client/engine/addresses';
import type { Host } from '../../client/engine/host';
import { runReads } from '../../client/engine/reads';
import { createScreenState } from '../../client/engine/state';
import type { Page } from '../../schemas/compiled';
import type { Envelope } from '../../schemas/envelope';

/** After this the page goes out as a skeleton, and the phone asks for what is missing. */
const readDeadlineMs = 1500;

/** The server as a host: its calls take the same way through the gateway as the phone's. */
export function serverHost(request: FastifyRequest, page: Page): Host {
  const site = { ...page, ownHost: request.host };
  return {
    ownHost: request.host,
    async call(endpoint, payload) {
      const response = await request.server.inject({
        method: 'POST',
        url: ownAddress(site, `/api/${endpoint}`, {}),
        remoteAddress: request.ip,
        payload: Object.fromEntries(Object.entries(payload).filter(([, value]) => value !== null)),
      });
      return response.json<Envelope>();
    },
  };
}

/** The page with the answers to as many of its reads as come in time. */
export async function readData(page: Page, host: Host): Promise<Page> {
  if (page.refusal) return page;
  const replies: Page['replies'] = {};
  let timer: NodeJS.Timeout | undefined;
  const deadline = new Promise((resolve) => (timer = setTimeout(resolve, readDeadlineMs)));
  // A read that can't even be made, as while the server stops, is left to the phone too.
  await Promise.race([runReads(createScreenState(page, host), replies).catch(() => {}), deadline]);
  clearTimeout(timer);
  return { ...page, replies: { ...replies } };
}
