import { getDefaultStore } from 'jotai';
import { findNodeAtOffset, getNodePath } from 'jsonc-parser';
import type { ReactNode } from 'react';
import type { ShownProblem } from '../../../schemas/editor';
import { kindOfFile, nameOfFile } from '../../../schemas/files/folder';
import { nodeAt, offsetOf } from '../../../schemas/sources/jsonEdits';
import { subjectOf } from '../../../schemas/sources/names';
import { isWithin, outlineOf } from '../../../schemas/sources/outline';
import { flatten } from '../../../schemas/sources/variants';
import { savedAtom, statusAtom } from '../state/draft';
import { look, lookAtOneOf } from '../state/view';
import { Button } from './Button';

const store = getDefaultStore();

/** Opens the form that can mend a problem, and the JSON where there is none. */
function goTo({ file, line, column }: ShownProblem): void {
  const sources = store.get(savedAtom);
  const [source, kind, name] = [sources[file] ?? '', kindOfFile(file), nameOfFile(file)];
  const root = nodeAt(source, []);
  const found = root && findNodeAtOffset(root, offsetOf(source, line, column));
  const path = found ? getNodePath(found) : [];
  const market = path[0] === 'variants' ? String(path[1]) : undefined;
  const selection = flatten(outlineOf(sources, file, market)).findLast((item) =>
    isWithin(path, item.path),
  )?.path;

  if (kind === 'document') look({ panel: 'Documents', file });
  else if (kind === 'text' && path.length > 1) look({ panel: 'Wording', query: path.join('.') });
  else if (kind === 'market' && path[0] === 'text' && path[2])
    look({ panel: 'Wording', query: String(path[2]), market: name });
  else if (kind === 'market' && path.length > 0)
    look({ panel: path[0] === 'theme' ? 'Theme' : 'Company', market: name });
  else if (kind === 'fragment' && selection)
    lookAtOneOf(store.get(statusAtom).usage[`fragment:${name}`], {
      panel: 'Layout',
      fragment: name,
      selection,
    });
  else if (kind === 'screen' && selection)
    look({
      panel: 'Layout',
      screen: name,
      fragment: '',
      selection,
      isForOneMarket: !!market,
      ...(market && { market }),
    });
  else look({ panel: 'JSON', file, line });
}

export function Problems({ problems, onShow }: { problems: ShownProblem[]; onShow?: () => void }): ReactNode {
  return (
    <ul className="problems">
      {problems.map((problem, index) => (
        <li key={index} className="line">
          <p className="grow">
            <strong>{subjectOf(problem.file)}:</strong> {problem.message}
          </p>
          <Button look="quiet" label="Show" onClick={() => (onShow?.(), goTo(problem))} />
        </li>
      ))}
    </ul>
  );
}
