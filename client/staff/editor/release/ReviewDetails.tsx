// What a review says of a draft: for its author before a publish, and for the person who approves it.
import { getDefaultStore } from 'jotai';
import type { ReactNode } from 'react';
import type { Choices, JourneyResult, Review } from '../../../../schemas/messages/editor';
import { describeFailure } from '../../../../schemas/messages/journeyWords';
import { Button } from '../parts/Button';
import { goToOffset, Problems } from '../parts/Problems';
import { savedAtom } from '../state/draft';
import { look } from '../state/view';
import { ChangeList } from './ChangeList';
import { Clashes } from './Clashes';

export const isBlocked = ({ problems, clashes, journeys }: Review, choices: Choices): boolean =>
  problems.some(({ severity }) => severity === 'error') ||
  clashes.some(({ id }) => !choices[id]) ||
  journeys.some(({ isNew }) => isNew);

/** Opens the node at which a journey stopped, or else its screen. */
function showFailure({ failure, market }: JourneyResult): void {
  const [, file = '', offset] = /([^\n]+):(\d+)\n$/.exec(failure?.origin ?? '') ?? [];
  look({
    panel: 'Layout',
    screen: failure?.screen ?? '',
    market,
    language: '',
    fragment: '',
    selection: undefined,
  });
  if (getDefaultStore().get(savedAtom)[file]) goToOffset(file, Number(offset), market);
}

function Journeys({
  journeys,
  onShow,
}: {
  journeys: JourneyResult[];
  onShow: (() => void) | undefined;
}): ReactNode {
  const broken = journeys.filter(({ isNew }) => isNew);
  const failing = journeys.filter(({ failure, isNew }) => failure && !isNew);
  const toCauseKey = ({ market, failure }: JourneyResult): string => `${market} ${failure?.reason}`;
  const sharing = (result: JourneyResult): JourneyResult[] =>
    broken.filter((other) => toCauseKey(other) === toCauseKey(result));
  // One line for each cause, with the goal that is said most simply.
  const unique = broken.filter(
    (result) => sharing(result).toSorted((a, b) => a.goal.length - b.goal.length)[0] === result,
  );
  function show(result: JourneyResult): void {
    onShow?.();
    showFailure(result);
  }
  if (journeys.length === 0) return null;
  return (
    <>
      {broken.length > 0 && (
        <section className="notice danger" role="alert">
          <h3>This would stop borrowers</h3>
          <ul className="problems">
            {unique.map((result) => (
              <li key={result.name + result.market} className="line">
                <p className="grow">
                  {describeFailure(result)}
                  {sharing(result).length > 1 && ` This stops ${sharing(result).length} journeys.`}
                </p>
                {onShow && <Button look="quiet" label="Show" onClick={() => show(result)} />}
              </li>
            ))}
          </ul>
        </section>
      )}
      <details className={failing.length > 0 ? 'notice warning' : undefined}>
        <summary>
          Borrowers’ journeys that pass: {journeys.length - broken.length - failing.length} of{' '}
          {journeys.length}
          {failing.length > 0 && ` (${failing.length} fail on the live release too)`}
        </summary>
        {journeys.map((result) => (
          <p key={result.name + result.market} className="hint">
            {result.failure
              ? describeFailure(result)
              : `In ${result.marketName} a borrower can ${result.goal}.`}
          </p>
        ))}
      </details>
    </>
  );
}

interface Props {
  review: Review;
  choices: Choices;
  onChoose: (choices: Choices) => void;
  /** Only for one's own draft, whose places can be opened. */
  onShow?: () => void;
}

export function ReviewDetails({ review, choices, onChoose, onShow }: Props): ReactNode {
  const [errors = [], findings = []] = ['error', 'finding'].map((kind) =>
    review.problems.filter(({ severity }) => severity === kind),
  );
  const listed = { onShow, canShow: !!onShow };
  return (
    <>
      <Clashes conflict={review} choices={choices} onChoose={onChoose} />
      <ChangeList changes={review.changes} isOwnDraft={!!onShow} />
      {errors.length > 0 && (
        <section className="notice danger" role="alert">
          <h3>Mend this before you publish</h3>
          <Problems problems={errors} {...listed} />
        </section>
      )}
      <Journeys journeys={review.journeys} onShow={onShow} />
      {findings.length > 0 && (
        <section className="notice warning">
          <h3>These changes may break a lending rule</h3>
          <Problems problems={findings} {...listed} />
        </section>
      )}
      {review.earlierFindings.length > 0 && (
        <details>
          <summary>Lending-rule findings from before these changes: {review.earlierFindings.length}</summary>
          <Problems problems={review.earlierFindings} {...listed} />
        </details>
      )}
    </>
  );
}
