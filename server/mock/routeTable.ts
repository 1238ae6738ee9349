import { pathParameters } from '../../schemas/endpoints/definition';
import type { Endpoints } from '../../schemas/endpoints/vocabulary';
import { getBinding, type EndpointBinding } from '../lender/profile/binding';
import type { Profile } from '../lender/profile/profile';

export interface Route {
  binding: EndpointBinding;
  /** The profile in whose words it is called and answers. */
  dialect: Profile;
}

export type FindRoute = (
  method: string,
  path: string,
) => (Route & { parameters: Record<string, string> }) | undefined;

const escape = (text: string): string => text.replace(/[.*+?^$()|[\]\\]/g, '\\$&');

/** Each endpoint at its plain path in the catalogue's own words, and at the profile's path in the profile's. */
export function routeTable(endpoints: Endpoints, profile: Profile): FindRoute {
  const routes = new Map<string, Route>();
  const bases = [profile, ...Object.values(profile.markets ?? {})].flatMap(({ baseUrl }) =>
    baseUrl ? [new URL(baseUrl).pathname.replace(/\/$/, '')] : [],
  );
  for (const dialect of [{ baseUrl: profile.baseUrl }, profile]) {
    for (const [name, endpoint] of Object.entries(endpoints)) {
      const binding = getBinding(name, endpoint, dialect);
      for (const base of ['', binding.basePath, ...bases])
        routes.set(`${binding.method} ${base}${binding.path}`, { binding, dialect });
    }
  }
  // Of /loans/{id}/charges/template and /loans/{id}/charges/{chargeId}, the one with fewer parameters is tried first.
  const templates = [...routes]
    .map(([key, route]) => ({ key, route, names: pathParameters(key) }))
    .filter(({ names }) => names.length > 0)
    .toSorted((a, b) => a.names.length - b.names.length)
    .map((template) => ({
      ...template,
      pattern: new RegExp(`^${escape(template.key).replace(/\{[^{}/]+\}/g, '([^/]+)')}$`),
    }));

  return (method, path) => {
    const key = `${method} ${path}`;
    const exact = routes.get(key);
    if (exact) return { ...exact, parameters: {} };
    const template = templates.find(({ pattern }) => pattern.test(key));
    const values = template?.pattern.exec(key)?.slice(1).map(decodeURIComponent) ?? [];
    return (
      template && {
        ...template.route,
        parameters: Object.fromEntries(template.names.map((name, index) => [name, values[index] ?? ''])),
      }
    );
  };
}

/** Endpoints that share a method and a path, as a lender's may, get paths of their own, so that the mock can tell them apart. */
export function withDistinctPaths(profile: Profile, endpoints: Endpoints): Profile {
  const paths = { ...profile.paths };
  const taken = new Set<string>();
  for (const [name, endpoint] of Object.entries(endpoints)) {
    const { method, path } = getBinding(name, endpoint, profile);
    const key = `${method} ${path.replace(/\{[^{}/]+\}/g, '{}')}`;
    if (taken.has(key)) paths[name] = `/${name}${path}`;
    taken.add(key);
  }
  return { ...profile, paths };
}
