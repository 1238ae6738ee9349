import { useAtomValue } from 'jotai';
import type { ReactNode } from 'react';
import {
  imageInUse,
  type Choices,
  type Clash,
  type Conflict,
  type Side,
  type Sources,
} from '../../../../schemas/messages/editor';
import { kindOfFile } from '../../../../schemas/files/folder';
import { valueInWords } from '../../../authoring/labels';
import { inWords, shorten, describeFile } from '../../../authoring/names';
import { parseSource } from '../../../authoring/project';
import { imageAddress } from '../api';
import { sourcesAtom } from '../state/draft';

function placeInWords({ file, place }: Clash): string {
  const steps = place
    .split('.')
    .filter((step) => step && !/^(sections|children|variants|set|#\d+)$/.test(step));
  return [
    describeFile(file),
    ...steps.map((step) => inWords(step.replace(/^(change|move|insert) |(-\d+)+$/g, ''))),
  ].join(' › ');
}

function showVersion(clash: Clash, side: Side, sources: Sources): ReactNode {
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

function choiceName(clash: Clash, side: Side): string {
  if (clash.place === imageInUse)
    return clash[side] ? 'Keep the image' : 'Remove it, and pick another for the page';
  return side === 'mine' ? 'Keep mine' : 'Keep theirs';
}

interface Props {
  conflict: Conflict;
  choices: Choices;
  onChoose: (choices: Choices) => void;
}

export function Clashes({ conflict: { clashes, since }, choices, onChoose }: Props): ReactNode {
  const sources = useAtomValue(sourcesAtom);
  if (clashes.length === 0) return null;
  return (
    <section className="notice warning stack">
      <h3>While you worked, a release changed the same thing. Which should stay?</h3>
      <p>Published since: {since.join('; ')}</p>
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
                {choiceName(clash, side)}
              </span>
              <span className="version">{showVersion(clash, side, sources)}</span>
            </label>
          ))}
        </fieldset>
      ))}
    </section>
  );
}
