export function Wide(): null {
  return null;
}
