import { useAtomValue } from 'jotai';
import { X } from 'lucide';
import type { ReactNode } from 'react';
import { nameOfItem } from '../../../authoring/labels';
import { propertyName } from '../../../authoring/names';
import { buildOutline, listPatches } from '../../../authoring/outline';
import { dropPatch } from '../../../authoring/patches';
import { flatten } from '../../../authoring/variants';
import { asObject, type JsonObject } from '../../../../schemas/values';
import { Button } from '../parts/Button';
import { editFile, sourcesAtom } from '../state/draft';
import { layoutFileAtom, marketsAtom } from '../state/view';

/** What each market does differently here. It is also the way back for something that a market removed. */
export function Differences(): ReactNode {
  const [sources, file, markets] = [
    useAtomValue(sourcesAtom),
    useAtomValue(layoutFileAtom),
    useAtomValue(marketsAtom),
  ];

  function inPlainWords(patch: JsonObject, market: string, index: number): string {
    const id = patch.change ?? patch.remove ?? patch.move;
    const item = flatten(buildOutline(sources, file, market, index + Number(!id))).find(({ node, path }) =>
      id ? node.id === id : path[2] === index && path.at(-1) === 'insert',
    );
    const name = item ? nameOfItem(item, sources) : 'something that is gone';
    const set = asObject(patch.set);
    if (set.hidden) return `Hides ${name}`;
    if (patch.change)
      return `Changes ${Object.keys(set).map(propertyName).join(', ').toLowerCase()} of ${name}`;
    return `${patch.remove ? 'Removes' : patch.move ? 'Moves' : 'Adds'} ${name}`;
  }

  return markets.map(({ id, name }) => {
    const steps = listPatches(sources, file, id).map((patch, index) => inPlainWords(patch, id, index));
    return (
      steps.length > 0 && (
        <div key={id} className="differences">
          <h3>Only in {name}</h3>
          {steps.map((words, index) => (
            <p key={index} className="line hint">
              <span className="grow">{words}</span>
              <Button
                look="icon"
                icon={X}
                label={`Drop this difference: ${words}`}
                onClick={() => editFile(file, (source) => dropPatch(source, id, index))}
              />
            </p>
          ))}
        </div>
      )
    );
  });
}
