// Decides from counts alone whether a staged release does harm. It does no I/O.
//
// If the two releases are alike, each borrower who begins a payment is on the staged side with the chance that was
// chosen, whatever the hour or the lender does. A mixture of likelihood ratios against that is a martingale, so it
// passes 1/alpha with a chance of at most alpha, however often it is looked at. See Lindon and Malek, "Anytime-Valid
// Inference for Multinomial Count Data", NeurIPS 2022.
import type { Evidence } from '../../../schemas/messages/funnels';

/** `<market> <event>` → a count. */
export type Tally = Record<string, number>;
export type Side = 'staged' | 'live';
/** By the percentage that was staged at the time. */
export type Phases = Record<string, Record<Side, Tally>>;

/** How many times as often the staged side might do a thing. */
const lower = [0, 0.25, 0.5, 0.75, 0.9];
const higher = [1.25, 2, 4, 16];
/** For each of the four guards, so 4% for all together. */
const alpha = 0.01;
/** Fewer than this stop nothing, so that no one phone or address can. */
const fewest = 5;

const guards = [
  { guard: 'begun', event: 'begun', ratios: lower, did: 'began a payment' },
  { guard: 'paid', event: 'paid', ratios: lower, did: 'paid' },
  { guard: 'signed-in', event: 'sent:sms-code-login', ratios: lower, did: 'signed in' },
  { guard: 'errors', event: 'erred', ratios: higher, did: 'reported an error' },
] as const;

export function countIn(tally: Tally, event: string, market?: string): number {
  if (market) return tally[`${market} ${event}`] ?? 0;
  const ending = ` ${event}`;
  return Object.keys(tally).reduce((sum, key) => (key.endsWith(ending) ? sum + (tally[key] ?? 0) : sum), 0);
}

export const total = (phases: Phases, side: Side, event: string, market?: string): number =>
  Object.values(phases).reduce((sum, phase) => sum + countIn(phase[side], event, market), 0);

/** The mean likelihood ratio of "the staged side does this `ratio` times as often" to "as often". */
function weigh(phases: Phases, event: string, ratios: readonly number[]): number {
  const counts = Object.entries(phases)
    .filter(([percent]) => Number(percent) < 100)
    .map(
      ([percent, { staged, live }]) =>
        [Number(percent) / 100, countIn(staged, event), countIn(live, event)] as const,
    );
  const logRatio = (ratio: number): number =>
    counts.reduce(
      (sum, [share, staged, live]) =>
        sum + (staged && staged * Math.log(ratio)) - (staged + live) * Math.log(1 - share + share * ratio),
      0,
    );
  return ratios.reduce((sum, ratio) => sum + Math.exp(logRatio(ratio)), 0) / ratios.length;
}

export function findHarm(phases: Phases): Evidence | undefined {
  const [stagedAll, liveAll] = [total(phases, 'staged', 'opened'), total(phases, 'live', 'opened')];
  for (const { guard, event, ratios, did } of stagedAll < fewest ? [] : guards) {
    const [staged, live] = [total(phases, 'staged', event), total(phases, 'live', event)];
    // It must also be worse for each borrower that it has met, or a lopsided split alone could stop it.
    const isWorse =
      ratios === lower
        ? staged * liveAll < live * stagedAll
        : staged >= fewest && staged * liveAll > live * stagedAll;
    if (!isWorse || weigh(phases, event, ratios) < 1 / alpha) continue;
    const sentence = `On it ${staged} of ${stagedAll} borrowers ${did}, and on the live release ${live} of ${liveAll}.`;
    return { guard, staged: [staged, stagedAll], live: [live, liveAll], sentence };
  }
  return undefined;
}

/** Whether the staged side's share of borrowers is far from the chosen one. */
export const isLopsided = (phases: Phases): boolean =>
  weigh(phases, 'opened', [0, 0.5, 0.75, 1.33, 2, 4]) > 1000;

/** A gradual release stays at each share for this long, and until this many more borrowers have met it. */
export const gradual = { percents: [5, 25, 50, 100], hours: 4, borrowers: 500 };

/** The share that a gradual release goes on to, if it is time. Where there are repayments, only repaying borrowers are counted. */
export function nextPercent(phases: Phases, percent: number, hoursSoFar: number): number | undefined {
  const { staged = {}, live = {} } = phases[percent] ?? {};
  const met = countIn(staged, countIn(live, 'screen:instalments') > 0 ? 'screen:instalments' : 'opened');
  const isTime = hoursSoFar >= gradual.hours && met >= gradual.borrowers && !isLopsided(phases);
  return isTime ? gradual.percents.find((next) => next > percent) : undefined;
}
