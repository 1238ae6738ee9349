// What can be typed at a place in a JSON file, from the same schemas that the checker uses.
import { getLocation } from 'jsonc-parser';
import type { Sources } from '../../../../schemas/messages/editor';
import { appSchema, routesSchema } from '../../../../schemas/files/app';
import { kindOfFile, nameOfFile, type FileKind } from '../../../../schemas/files/folder';
import { marketSchema } from '../../../../schemas/files/market';
import { fragmentSchema, screenSchema } from '../../../../schemas/files/screen';
import { actionSchemas, nodeProperties, getNodeSchemas } from '../../../../schemas/files/written';
import { functions, lookups } from '../../../../schemas/language/functions';
import type { JsonPath } from '../../../authoring/jsonEdits';
import { filesOfKind, parseSource, textIn, valueAt } from '../../../authoring/project';
import { listTextKeys } from '../../../authoring/wording';
import { asObject, own, type Json } from '../../../../schemas/values';
import type { Vocabulary } from '../../../../schemas/endpoints/vocabulary';
import { assetNames, documentNames, paramsSchema } from './newThings';

interface Schema {
  description?: string;
  format?: string;
  enum?: readonly unknown[];
  items?: Schema;
  properties?: Readonly<Record<string, Schema>>;
  additionalProperties?: Schema | boolean;
  holds?: string;
  else?: Schema;
}

type Project = Vocabulary & { sources: Sources };

export interface Suggestion {
  label: string;
  info?: string | undefined;
}

const fileSchemas: Partial<Record<FileKind, object>> = {
  app: appSchema,
  routes: routesSchema,
  market: marketSchema,
  fragment: fragmentSchema,
  screen: screenSchema,
};

const described = (table: Readonly<Record<string, Schema>> = {}): Suggestion[] =>
  Object.entries(table).map(([label, { description }]) => ({ label, info: description }));
const plain = (labels: readonly unknown[]): Suggestion[] => labels.map((label) => ({ label: String(label) }));

function schemaAt(
  schema: Schema | undefined,
  value: Json | undefined,
  path: JsonPath,
  project: Project,
): Schema | undefined {
  const written = asObject(value);
  let here = schema?.else ?? schema;
  if (here?.holds === 'node')
    here = own(getNodeSchemas(project.widgets), textIn(written.widget)) ?? {
      properties: {
        ...nodeProperties,
        ...paramsSchema(project.sources, 'fragment', textIn(written.widget)).properties,
      },
    };
  if (here?.holds === 'action') here = own(actionSchemas, textIn(written.do)) ?? { properties: { do: {} } };
  const [key, ...rest] = path;
  if (key === undefined || !here) return here;

  const { items, holds, properties, additionalProperties: others } = here;
  let inner: Schema | undefined;
  if (typeof key === 'number') inner = holds ? { holds: holds.slice(0, -1) } : items;
  else if (key === 'with' && written.endpoint)
    inner = own(project.endpoints, textIn(written.endpoint))?.request;
  else if (key === 'with')
    inner = paramsSchema(
      project.sources,
      written.to ? 'screen' : 'fragment',
      textIn(written.to ?? written.name),
    );
  else inner = own(properties, key) ?? (typeof others === 'object' ? others : undefined);
  return schemaAt(inner, valueAt(value, [key]), rest, project);
}

/** For a cursor inside quotes. `typed` is what stands between the opening quote and it. */
export function suggestionsAt(
  project: Project,
  file: string,
  source: string,
  offset: number,
  typed: string,
): Suggestion[] {
  const { sources } = project;
  if (/\{\{(?![^]*\}\})/.test(typed)) {
    if (/\bt\('[\w.]*$/.test(typed)) return plain(listTextKeys(sources));
    return /\basset\('[^']*$/.test(typed)
      ? plain(assetNames(sources))
      : [...described(functions), ...Object.entries(lookups).map(([label, info]) => ({ label, info }))];
  }
  const { path, isAtPropertyKey } = getLocation(source, offset);
  const root = parseSource(source);
  const findSchema = (at: JsonPath): Schema | undefined =>
    schemaAt(fileSchemas[kindOfFile(file) ?? 'text'], root, at, project);
  const holder = asObject(valueAt(root, path.slice(0, -1)));
  if (isAtPropertyKey)
    return described(findSchema(path.slice(0, -1))?.properties).filter(
      ({ label }) => label === typed || !(label in holder),
    );

  const key = path.at(-1);
  const names = (kind: FileKind): Suggestion[] => plain(filesOfKind(sources, kind).map(nameOfFile));
  if (key === 'widget') return [...described(getNodeSchemas(project.widgets)), ...names('fragment')];
  if (key === 'do') return described(actionSchemas);
  if (key === 'endpoint') return described(project.endpoints);
  if (key === 'to' || key === 'screen') return names('screen');
  if (key === 'name' && holder.widget === 'fragment') return names('fragment');
  if (key === 'field') return plain(Object.keys(asObject(asObject(root).fields)));
  const { format, enum: options = [] } = findSchema(path) ?? {};
  return plain(
    format === 'image' ? assetNames(sources) : format === 'document' ? documentNames(sources) : options,
  );
}
