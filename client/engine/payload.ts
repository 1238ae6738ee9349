import type { Json, JsonObject } from '../../schemas/values';

function prune(value: Json): Json {
  if (Array.isArray(value)) return value.filter((item) => item !== null).map(prune);
  // A picked file is an object too, but not a plain one.
  return value && Object.getPrototypeOf(value) === Object.prototype
    ? withoutMissing(value as JsonObject)
    : value;
}

/** Null is a missing value to a screen, so a payload leaves it out, at any depth. */
export function withoutMissing(payload: JsonObject): JsonObject {
  const present = Object.entries(payload).filter(([, value]) => value !== null);
  return Object.fromEntries(present.map(([name, value]) => [name, prune(value)]));
}
