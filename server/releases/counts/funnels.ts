// The funnels, and what the counts say of them in words.
import { readFile } from 'node:fs/promises';
import { inWords } from '../../../client/authoring/names';
import type { Comparison, Funnel, FunnelReport, TrialReport } from '../../../schemas/messages/funnels';
import { mapOf } from '../../../schemas/files/shapes';
import { list, text } from '../../../schemas/values';
import { parseJsonFile } from '../../base/json/parse';
import { collectProblems, ProblemsError } from '../../base/json/problems';
import { validate } from '../../base/json/validate';
import type { Bucket } from '../../base/storage/bucket';
import { ifMissing } from '../../base/storage/durableFiles';
import { inProject } from '../../compiler/project/project';
import type { Staged } from '../history';
import { countIn, isLopsided, total, type Phases, type Tally } from './guards';
import { dayAgo, daysKept, readDay, readPhases } from './tallies';

const shipped: Record<string, string[]> = {
  'Taking a loan': ['screen:loan-confirm', 'sent:loan-detail-push'],
  Repaying: ['screen:instalments', 'begun', 'paid'],
  'Signing in': ['screen:signed-out', 'sent:sms-code-login'],
};
const labels: Record<string, string> = {
  'screen:loan-confirm': 'Offer seen',
  'sent:loan-detail-push': 'Confirmed',
  begun: 'Payment begun',
  paid: 'Paid',
  'screen:signed-out': 'Sign-in shown',
  'sent:sms-code-login': 'Signed in',
};
const funnelsSchema = mapOf({
  ...list({ ...text, pattern: '^((screen|sent):[\\w-]+|begun|paid)$' }),
  minItems: 2,
});

function toFunnel([name, events]: [string, string[]]): Funnel {
  const label = (event: string): string => {
    const [kind, what = '', step] = event.split(':');
    return (
      labels[event] ??
      (step ? `Step ${Number(step) + 1}` : `${inWords(what)} ${kind === 'sent' ? 'sent' : 'seen'}`)
    );
  };
  return { name, steps: events.map((event) => ({ event, label: label(event) })) };
}

/** The shipped ones, and those of the project's funnels.json, which is outside what staff can edit. */
export async function loadFunnels(screens: string): Promise<Funnel[]> {
  const path = inProject(screens, 'funnels.json');
  const { report, problems } = collectProblems();
  const bytes = await readFile(path).catch(ifMissing(undefined));
  const written = bytes && parseJsonFile(path, bytes, report);
  if (written) validate(funnelsSchema, written, report);
  if (problems().length > 0) throw new ProblemsError(problems());
  return Object.entries({ ...shipped, ...(written as typeof shipped | undefined) }).map(toFunnel);
}

/** Each form in which a borrower has reached a later step. */
function formFunnels(tallies: Tally[]): Funnel[] {
  const lastSteps = new Map<string, number>();
  for (const key of tallies.flatMap((tally) => Object.keys(tally))) {
    const [, screen, step] = / step:(.+):(\d+)$/.exec(key) ?? [];
    if (screen) lastSteps.set(screen, Math.max(lastSteps.get(screen) ?? 0, Number(step)));
  }
  return [...lastSteps].map(([screen, last]) =>
    toFunnel([
      inWords(screen),
      [`screen:${screen}`, ...Array.from({ length: last }, (_, index) => `step:${screen}:${index + 1}`)],
    ]),
  );
}

/** The interval is a normal mixture's, tuned to ten points, so that it holds through repeated looks. */
const tuning = 0.1 ** 2;
const halfWidth = (variance: number): number =>
  Math.sqrt(
    ((variance * (variance + tuning)) / tuning) * (Math.log(1 + tuning / variance) - 2 * Math.log(0.05)),
  );
/** At this variance the interval is five points each way. */
const enoughVariance = 0.00025;

export function compare(label: string, staged: Comparison['staged'], live: Comparison['live']): Comparison {
  if (staged[1] === 0 || live[1] === 0)
    return { label, staged, live, sentence: 'Too early to tell: one side has no borrowers yet.' };
  const share = ([reached, of]: [number, number]): number => Math.min(1, reached / of);
  const pooled = Math.min(0.99, (staged[0] + live[0] + 1) / (staged[1] + live[1] + 2));
  const variance = pooled * (1 - pooled) * (1 / staged[1] + 1 / live[1]);
  const middle = share(staged) - share(live);
  const [points = 0, low = 0, high = 0] = [
    middle,
    middle - halfWidth(variance),
    middle + halfWidth(variance),
  ].map((part) => Math.round(100 * Math.max(-1, Math.min(1, part))));
  const more = Number(((staged[1] + live[1]) * (variance / enoughVariance - 1)).toPrecision(2));
  let sentence =
    more >= 1
      ? `Too early to tell: about ${Math.round(more).toLocaleString('en')} more borrowers.`
      : 'No clear difference.';
  if (low > 0 || high < 0)
    sentence = `${low > 0 ? 'More' : 'Fewer'} borrowers get this far on the staged release.`;
  return { label, staged, live, difference: { points, low, high }, sentence };
}

function reportTrial(phases: Phases, funnels: Funnel[], market?: string): TrialReport {
  const pair = (side: 'staged' | 'live', event: string, before: string): [number, number] => [
    total(phases, side, event, market),
    total(phases, side, before, market),
  ];
  const tallies = Object.values(phases).flatMap(({ staged, live }) => [staged, live]);
  const warning = phases[100]
    ? 'Everyone with that app version gets it, so there is nobody to compare with, and it will not stop by itself.'
    : isLopsided(phases)
      ? 'The share of borrowers who get it is far from the one that was chosen, so these figures may mislead.'
      : undefined;
  return {
    borrowers: {
      staged: total(phases, 'staged', 'opened', market),
      live: total(phases, 'live', 'opened', market),
    },
    warning,
    funnels: [...funnels, ...formFunnels(tallies)].map(({ name, steps }) => ({
      name,
      steps: steps.slice(1).map(({ event, label }, index) => {
        const before = steps[index]?.event ?? '';
        return compare(label, pair('staged', event, before), pair('live', event, before));
      }),
    })),
  };
}

export async function reportFunnels(
  bucket: Bucket,
  funnels: Funnel[],
  staged: Staged | undefined,
  market?: string,
): Promise<FunnelReport> {
  const days: { day: string; tallies: Tally[] }[] = [];
  for (let ago = daysKept - 1; ago >= 0; ago--)
    days.push({ day: dayAgo(ago), tallies: Object.values(await readDay(bucket, dayAgo(ago))) });
  return {
    funnels: [...funnels, ...formFunnels(days.flatMap(({ tallies }) => tallies))].map(({ name, steps }) => ({
      name,
      labels: steps.map(({ label }) => label),
      days: days.map(({ day, tallies }) => ({
        day,
        counts: steps.map(({ event }) =>
          tallies.reduce((sum, tally) => sum + countIn(tally, event, market), 0),
        ),
      })),
    })),
    trial: staged && reportTrial(await readPhases(bucket, staged.salt), funnels, market),
  };
}
