import { useAtomValue } from 'jotai';
import { useRef, useState, type FormEvent, type ReactNode } from 'react';
import { describeAudience } from '../../../../schemas/messages/audienceWords';
import type { Audience, Choices, Review } from '../../../../schemas/messages/editor';
import { ask } from '../api';
import { Button } from '../parts/Button';
import { Dialog } from '../parts/Dialog';
import { Input } from '../parts/Labelled';
import { useAnswer } from '../parts/useAnswer';
import { statusAtom } from '../state/draft';
import { viewAtom } from '../state/view';
import { AudienceFields, type AudienceCheck } from './AudienceFields';
import { PhoneLinkButton } from './PhoneLink';
import { askForReview, discardDraft, lookAround, publishDraft, zonesAtom } from './releases';
import { isBlocked, ReviewDetails } from './ReviewDetails';

export function PublishDialog({
  canPublish,
  onClose,
}: {
  canPublish: boolean;
  onClose: () => void;
}): ReactNode {
  const { version, hasChanges } = useAtomValue(statusAtom);
  const [choices, setChoices] = useState<Choices>({});
  const [note, setNote] = useState('');
  const [chosen, setChosen] = useState<Audience>();
  const audienceCheck = useRef<AudienceCheck>(null);
  const [zones, view] = [useAtomValue(zonesAtom), useAtomValue(viewAtom)];
  const [isBusy, setBusy] = useState(false);
  const [failures, setFailures] = useState<string[]>([]);
  // After a refusal it looks again: a colleague may have published since.
  const {
    answer: review,
    error,
    isFresh,
  } = useAnswer(JSON.stringify([choices, failures, version]), () =>
    lookAround().then(() => ask<Review>('review', { choices })),
  );
  // A draft that was sent back, edited or stopped keeps its audience.
  const audience = chosen ?? review?.request?.audience ?? {};
  const address = review?.screens
    .find(({ name }) => name === view.screen)
    ?.links.find(({ market }) => market === view.market)?.address;
  const cannotGo = !review || !hasChanges || !isFresh || isBusy || isBlocked(review, choices);
  const failure = error?.message ?? failures.at(-1);

  function finish(work: Promise<void>): void {
    setBusy(true);
    work.then(onClose, ({ message }: Error) => {
      setBusy(false);
      setFailures([...failures, message.split('\n')[0] ?? '']);
    });
  }
  function submit(event: FormEvent): void {
    event.preventDefault();
    if (!cannotGo && audienceCheck.current?.validate())
      finish((canPublish ? publishDraft : askForReview)({ note, choices, audience }));
  }

  const footer = (
    <form className="stack grow" onSubmit={submit}>
      <Input
        label="Note"
        hint="Say what changed and why. Your colleagues read it in History."
        data-first
        required
        pattern=".*\S.*"
        maxLength={500}
        value={note}
        onChange={({ target }) => setNote(target.value)}
      />
      {review && (
        <p aria-live="polite">
          It will go to <strong>{describeAudience(audience, zones)}</strong>
          {!audience.at && canPublish && ', at once'}.
        </p>
      )}
      <div className="line wrap">
        <Button
          look="quiet"
          label="Discard my draft"
          disabled={isBusy}
          onClick={() =>
            confirm('Discard every change that you have not published?') && finish(discardDraft())
          }
        />
        <span className="grow" />
        <Button label="Keep editing" onClick={onClose} />
        <Button
          look="primary"
          type="submit"
          label={canPublish ? 'Publish now' : 'Send for review'}
          disabled={cannotGo}
        />
      </div>
    </form>
  );
  return (
    <Dialog
      title={canPublish ? 'Publish your changes' : 'Ask for a review'}
      onClose={onClose}
      footer={footer}
    >
      {failure && (
        <p role="alert" className="notice danger">
          {failure}
        </p>
      )}
      {!review && !error && (
        <p className="hint">Checking your changes, and walking the borrowers’ journeys…</p>
      )}
      {!hasChanges && !isBusy && <p>Your draft has no changes left to publish.</p>}
      {review && <ReviewDetails review={review} choices={choices} onChoose={setChoices} onShow={onClose} />}
      {review && <AudienceFields ref={audienceCheck} audience={audience} onChange={setChosen} />}
      {address && <PhoneLinkButton address={address} />}
    </Dialog>
  );
}
