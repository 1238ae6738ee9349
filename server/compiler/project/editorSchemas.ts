import { appSchema, routesSchema, textSchema } from '../../../schemas/files/app';
import { endpointSchema } from '../../../schemas/files/endpoint';
import { droppedJourneySchema, journeySchema } from '../../../schemas/files/journey';
import { marketSchema } from '../../../schemas/files/market';
import { profileSchema } from '../../../schemas/files/profile';
import { fragmentSchema, screenSchema } from '../../../schemas/files/screen';
import { actionSchemas, getNodeSchemas } from '../../../schemas/files/written';
import { isObject, mapValues } from '../../../schemas/values';
import type { Endpoints, Vocabulary } from '../../../schemas/endpoints/vocabulary';
import { screenEndpoints } from '../emit/endpoints';

const pointTo = (name: string): object => ({ $ref: `#/definitions/${name}` });

/** The compiler dispatches on `widget` and `do` itself; an editor needs that spelled out. */
function byKind(key: string, schemas: Record<string, object>, ...others: object[]): object {
  const kinds = Object.entries(schemas);
  const enumDescriptions = kinds.map(([, schema]) => Reflect.get(schema, 'description') as string);
  return {
    type: 'object',
    required: [key],
    properties: { [key]: { anyOf: [{ enum: Object.keys(schemas), enumDescriptions }, ...others] } },
    allOf: kinds.map(([kind, schema]) => ({
      if: { required: [key], properties: { [key]: { const: kind } } },
      // oxlint-disable-next-line unicorn/no-thenable -- the keyword of JSON Schema
      then: schema,
    })),
  };
}

/** Completes an endpoint's name, and then the fields of its `with`. */
function callSchema(endpoints: Endpoints): object {
  const withFields = Object.entries(endpoints).filter(
    ([, { request }]) => Object.keys(request.properties ?? {}).length > 0,
  );
  return {
    properties: {
      endpoint: {
        enum: Object.keys(endpoints),
        enumDescriptions: Object.values(endpoints).map(({ description }) => description),
      },
    },
    allOf: withFields.map(([name, { request }]) => ({
      if: { required: ['endpoint'], properties: { endpoint: { const: name } } },
      // oxlint-disable-next-line unicorn/no-thenable -- the keyword of JSON Schema
      then: { properties: { with: { properties: mapValues(request.properties ?? {}, () => ({})) } } },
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
  return JSON.stringify(whole, (_, value: unknown) => {
    if (!isObject(value)) return value;
    const { holds, $comment, ...rest } = value;
    if ($comment === 'or its type') return { if: { type: 'string' }, else: rest };
    if (isObject(value.properties) && value.properties.endpoint && value.type)
      return { ...rest, allOf: [pointTo('call')] };
    if (holds === 'node') return pointTo('node');
    return holds ? { ...rest, items: pointTo(holds === 'nodes' ? 'node' : 'action') } : rest;
  });
}

/** What gives completion in VS Code, by path from the folder that holds `screens`. */
export function editorFiles(project: Vocabulary): Record<string, string> {
  const { endpoints, widgets } = project;
  const vocabulary = {
    node: byKind('widget', getNodeSchemas(widgets), { type: 'string', description: 'A file in fragments/.' }),
    action: byKind('do', actionSchemas),
    call: callSchema(screenEndpoints(project)),
  };
  const byEndpoint = { propertyNames: { enum: Object.keys(endpoints) } };
  const profile = { ...profileSchema, allOf: [{ properties: { paths: byEndpoint, endpoints: byEndpoint } }] };
  const format = { deprecationMessage: '`layar upgrade` takes this key out.' };
  const others = ['markets', 'text', 'fragments'].map((folder) => `!**/screens/${folder}/**`);
  const kinds: Record<string, [schema: string, fileMatch: string[]]> = {
    app: [forEditor(appSchema, vocabulary), ['**/screens/app.json']],
    routes: [forEditor(routesSchema), ['**/screens/routes.json']],
    market: [forEditor(marketSchema), ['**/screens/markets/*.json']],
    text: [forEditor(textSchema), ['**/screens/text/*.json']],
    fragment: [forEditor(fragmentSchema, vocabulary), ['**/screens/fragments/*.json']],
    screen: [
      forEditor({ ...screenSchema, properties: { ...screenSchema.properties, format } }, vocabulary),
      ['**/screens/*/*.json', ...others],
    ],
    profile: [forEditor(profile), ['**/profile.json']],
    endpoint: [forEditor(endpointSchema), ['**/endpoints/*.json', '!**/fixtures/**']],
    journey: [forEditor({ anyOf: [journeySchema, droppedJourneySchema] }), ['**/fixtures/journeys/*.json']],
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
