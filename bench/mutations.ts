// The faults that `mutants` puts into the shipped screens.
import { findFragmentName } from '../client/authoring/fragments';
import { setValue } from '../client/authoring/jsonEdits';
import { keysUsedIn, textsIn } from '../client/authoring/wording';
import { shippedVocabulary } from '../schemas/endpoints/shippedVocabulary';
import { kindOfFile, type FileKind } from '../schemas/files/folder';
import type { Written } from '../schemas/files/shapes';
import { asList, asObject, asText } from '../schemas/values';
import type { Snapshot } from '../server/base/snapshot';
import { objectsIn } from '../server/compiler/objectsIn';
import { toSources } from '../server/compiler/sources';

export interface Mutant {
  kind: string;
  subject: string;
  files: Snapshot;
}

/** Gives false where it does not apply, as to a widget that can't be disabled. */
type Mutation = (part: Written, file: Written) => boolean;

const { widgets } = shippedVocabulary;
const parse = (files: Snapshot, path: string): Written => JSON.parse(String(files.get(path))) as Written;
const withFile = (files: Snapshot, path: string, text: string): Snapshot =>
  new Map(files).set(path, Buffer.from(text));
const listFiles = (files: Snapshot, ...kinds: FileKind[]): string[] =>
  [...files.keys()].filter((path) => kinds.some((kind) => kind === kindOfFile(path)));
const isControl = (node: Written): boolean =>
  !!node.widget && !!(node.onTap ?? node.link ?? node.onChange ?? node.field);

/** Each mutation, on each object of these files for which `isSubject` holds. */
function* mutate(
  files: Snapshot,
  paths: Iterable<string>,
  isSubject: (part: Written) => boolean,
  mutations: Record<string, Mutation>,
): Generator<Mutant> {
  for (const path of paths)
    for (const [index, part] of objectsIn(parse(files, path)).entries())
      for (const [kind, change] of isSubject(part) ? Object.entries(mutations) : []) {
        const file = parse(files, path);
        if (!change(objectsIn(file)[index] ?? {}, file)) continue;
        const name =
          part.id ??
          part.field ??
          keysUsedIn(part.label)[0] ??
          part.widget ??
          part.to ??
          part.url ??
          part.path;
        yield {
          kind,
          subject: `${path}: ${asText(name)}`,
          files: withFile(files, path, JSON.stringify(file)),
        };
      }
}

const remove: Mutation = (node, file) => {
  const lists = objectsIn(file).flatMap((holder) => Object.values(holder).map(asList));
  const list = lists.find((nodes) => nodes.includes(node));
  return !!list?.splice(list.indexOf(node), 1);
};

const linkTo =
  (to: string): Mutation =>
  (control) => {
    if (control.link) control.link = { to };
    else if (control.onTap) control.onTap = [{ do: 'navigate', to }];
    else if (control.onChange) control.onChange = [{ do: 'navigate', to }];
    else return false;
    return true;
  };

/** The screens of loans and repayment, and the fragments that they use. */
function moneyFiles(files: Snapshot): Set<string> {
  const paths = new Set([...files.keys()].filter((path) => /^(loans|repayment)\//.test(path)));
  for (const path of paths)
    for (const node of objectsIn(parse(files, path))) {
      const fragment = `fragments/${findFragmentName(node, widgets)}.json`;
      if (files.has(fragment)) paths.add(fragment);
    }
  return paths;
}

const controls = (files: Snapshot): Generator<Mutant> =>
  mutate(files, moneyFiles(files), isControl, {
    hidden: (control) => (control.hidden = true),
    removed: remove,
    disabled(control) {
      control.disabled = true;
      return !!widgets[asText(control.widget)]?.props.properties?.disabled;
    },
    'linked to a page with no address': linkTo('not-found'),
  });

/** Only a journey can know that a real page is the wrong one. */
const detours = (files: Snapshot): Generator<Mutant> =>
  mutate(files, moneyFiles(files), isControl, { 'linked to another real page': linkTo('about-us') });

const leadTo =
  (url: string): Mutation =>
  (part) => {
    if (part.link) part.link = { url };
    else {
      for (const key of ['to', 'with', 'launch']) delete part[key];
      Object.assign(part, { do: 'open', url });
    }
    return true;
  };

function isRequired({ field }: Written, { fields }: Written): boolean {
  const { required, validations } = asObject(asObject(fields)[asText(field)]);
  return !!required || asList(validations).some((rule) => asObject(rule).rule === 'required');
}

const blank =
  (key: string): Mutation =>
  (part) =>
    key in part && (part[key] = '') === '';

/** A colour that text is written in or on, and the one that it must differ from. */
const clashes = {
  accent: 'surface',
  onAccent: 'accent',
  background: 'text',
  surface: 'text',
  text: 'surface',
  muted: 'background',
  positive: 'surface',
  warning: 'surface',
  danger: 'surface',
};

function* everyScreen(files: Snapshot): Generator<Mutant> {
  const layouts = listFiles(files, 'screen', 'fragment', 'app');
  const isLink = (part: Written): boolean =>
    (!!part.widget && !!part.link) || part.do === 'navigate' || part.do === 'open';
  yield* mutate(files, layouts, isLink, {
    'link emptied': leadTo(''),
    'link to nowhere': leadTo('/nowhere'),
  });
  yield* mutate(files, ['routes.json'], ({ mockOnly }) => !mockOnly, {
    'route renamed': (route) => !!(route.path = '/renamed'),
  });
  yield* mutate(files, layouts, isControl, {
    'label emptied': (control, file) => blank('label' in control ? 'label' : 'text')(control, file),
    'required input removed': (input, file) => isRequired(input, file) && remove(input, file),
  });
  yield* mutate(files, listFiles(files, 'screen'), (part) => 'sections' in part, {
    'title emptied': blank('title'),
  });

  const labels = layouts.flatMap((path) =>
    objectsIn(parse(files, path))
      .filter(isControl)
      .map(({ label }) => label),
  );
  const keys = keysUsedIn(
    labels.filter((label) => /^\{\{ t\('[^']+'\) \}\}$/.test(asText(label))).map(asText),
  );
  const texts = textsIn(toSources(files), 'id');
  for (const key of keys) {
    const text = setValue(String(files.get('text/id.json')), texts.get(key)?.path ?? [key], '');
    yield { kind: "label's translation emptied", subject: key, files: withFile(files, 'text/id.json', text) };
  }

  const theme = asObject(parse(files, 'app.json').theme);
  for (const path of listFiles(files, 'app', 'market'))
    for (const [name, ground] of Object.entries(clashes)) {
      const text = setValue(String(files.get(path)), ['theme', name], theme[ground] ?? '');
      yield {
        kind: 'colour like its ground',
        subject: `${path}: ${name}`,
        files: withFile(files, path, text),
      };
    }
}

export const mutantSets = {
  'The controls of the money screens': controls,
  'Detours on the money screens': detours,
  'Links, labels, inputs and colours on every screen': everyScreen,
};
