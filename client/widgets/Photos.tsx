export function Photos(): null {
  return null;
}
