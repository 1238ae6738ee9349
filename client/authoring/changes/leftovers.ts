import type { Sources } from '../../../schemas/messages/editor';
import { asObject } from '../../../schemas/values';
import { removeAndTidy } from '../jsonEdits';
import { filesOfKind, listLanguages, readValue, withChanges } from '../project';
import { keysUsedIn, removeText, getWording } from '../wording';

const usedKeys = (sources: Sources): string[] =>
  filesOfKind(sources, 'screen', 'fragment', 'app').flatMap((file) => keysUsedIn(readValue(sources, file)));

/**
 * After a removal from `file`: drops the fields, reads and texts that the draft had added for what was removed.
 * `base` is what the draft started from.
 */
export function dropLeftovers(base: Sources, before: Sources, after: Sources, file: string): Sources {
  let source = after[file];
  for (const group of ['fields', 'data'])
    for (const name of Object.keys(asObject(readValue(after, file, group))).filter((key) =>
      /^\w+$/.test(key),
    )) {
      const mention = new RegExp(`\\b${group}\\.${name}\\b|"field"\\s*:\\s*"${name}"`);
      const hasLostItsUse = mention.test(before[file] ?? '') && !mention.test(source ?? '');
      if (source && hasLostItsUse && readValue(base, file, group, name) === undefined)
        source = removeAndTidy(source, [group, name]);
    }
  const tidied = withChanges(after, { [file]: source ?? null });
  const used = usedKeys(tidied);
  const isOld = (key: string): boolean =>
    listLanguages(base).some(
      (language) =>
        (getWording(base, key, language) ?? getWording(base, `${key}.other`, language)) !== undefined,
    );
  return keysUsedIn(readValue(before, file))
    .filter((key) => !used.includes(key) && !isOld(key))
    .reduce(removeText, tidied);
}
