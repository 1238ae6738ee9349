import { endpoints } from '../../schemas/endpoints';
import { appSchema, routesSchema, textSchema } from '../../schemas/files/app';
import { marketSchema } from '../../schemas/files/market';
import { profileSchema } from '../../schemas/files/profile';
import { fragmentSchema, screenSchema } from '../../schemas/files/screen';
import { actionSchemas, nodeSchemas } from '../../schemas/files/written';
import { isObject } from '../../schemas/values';

const pointTo = (name: string): object => ({ $ref: `#/definitions/${name}` });

/** The compiler dispatches on `widget` and `do` itself; an editor needs that spelled out. */
function byKind(key: string, schemas: Record<string, object>): object {
  const kinds = Object.entries(schemas);
  return {
    type: 'object',
    required: [key],
    properties: {
      [key]: {
        enum: Object.keys(schemas),
        enumDescriptions: kinds.map(([, schema]) => Reflect.get(schema, 'description') as string),
      },
    },
    allOf: kinds.map(([kind, schema]) => ({
      if: { required: [key], properties: { [key]: { const: kind } } },
      // oxlint-disable-next-line unicorn/no-thenable -- the keyword of JSON Schema
      then: schema,
    })),
  };
}

function forEditor(schema: object, definitions?: object): string {
  const whole = {
    $schema: 'http://json-schema.org/draft-07/schema#',
    allowComments: true,
    allowTrailingCommas: true,
    ...schema,
    definitions,
  };
  return JSON.stringify(whole, (key, value: unknown) => {
    if (!isObject(value)) return value;
    if (key === 'endpoint') return { ...value, enum: Object.keys(endpoints) };
    const { holds, ...rest } = value;
    if (holds === 'node') return pointTo('node');
    return holds ? { ...rest, items: pointTo(holds === 'nodes' ? 'node' : 'action') } : value;
  });
}

/** What gives completion in VS Code, by path from the folder that holds `screens`. */
export function editorFiles(): Record<string, string> {
  const vocabulary = { node: byKind('widget', nodeSchemas), action: byKind('do', actionSchemas) };
  const others = ['markets', 'text', 'fragments'].map((folder) => `!**/screens/${folder}/**`);
  const kinds: Record<string, [schema: string, fileMatch: string[]]> = {
    app: [forEditor(appSchema, vocabulary), ['**/screens/app.json']],
    routes: [forEditor(routesSchema), ['**/screens/routes.json']],
    market: [forEditor(marketSchema), ['**/screens/markets/*.json']],
    text: [forEditor(textSchema), ['**/screens/text/*.json']],
    fragment: [forEditor(fragmentSchema, vocabulary), ['**/screens/fragments/*.json']],
    screen: [forEditor(screenSchema, vocabulary), ['**/screens/*/*.json', ...others]],
    profile: [forEditor(profileSchema), ['**/profile.json']],
  };
  const settings = {
    'json.schemas': Object.entries(kinds).map(([kind, [, fileMatch]]) => ({
      fileMatch,
      url: `./.vscode/schemas/${kind}.json`,
    })),
  };
  return {
    '.vscode/settings.json': `${JSON.stringify(settings, null, 2)}\n`,
    ...Object.fromEntries(
      Object.entries(kinds).map(([kind, [schema]]) => [`.vscode/schemas/${kind}.json`, `${schema}\n`]),
    ),
  };
}
