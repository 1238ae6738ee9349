import { useAtomValue } from 'jotai';
import { useState, type ReactNode } from 'react';
import { describeAudience } from '../../../../schemas/messages/audienceWords';
import {
  previewPath,
  reviewTokenPrefix,
  type Choices,
  type Review,
} from '../../../../schemas/messages/editor';
import { inWords, languageName } from '../../../authoring/names';
import { formatQuery } from '../../../format/query';
import { randomId } from '../../../format/text';
import { ask } from '../api';
import { Button } from '../parts/Button';
import { Dialog } from '../parts/Dialog';
import { Input, Select } from '../parts/Labelled';
import { useAnswer } from '../parts/useAnswer';
import { marketsAtom } from '../state/view';
import { PhoneLinkButton } from './PhoneLink';
import { approve, sendBack, zonesAtom } from './releases';
import { isBlocked, ReviewDetails } from './ReviewDetails';

/** The other person's draft, starting at a screen that it changes. */
function TheirPreview({
  author,
  review: { screens, changedScreens, changes },
}: {
  author: string;
  review: Review;
}): ReactNode {
  const markets = useAtomValue(marketsAtom);
  const changed = screens.filter(({ name }) => changedScreens.includes(name));
  const [screen, setScreen] = useState(
    (changed[0] ?? screens.find(({ name }) => name.startsWith('loan')))?.name ?? '',
  );
  const [market, setMarket] = useState(
    (
      markets.find(({ name, language }) =>
        changes.some(({ only, what }) =>
          only ? only === name : what.endsWith(` in ${languageName(language)}`),
        ),
      ) ?? markets[0]
    )?.id ?? '',
  );
  const [token] = useState(() => `${reviewTokenPrefix}${author}:${randomId()}`);
  const address = screens
    .find(({ name }) => name === screen)
    ?.links.find((link) => link.market === market)?.address;
  return (
    <section className="stack" aria-label={`${author}’s draft`}>
      <div className="form">
        <Select
          label="Preview of"
          value={screen}
          options={[...new Set([...changed, ...screens])].map(({ name }) => [
            name,
            inWords(name) + (changedScreens.includes(name) ? ' (changed)' : ''),
          ])}
          onChange={setScreen}
        />
        <Select
          label="In"
          value={market}
          options={markets.map(({ id, name }) => [id, name])}
          onChange={setMarket}
        />
      </div>
      {address && <PhoneLinkButton address={address} author={author} />}
      {address && (
        <iframe
          className="their-preview"
          title={`${author}’s draft`}
          src={`${previewPath}${address}&${formatQuery({ token })}`}
        />
      )}
    </section>
  );
}

export function ApprovalDialog({
  author,
  canDecide,
  onClose,
}: {
  author: string;
  canDecide: boolean;
  onClose: () => void;
}): ReactNode {
  const [choices, setChoices] = useState<Choices>({});
  const [answer, setAnswer] = useState('');
  const [state, setState] = useState<{ isBusy?: true; failure?: string }>({});
  const {
    answer: review,
    error,
    isFresh,
  } = useAnswer(JSON.stringify(choices), () => ask<Review>('review', { author, choices }));
  const failure = error?.message ?? state.failure;
  const zones = useAtomValue(zonesAtom);
  // A choice asks the server again. The decision is still about what was read first.
  const [read, setRead] = useState<Review>();
  if (review && !read) setRead(review);
  const seen = { author, version: read?.version ?? '' };

  function finish(work: Promise<void>): void {
    setState({ isBusy: true });
    work.then(onClose, ({ message }: Error) => setState({ failure: message }));
  }

  const footer = (
    <div className="stack grow">
      <Input
        label={`Note to ${author}`}
        hint="Needed only to send it back."
        maxLength={500}
        value={answer}
        onChange={({ target }) => setAnswer(target.value)}
      />
      <div className="line end">
        <Button
          label="Send back"
          disabled={!review || !answer.trim() || state.isBusy}
          onClick={() => finish(sendBack({ ...seen, note: answer }))}
        />
        <Button
          look="primary"
          label="Approve and publish"
          disabled={!review || !isFresh || state.isBusy || isBlocked(review, choices)}
          onClick={() => finish(approve({ ...seen, choices }))}
        />
      </div>
    </div>
  );
  return (
    <Dialog title={`${author} asks for a review`} onClose={onClose} footer={canDecide && footer}>
      {read?.request && (
        <p>
          <strong>“{read.request.note}”</strong> It would go to{' '}
          {describeAudience(read.request.audience, zones)}.
        </p>
      )}
      {failure && (
        <p role="alert" className="notice danger">
          {failure}
        </p>
      )}
      {!review && !error && (
        <p className="hint">Checking the changes, and walking the borrowers’ journeys…</p>
      )}
      {review && <ReviewDetails review={review} choices={choices} onChoose={setChoices} />}
      {review && <TheirPreview author={author} review={review} />}
    </Dialog>
  );
}
