import { isObject, type JsonObject } from '../../schemas/values';

/** Every object inside a parsed file, the file itself first. */
export function objectsIn(value: unknown): JsonObject[] {
  if (!value || typeof value !== 'object') return [];
  const inner = Object.values(value).flatMap(objectsIn);
  return isObject(value) ? [value, ...inner] : inner;
}
