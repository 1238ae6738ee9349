// Made-up borrowers who repay through this server, on the real engine, so that a staged release has counts to go by.
import { randomUUID } from 'node:crypto';
import type { FastifyInstance } from 'fastify';
import { ownAddress } from '../../../client/engine/addresses';
import type { Page } from '../../../schemas/messages/compiled';
import { asText } from '../../../schemas/values';
import { pageHeader } from '../../../schemas/values/envelope';
import type { Releases } from '../../compiler/release';
import type { CallRequest, LenderClient } from '../../lender/gateway/lenderClient';
import { payBill } from '../behaviours/loan';
import { drawnNodes, obstacleTo } from '../journeys/drawnNodes';
import { createPhone, type Phone } from '../journeys/headlessPhone';
import type { Lender } from '../lender';
import { screenLinks } from './screenLinks';

export interface CrowdOptions {
  size: number;
  /** How many in a hundred go on to pay on the staged release. */
  stagedPercent: number;
}

export const usualPercent = 60;
const longestMs = 60_000;
/** A bill asks for news every 5 s. */
const untilReceiptMs = 6000;

function connectPhone(app: FastifyInstance, release: string): Phone {
  let page: Page;
  async function callLender({ endpoint, payload, key, page: kind }: CallRequest): Promise<{ body: string }> {
    const headers = { 'idempotency-key': key, ...(kind && { [pageHeader]: kind }) };
    const url = ownAddress({ ...page, ownHost: '' }, `/api/${endpoint}`, {});
    return app.inject({ method: 'POST', url, headers, payload: payload as object });
  }
  return createPhone(async (address) => (page = (await app.inject(`/_page/${release}${address}`)).json()), {
    callLender,
  } as LenderClient);
}

/** Ends early once the staged release has been stopped. */
export async function sendCrowd(
  app: FastifyInstance,
  lender: Lender,
  releases: Releases,
  { size, stagedPercent }: CrowdOptions,
  isWanted: () => boolean,
): Promise<{ borrowers: number; paid: number; wasStopped: boolean }> {
  const screens = screenLinks(releases.current(), lender.fixtures);
  const starts = screens.find(({ name }) => name === 'instalments')?.links ?? [];
  const billPath = screens.find(({ name }) => name === 'virtual-account')?.path;
  const [staged, end] = [releases.staged()?.id, Date.now() + longestMs];
  const result = { borrowers: 0, paid: 0, wasStopped: false };

  async function repay(phone: Phone, token: string, address: string): Promise<boolean> {
    phone.open(`${address}&token=${token}&userId=${token}`);
    await phone.settle(0);
    const { session } = phone;
    const percent = session?.page.release === staged ? stagedPercent : usualPercent;
    if (!session || Math.random() * 100 >= percent) return false;
    const nodes = drawnNodes(session);
    const pay = nodes.find(
      (one) => asText(one.props.href).startsWith(`${billPath}?`) && !obstacleTo(one, nodes),
    );
    if (!pay) return false;
    void session.follow(asText(pay.props.href), false);
    await phone.settle(0);
    const borrower = lender.borrowers.get(token);
    const hasPaid = [...borrower.memory.keys()].some((market) => payBill(lender.openWorld(borrower, market)));
    await phone.settle(untilReceiptMs);
    return hasPaid;
  }

  while (result.borrowers < size && !result.wasStopped && Date.now() < end && isWanted()) {
    const start = starts[result.borrowers % starts.length];
    if (!start) break;
    const [phone, token] = [connectPhone(app, releases.current().id), `crowd-${randomUUID()}`];
    try {
      result.paid += Number(await repay(phone, token, start.address));
    } finally {
      phone.close();
      lender.borrowers.reset(token);
    }
    result.borrowers++;
    result.wasStopped = !!staged && !releases.staged();
  }
  return result;
}
