import type { CompiledScreen, Expression } from '../../../schemas/messages/compiled';
import { scoreFields } from '../../../schemas/files/lendingRules';
import { memoize } from '../../../schemas/values/memoize';
import { isObject, own } from '../../../schemas/values';
import { namesRead } from '../emit/reads';
import { locate } from '../../base/json/places';
import type { Audit } from './audit';
import { getArgument, getMemberCodes, flattenNodes, traceSteps, type TracedStep } from './traceSteps';

/** The state or field that an expression hands on unchanged, or only as text. */
function findSource(code: Expression | undefined, screen: CompiledScreen): string | undefined {
  if (!Array.isArray(code)) return undefined;
  if (code[0] === 'get')
    return code[1] === 'computed'
      ? findSource(screen.computed[code[2]], screen)
      : code[1] === 'state'
        ? code[2]
        : undefined;
  if (code[0] === 'text' && code.length === 2) return findSource(code[1], screen);
  return code[0] === '?' && code[2] === null ? findSource(code[3], screen) : undefined;
}

const listAssignments = (steps: TracedStep[]): [TracedStep, string, Expression][] =>
  steps
    .filter(({ step }) => step.do === 'set')
    .flatMap((traced) =>
      Object.entries(getMemberCodes(getArgument(traced, 'values'))).map(
        ([name, value]): [TracedStep, string, Expression] => [traced, name, value],
      ),
    );

/** The star fields, and every state and computed value that follows from one. */
function namesFollowing(stars: string[], screen: CompiledScreen, steps: TracedStep[]): Set<string> {
  const sources: [string, unknown][] = [
    ...Object.entries(screen.computed).map(([name, code]): [string, unknown] => [`computed.${name}`, code]),
    ...listAssignments(steps).map(([{ conditions }, name, value]): [string, unknown] => [
      `state.${name}`,
      [['list', value, ...conditions]],
    ]),
  ];
  const reads = sources.map(([name, code]) => [name, namesRead(code)] as const);
  const following = new Set(stars.map((name) => `state.${name}`));
  for (const known of following)
    for (const [name, names] of reads) if (names.includes(known)) following.add(name);
  return following;
}

const mayRate = memoize((screen: CompiledScreen) =>
  traceSteps(screen).some((step) => {
    const endpoint = getArgument(step, 'endpoint');
    return (
      getArgument(step, 'message') === 'goToRate' ||
      (typeof endpoint === 'string' && own(scoreFields, endpoint))
    );
  }),
);

export function checkRatings(audit: Audit): void {
  for (const screen of [...audit.screens.values()].filter(mayRate)) {
    const steps = traceSteps(screen);
    const stars = flattenNodes(screen.sections).flatMap(({ widget, field }) =>
      widget === 'stars' && field ? [field] : [],
    );
    const following = namesFollowing(stars, screen, steps);
    // A field that starts with a score, or that an action gives one, no longer holds only the borrower's answer.
    const isEmpty = (value: Expression | undefined): boolean => value === null || value === 0;
    const honest = stars.filter(
      (field) =>
        isEmpty(screen.state[field]) &&
        listAssignments(steps).every(([, name, value]) => name !== field || isEmpty(value)),
    );

    for (const traced of steps) {
      const written = audit.origins.get(traced.step) ?? {};
      const endpoint = getArgument(traced, 'endpoint');
      const score = typeof endpoint === 'string' ? own(scoreFields, endpoint) : undefined;
      const payload = getMemberCodes(getArgument(traced, 'payload'));
      const kind = score?.when && payload[score.when[0]];
      const sendsScore = score && (!score.when || kind === score.when[1] || Array.isArray(kind));
      if (sendsScore && !honest.includes(findSource(payload[score.field], screen) ?? '')) {
        const place = locate(isObject(written.with) ? written.with : written, score.field);
        audit.find(
          'rating-altered',
          place,
          'This score is not simply the one picked. Send the field of the stars widget as it is, and give that field no score of your own.',
        );
      }
      if (
        getArgument(traced, 'message') === 'goToRate' &&
        namesRead([['list', ...traced.conditions]]).some((name) => following.has(name))
      ) {
        audit.find(
          'review-gated',
          locate(written),
          "The store's prompt depends on the score. Remove this goToRate, or send it whatever the score.",
        );
      }
    }
  }
}
