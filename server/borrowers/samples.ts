// While a market's company or documents are samples, real borrowers confirm no loan and see no such document.
import { confirmsLoan } from '../../schemas/endpoints/record';
import { own } from '../../schemas/values';
import { isLoopback } from '../base/isLoopback';
import { pickMarket, type Market, type Release, type Releases } from '../compiler/release';
import type { LenderClient } from '../lender/gateway/lenderClient';
import { notSent } from '../lender/gateway/outcome';
import type { Profile } from '../lender/profile/profile';

export interface Audience {
  profile: Profile;
  isDemo?: boolean | undefined;
  /** The request comes from another machine. */
  isRemote?: boolean | undefined;
}

/** Why the market is held back. A lender on loopback may be a tunnel to a real one, so it frees only this machine. */
export function findSamples(market: Market, { profile, isDemo, isRemote }: Audience): string[] {
  if (isDemo || !market.samples?.length) return [];
  const { hostname } = new URL(own(profile.markets, market.id)?.baseUrl ?? profile.baseUrl);
  return isLoopback(hostname) && !isRemote ? [] : market.samples;
}

/** By market, for the start and /healthz. */
export function listSamples({ markets }: Release, audience: Audience): [market: string, reasons: string[]][] {
  return markets.flatMap((market) => {
    const reasons = findSamples(market, audience);
    return reasons.length > 0 ? [[market.id, reasons]] : [];
  });
}

export function isWithheld(screen: string, market: Market, release: Release, audience: Audience): boolean {
  const isAffected =
    market.sampleScreens?.includes(screen) || release.summaries.get(screen)?.endpoints.includes(confirmsLoan);
  return !!isAffected && findSamples(market, audience).length > 0;
}

export function withoutSampleLoans(
  lender: LenderClient,
  options: { releases: Releases; profile(): Profile; isDemo?: boolean | undefined },
): LenderClient {
  return {
    ...lender,
    async callLender(request) {
      if (request.endpoint !== confirmsLoan) return lender.callLender(request);
      const [release, profile] = [options.releases.releaseFor(request.launch), options.profile()];
      const market = pickMarket(release, request.launch.type, profile.defaultMarket);
      return findSamples(market, { profile, isDemo: options.isDemo, isRemote: request.isRemote }).length > 0
        ? notSent(
            'layar.busy',
            `The market "${market.id}" confirms no loan while it has samples. See /healthz.`,
          )
        : lender.callLender(request);
    },
  };
}
