import { getDefaultStore, useAtomValue } from 'jotai';
import type { ReactNode } from 'react';
import type { ShownProblem } from '../../../../schemas/messages/editor';
import { toOffset } from '../../../authoring/jsonEdits';
import { nameOfItem } from '../../../authoring/labels';
import { describeFile } from '../../../authoring/names';
import { inStaffWords, locate, type Place } from '../model/problems';
import { savedAtom, statusAtom } from '../state/draft';
import { lookAtAny } from '../state/view';
import { Button } from './Button';

const store = getDefaultStore();

/** Opens a place, and puts the cursor in the innermost field on the way to it. */
function goTo({ view, keys }: Place): void {
  lookAtAny(store.get(statusAtom).usage[`fragment:${view.fragment}`], view);
  requestAnimationFrame(() => {
    const main = document.querySelector('main');
    const field = keys.reduce(
      (outer, key) => outer?.querySelector(`[data-key="${CSS.escape(String(key))}"]`) ?? outer,
      main,
    );
    if (field !== main) field?.querySelector<HTMLElement>('input, textarea, select:not(.quiet)')?.focus();
  });
}

export const goToOffset = (file: string, offset: number, inMarket?: string): void =>
  goTo(locate(store.get(savedAtom), file, offset, inMarket));

interface Props {
  problems: ShownProblem[];
  onShow?: (() => void) | undefined;
  /** False for another person's draft, whose places this tab does not have. */
  canShow?: boolean;
}

export function Problems({ problems, onShow, canShow = true }: Props): ReactNode {
  const sources = useAtomValue(savedAtom);
  const findPlace = ({ file, line, column, code }: ShownProblem): Place =>
    // A file that is not JSON has no forms.
    code === 'bad-json'
      ? { view: { panel: 'JSON', file, line }, keys: [] }
      : locate(sources, file, toOffset(sources[file] ?? '', line, column));

  /** One row for each message in a file, since one removal can break many places. */
  function row(problem: ShownProblem, index: number): ReactNode {
    const alike = problems.filter(
      ({ file, message }) => file === problem.file && message === problem.message,
    );
    if (alike[0] !== problem) return null;
    const places = alike.map(findPlace);
    const place = places.find(({ item }) => item) ?? findPlace(problem);
    const part = canShow && place.item ? `, ${nameOfItem(place.item, sources)}` : '';
    function show(): void {
      onShow?.();
      goTo(place);
    }
    return (
      <li key={index} className="line">
        <p className="grow">
          <strong>{describeFile(problem.file) + part}:</strong> {inStaffWords(problem.message, sources)}
          {alike.length > 1 && ` This is so in ${alike.length} places.`}
        </p>
        {canShow && <Button look="quiet" label="Show" onClick={show} />}
      </li>
    );
  }
  return <ul className="problems">{problems.map(row)}</ul>;
}
