// Pieces shared by the schemas of the files that people edit.
import type { FromSchema, JSONSchema } from 'json-schema-to-ts';
import type { Json, JsonObject } from '../values';

// `FileOf` knows these by their comments.
export const anything = { $comment: 'any value' } as const;
export const anyObject = { type: 'object', $comment: 'any object' } as const;
/** Nodes and actions are validated one by one, each against the schema that its name picks. */
export const nodes = { type: 'array', items: anyObject, holds: 'nodes' } as const;
export const chain = { type: 'array', items: anyObject, holds: 'actions' } as const;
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
): ReturnType<typeof mapOf<Value>> & { propertyNames: typeof identifier } {
  return { ...mapOf(value), propertyNames: identifier };
}

export const typeSpec = {
  ...anything,
  description:
    'One of "text", "id", "integer", "money", "decimal", "date", "boolean", "image" and "icon"; [type] for a list; { "name": type } for an object.',
} as const;

/** The type of a file that has passed this schema. */
export type FileOf<Schema extends JSONSchema> = FromSchema<
  Schema,
  {
    keepDefaultedPropertiesOptional: true;
    deserialize: [
      { pattern: typeof anything; output: Json },
      { pattern: { $comment: 'any object' }; output: JsonObject },
    ];
  }
>;

/** A node or an action as it is written. */
export type Written = JsonObject;
