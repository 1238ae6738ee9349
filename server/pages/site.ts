import type { FastifyInstance } from 'fastify';
import { isSuccess } from '../../schemas/values/envelope';
import { withAccounts } from '../borrowers/accounts';
import { withoutSampleLoans } from '../borrowers/samples';
import { readLaunches } from '../borrowers/sessions';
import { callWithSession } from '../borrowers/signIn';
import { pickMarket } from '../compiler/release';
import { isUsedByScreens } from '../lender/gateway/checkImported';
import { gateway, type GatewayOptions } from '../lender/gateway/gateway';
import { createLenderClient, type LenderOptions } from '../lender/gateway/lenderClient';
import { withAcceptances } from './acceptance';
import { createLateReads } from './lateReads';
import { pages, type PagesOptions } from './pages';

export type SiteOptions = Omit<PagesOptions, 'lender' | 'lateReads'> & Omit<LenderOptions, 'chooseMarket'>;

/** Pages and their API under one base path. It has no state outside itself, so a server can hold several. */
export async function site(app: FastifyInstance, options: SiteOptions): Promise<void> {
  const { basePath, releases } = options;
  // The public server reads them earlier, for its rate limits.
  if (!app.hasRequestDecorator('launch')) readLaunches(app, options);
  const client = createLenderClient({
    ...options,
    isUsed: (name) => isUsedByScreens(name, [releases.current(), releases.staged()]),
    chooseMarket: (launch) => pickMarket(releases.current(), launch.type, options.profile().defaultMarket).id,
  });
  const lender = withAccounts(
    withoutSampleLoans(withAcceptances(client, options), options),
    options.vocabulary,
  );
  const send: GatewayOptions['call'] = options.sessionSecret
    ? callWithSession(app, lender, options)
    : (request) => lender.callLender(request);
  const lateReads = createLateReads();
  const call: typeof send = async (asked, request, reply) => {
    const outcome = await (lateReads.take(asked) ?? send(asked, request, reply));
    if (asked.key && isSuccess(outcome.code)) options.observer?.onSuccess?.(request, asked.endpoint);
    return outcome;
  };
  app.addHook('onClose', () => lender.close());
  await app.register(gateway, { ...options, lender, call, prefix: `${basePath}/api` });
  await app.register(pages, { ...options, lender, lateReads, prefix: basePath });
}
