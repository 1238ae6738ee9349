// Pieces shared by the schemas of the files that people edit.
import type { Json, JsonObject } from '../values';

export const anything = {} as const;
export const anyObject = { type: 'object' } as const;
/** Nodes and actions are validated one by one, each against the schema that its name picks. */
export const nodes = { type: 'array', items: { type: 'object' }, holds: 'nodes' } as const;
export const chain = { type: 'array', items: { type: 'object' }, holds: 'actions' } as const;
export const identifier = { type: 'string', pattern: '^[A-Za-z][A-Za-z0-9_]*$' } as const;

export function mapOf<const Value>(value: Value): {
  readonly type: 'object';
  readonly additionalProperties: Value;
} {
  return { type: 'object', additionalProperties: value };
}

/** A map whose keys are read from expressions, so each must be a plain name. */
export function namedMapOf<const Value>(
  value: Value,
): ReturnType<typeof mapOf<Value>> & { propertyNames: object } {
  return { ...mapOf(value), propertyNames: identifier };
}

export const typeSpec = {
  description:
    'One of "text", "id", "integer", "money", "boolean", "image" and "icon"; [type] for a list; { "name": type } for an object.',
} as const;

export interface Declaration {
  type: Json;
  description?: string;
  default?: Json;
}

/** A node or an action as it is written. */
export type Written = JsonObject;
