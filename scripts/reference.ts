// docs/reference.md, from the vocabulary. tests/docs.test.ts fails when the two differ.
import { actions } from '../schemas/actions';
import type { ActionDefinition } from '../schemas/actions/definition';
import { endpointSchema } from '../schemas/files/endpoint';
import { screenSchema } from '../schemas/files/screen';
import { nodeProperties } from '../schemas/files/written';
import { functions, lookups } from '../schemas/functions';
import { lendingRules, type LendingRule } from '../schemas/lendingRules';
import { shippedVocabulary } from '../schemas/shippedVocabulary';
import type { Properties, ValueSchema } from '../schemas/values';
import type { WidgetDefinition } from '../schemas/widgets/definition';
import { problemCodes } from '../server/json/problems';

const { endpoints, widgets } = shippedVocabulary;
const code = (name: string): string => `\`${name}\``;

function table(head: string[], rows: string[][]): string {
  const line = (cells: string[]): string =>
    `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`;
  return rows.length > 0 ? [head, head.map(() => '---'), ...rows].map(line).join('\n') : '';
}

function typeName(schema: ValueSchema): string {
  if (schema.enum) return schema.enum.map((option) => code(String(option))).join(', ');
  if (schema.items) return `list of ${typeName(schema.items)}`;
  if (schema.properties) return `{ ${Object.keys(schema.properties).join(', ')} }`;
  return schema.format ?? (schema.type === 'string' ? 'text' : (schema.type ?? 'any'));
}

const named = (name: string, required: readonly string[] = []): string =>
  code(name) + (required.includes(name) ? ' (required)' : '');
const propertyRows = (properties: Properties = {}, required?: readonly string[]): string[][] =>
  Object.entries(properties).map(([name, schema]) => [
    named(name, required),
    typeName(schema),
    schema.description ?? '',
  ]);
const described = (properties: object): string[][] =>
  Object.entries(properties as Properties).map(([name, { description = '' }]) => [code(name), description]);

function widgetSection([name, widget]: [string, WidgetDefinition]): string[] {
  const rows = [
    ...propertyRows(widget.props.properties, widget.props.required),
    ...(widget.field ? [['`field`', 'name', `A field of type ${widget.field.join(' or ')}.`]] : []),
    ...(widget.container ? [['`children`', 'nodes', '']] : []),
    ...(widget.tappable
      ? [['`onTap` or `link`', 'actions, or { to or url, with, launch, replace }', '']]
      : []),
    ...Object.entries(widget.events ?? {}).map(([event, { description, value }]) => [
      code(event),
      'actions',
      description + (value ? ` \`event\` is ${typeName(value)}.` : ''),
    ]),
  ];
  return [`### ${name}`, widget.description, table(['property', 'type', 'notes'], rows)];
}

function actionSection([name, action]: [string, ActionDefinition]): string[] {
  const parts = {
    name: action.names,
    object: action.maps,
    actions: action.chains,
    'actions by key': action.chainMaps,
  };
  const rows = Object.entries(parts).flatMap(([type, members]) =>
    Object.entries(members ?? {}).map(([member, notes]) => [named(member, action.required), type, notes]),
  );
  return [
    `### ${name}`,
    action.description,
    table(['property', 'type', 'notes'], [...rows, ...propertyRows(action.args, action.required)]),
  ];
}

export function reference(): string {
  const signatures = Object.entries(functions).map(([name, { parameters, returns, description }]) => [
    code(
      `${name}(${Object.entries(parameters)
        .map((parameter) => parameter.join(': '))
        .join(', ')})`,
    ),
    returns,
    description,
  ]);
  const rules = Object.entries<LendingRule>(lendingRules).map(([name, rule]) => [
    code(name),
    rule.finds +
      Object.entries(rule.limits ?? {})
        .map(([limit, value]) => ` ${code(limit)}: ${value}.`)
        .join(''),
    rule.countries?.map((country) => `+${country}`).join(', ') ?? 'all',
    `${rule.basis} (${rule.source}; read ${rule.asOf})`,
  ]);
  const calls = Object.entries(endpoints).map(([name, endpoint]) => [
    code(name),
    `${endpoint.method} ${endpoint.path}`,
    [
      endpoint.kind,
      endpoint.client,
      endpoint.older && 'older',
      endpoint.public && 'public',
      endpoint.assumed && `${endpoint.assumed} assumed`,
    ]
      .filter(Boolean)
      .join(', '),
    Object.keys(endpoint.request.properties ?? {}).join(', '),
  ]);
  const blocks = [
    '# Reference',
    'Generated from `schemas/` by `npm run generate`. `layar openapi` has every reply field.',
    '## A screen',
    table(['key', 'meaning'], described(screenSchema.properties)),
    '## Widgets',
    'Every node takes these, and any value may be an expression.',
    table(['property', 'meaning'], described(nodeProperties)),
    ...Object.entries<WidgetDefinition>(widgets).flatMap(widgetSection),
    '## Actions',
    'Every action takes `do`, its name, and may take `when`.',
    ...Object.entries<ActionDefinition>(actions).flatMap(actionSection),
    '## Functions',
    '`T` is any one type, `key` the quoted name of a field of `T`, and `F` the type of that field.',
    table(['function', 'gives', 'meaning'], signatures),
    'These take a quoted name, which the compiler looks up.',
    table(
      ['function', 'meaning'],
      Object.entries(lookups).map(([name, meaning]) => [code(name), meaning]),
    ),
    '## Problem codes',
    table(
      ['code', 'meaning'],
      Object.entries(problemCodes).map(([name, meaning]) => [code(name), meaning]),
    ),
    '## Lending rules',
    'None of this is legal advice. A market is recognised by its telephone country code.',
    table(['code', 'finds', 'markets', 'basis'], rules),
    "## An endpoint's file",
    table(['key', 'meaning'], described(endpointSchema.properties)),
    '## Endpoints',
    table(['name', 'wire', 'kind', 'payload'], calls),
  ];
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}
