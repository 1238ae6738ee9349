// Where a problem is in the editor, and what it says in staff's words.
import { findNodeAtOffset, getNodePath } from 'jsonc-parser';
import type { Sources } from '../../../../schemas/messages/editor';
import { kindOfFile, nameOfFile } from '../../../../schemas/files/folder';
import { own } from '../../../../schemas/values';
import { nodeAt, type JsonPath } from '../../../authoring/jsonEdits';
import { expressionInWords, spellOut } from '../../../authoring/labels';
import { inWords, languageName, propertyName, shorten } from '../../../authoring/names';
import { isWithin, buildOutline, listPatches } from '../../../authoring/outline';
import { listLanguages, readValue, textIn } from '../../../authoring/project';
import { flatten, type OutlineItem } from '../../../authoring/variants';
import { stripPluralForm, getWording } from '../../../authoring/wording';
import type { View } from '../state/view';

export interface Place {
  view: Partial<View>;
  item?: OutlineItem | undefined;
  /** The keys that lead to its field in the panel. */
  keys: JsonPath;
}

/** For a node, the node; for a field's rule, its input; for the screen's own settings, those. */
function locateInLayout(
  sources: Sources,
  file: string,
  path: JsonPath,
  inMarket: string | undefined,
): Place | undefined {
  const market = path[0] === 'variants' ? String(path[1]) : inMarket;
  const items = flatten(buildOutline(sources, file, market));
  const step = path[0] === 'variants' ? readValue(sources, file, ...path.slice(0, 3), 'change') : undefined;
  const item =
    items.findLast((one) => isWithin(path, one.path)) ??
    items.find(({ node }) => (path[0] === 'fields' ? node.field === path[1] : step && node.id === step));
  const isScreen = kindOfFile(file) === 'screen';
  if (!item && !/^(|data|params|title|fields|variants|sections)$/.test(String(path[0] ?? '')))
    return undefined;
  const isMarketsOwn = (id: string): boolean =>
    path[0] === 'variants' ||
    listPatches(sources, file, id).some(
      (patch) => item?.node.id && (patch.change ?? patch.move) === item.node.id,
    );
  return {
    view: {
      panel: 'Layout',
      ...(isScreen ? { screen: nameOfFile(file), fragment: '' } : { fragment: nameOfFile(file) }),
      selection: item?.path,
      isForOneMarket: !!market && isMarketsOwn(market),
      ...(market && { market }),
    },
    item,
    keys: item && isWithin(path, item.path) ? path.slice(item.path.length) : path.slice(-1),
  };
}

function locateInForm(sources: Sources, file: string, path: JsonPath, line: number): Place | undefined {
  const [kind, name] = [kindOfFile(file), nameOfFile(file)];
  const [group, , key] = path.map(String);
  const open = (view: Partial<View>): Place => ({ view, keys: path });
  if (kind === 'asset') return open({ panel: 'Images' });
  if (kind === 'document') return open({ panel: 'Documents', file, line });
  if (kind === 'text' && group)
    return open({ panel: 'Wording', query: stripPluralForm(sources, path.join('.')) });
  if (kind === 'routes' && group)
    return {
      view: {
        panel: 'Layout',
        screen: textIn(readValue(sources, file, group, 'screen')),
        fragment: '',
        selection: undefined,
      },
      keys: ['path'],
    };
  if (kind === 'app' && group === 'documents') {
    const document = `documents/${path[1]}.${listLanguages(sources)[0]}.md`;
    return open({ panel: 'Documents', file: document, line: 0 });
  }
  if (kind === 'app' && group === 'languages' && !key) return open({ panel: 'Wording', query: '' });
  if (group === 'theme' && path.length <= 2)
    return open({
      panel: 'Theme',
      isForOneMarket: kind === 'market',
      ...(kind === 'market' && { market: name }),
    });
  if (kind === 'market' && group === 'text' && key)
    return open({ panel: 'Wording', query: stripPluralForm(sources, key), market: name });
  const isDetail = /^(|appName|servicePhone|serviceWhatsApp|company|grievance|terms|site)$/.test(group ?? '');
  return kind === 'market' && isDetail ? open({ panel: 'Company', market: name }) : undefined;
}

/** The form that can mend what is written at an offset, or the JSON tab where there is none. */
export function locate(sources: Sources, file: string, offset: number, market?: string): Place {
  const source = sources[file] ?? '';
  const root = file.endsWith('.json') ? nodeAt(source, []) : undefined;
  const found = root && findNodeAtOffset(root, offset);
  const [path, line] = [found ? getNodePath(found) : [], source.slice(0, offset).split('\n').length];
  const isLayout = /^(screen|fragment)$/.test(kindOfFile(file) ?? '');
  const place = isLayout
    ? locateInLayout(sources, file, path, market)
    : locateInForm(sources, file, path, line);
  return place ?? { view: { panel: 'JSON', file, line }, keys: [] };
}

const nouns: Record<string, string> = {
  fragment: 'shared part',
  asset: 'image',
  param: 'address value',
  node: 'part',
  endpoint: 'request to the lender',
};

/** `data.loan has no "orderStatos".` → `This uses “Loan › Order statos”, which is not there.` */
export function inStaffWords(message: string, sources: Sources): string {
  const languages = listLanguages(sources);
  function describeName(quoted: string, name: string): string {
    const [words] = languages.flatMap(
      (language) =>
        getWording(sources, name, language)?.trim() || getWording(sources, `${name}.other`, language) || [],
    );
    if (words && name.includes('.')) return `“${shorten(words)}”`;
    if (languages.includes(name)) return languageName(name);
    if (/^(data|computed|state|fields|params|grievance|company|terms)\./.test(name))
      return `“${expressionInWords(name)}”`;
    return /^[a-z]+([A-Z-][a-z\d]*)+$/.test(name) ? `“${propertyName(name)}”` : quoted;
  }
  const worded = message
    .replace(
      /^data has no "(\w+)"\..*/,
      (_, name: string) =>
        `This needs the lender’s data “${inWords(name)}”, which the screen does not ask for.`,
    )
    .replace(/^([\w.]+) has no "(\w+)"\./, (all, holder: string, name: string) =>
      holder.endsWith('.json')
        ? all
        : `This uses “${holder === 'This' ? inWords(name) : expressionInWords(`${holder}.${name}`)}”, which is not there.`,
    )
    .replace(/\btext\/([\w-]+)\.json/g, (_, code: string) => `the ${languageName(code)} wording`)
    .replace(/^the /, 'The ')
    .replace(/^"[^"]*\?[^"]*" is not a time.*/, 'The date or the time is not finished.')
    .replace(/"([\w.-]+)"/g, describeName)
    .replace(/(?<=\b(?:[Tt]he|[Nn]o|[Tt]his) )[a-z]+\b/g, (noun) => own(nouns, noun) ?? noun);
  // Messages about braces quote them, so only the paths are spelled out.
  return worded.split('{{').map(spellOut).join('{{');
}
