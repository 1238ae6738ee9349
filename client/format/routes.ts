const withoutTrailingSlash = (path: string): string => path.replace(/(.)\/$/, '$1');

/** The position of the first route that matches: in exact letter case first, then in any. */
export function findRoute(paths: readonly string[], requested: string): number {
  const path = withoutTrailingSlash(requested || '/');
  const known = paths.map(withoutTrailingSlash);
  const exact = known.indexOf(path);
  return exact >= 0 ? exact : known.findIndex((candidate) => candidate.toLowerCase() === path.toLowerCase());
}
