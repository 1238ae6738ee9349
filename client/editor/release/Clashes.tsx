import { useAtomValue } from 'jotai';
import type { ReactNode } from 'react';
import type { Choices, Clash, Review, Side, Sources } from '../../../schemas/editor';
import { kindOfFile } from '../../../schemas/files/folder';
import { valueInWords } from '../../../schemas/sources/labels';
import { inWords, shorten, subjectOf } from '../../../schemas/sources/names';
import { parseSource } from '../../../schemas/sources/project';
import { imageAddress } from '../api';
import { sourcesAtom } from '../state/draft';

function placeInWords({ file, place }: Clash): string {
  const steps = place.split('.').filter((step) => step && !/^(sections|children|#\d+)$/.test(step));
  return [subjectOf(file), ...steps.map(inWords)].join(' › ');
}

function versionOf(clash: Clash, side: Side, sources: Sources): ReactNode {
  const text = clash[side];
  if (text === undefined) return <em>Removed</em>;
  if (kindOfFile(clash.file) === 'asset') return <img src={imageAddress(clash.file, text)} alt="" />;
  const [mine, theirs] = [clash.mine, clash.theirs].map((source) =>
    valueInWords(parseSource(source), sources),
  );
  // Where plain words would hide the difference, the source shows it.
  const isPlain = clash.file.endsWith('.json') && mine !== theirs;
  return shorten((isPlain ? { mine, theirs }[side] : text) ?? '', 3000);
}

interface Props {
  review: Review;
  choices: Choices;
  onChoose: (choices: Choices) => void;
}

export function Clashes({ review: { clashes, colleagues }, choices, onChoose }: Props): ReactNode {
  const sources = useAtomValue(sourcesAtom);
  if (clashes.length === 0) return null;
  return (
    <section className="notice warning stack">
      <h3>
        While you worked, {colleagues.join(' and ') || 'someone'} changed the same thing. Which should stay?
      </h3>
      {clashes.map((clash) => (
        <fieldset key={clash.id} className="clash">
          <legend>{placeInWords(clash)}</legend>
          {(['mine', 'theirs'] as const).map((side) => (
            <label key={side} className="card">
              <span className="tick">
                <input
                  type="radio"
                  name={clash.id}
                  checked={choices[clash.id] === side}
                  onChange={() => onChoose({ ...choices, [clash.id]: side })}
                />
                {side === 'mine' ? 'Keep mine' : 'Keep theirs'}
              </span>
              <span className="version">{versionOf(clash, side, sources)}</span>
            </label>
          ))}
        </fieldset>
      ))}
    </section>
  );
}
