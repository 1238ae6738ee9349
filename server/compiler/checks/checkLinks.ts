// Links that are known when a screen is compiled must lead somewhere.
import { findRoute } from '../../../client/format/routes';
import { onlyDigits } from '../../../client/format/text';
import type { Route } from '../../../schemas/files/app';
import { nameOfFile } from '../../../schemas/files/folder';
import type { Expression } from '../../../schemas/messages/compiled';
import { asText, own } from '../../../schemas/values';
import { locate, type Place } from '../../base/json/places';
import { suggest } from '../../base/json/problems';
import { constantValue, isConstant, type Context } from '../emit/context';
import { reportIfShown } from './ifShown';

/** Why this screen can't send a borrower along that route. */
function findScreenFault(
  { screen: name, mockOnly }: Route,
  { project, screen, used }: Context,
): string | undefined {
  if (name === project.app.notFound)
    return 'This link leads to the page that says "not found". Choose another.';
  if (!mockOnly) return undefined;
  used.add('routes:');
  const from = nameOfFile(locate(screen).source.path);
  const isLive = project.routes.some((route) => route.screen === from && !route.mockOnly);
  return isLive ? `A live server does not serve "${name}", so this link would lead nowhere.` : undefined;
}

function findPathFault(path: string, context: Context): string | undefined {
  const { routes } = context.project;
  context.used.add('routes:');
  // The server's own paths. A broken route table has its own report.
  if (/^\/(api\/|_|healthz$)/.test(path) || routes.length === 0) return undefined;
  const paths = routes.map((route) => route.path);
  const route = routes[findRoute(paths, path)];
  if (!route) return `No page has the address ${path}.${suggest(path, paths)}`;
  return findScreenFault(route, context);
}

export function findAddressFault(address: string, context: Context): string | undefined {
  const link = address.trim();
  if (link === '' || link === '#') return 'This link has no address. Say where it leads, or hide it.';
  const [, path] = /^(?:\/?#)?(\/(?!\/)[^?#]*)/.exec(link) ?? [];
  if (path) return findPathFault(path, context);
  const [, scheme = '', rest = ''] = /^([a-z][a-z\d+.-]*):(.*)/is.exec(link) ?? [];
  const isSound: Record<string, boolean> = {
    '': /^(#|\/\/\w)/.test(link),
    http: URL.canParse(link) && rest.startsWith('//'),
    https: URL.canParse(link) && rest.startsWith('//'),
    tel: onlyDigits(rest).length >= 3,
    mailto: /.@./.test(rest),
  };
  if (own(isSound, scheme.toLowerCase()) ?? !/^(javascript|data|vbscript|blob|file|about)$/i.test(scheme))
    return undefined;
  return `"${link}" is not an address. Write it as /aboutUs, https://lender.example, tel:1800123456 or myapp://home.`;
}

/** `url` as the phone will vet it. Of `/loanDetails?orderId={{ … }}` the path is checked. */
export function vetted(url: Expression, params: Expression[], place: Place, context: Context): Expression {
  const code: Expression = ['call', '$vet', url, ...params];
  const start = Array.isArray(url) && url[0] === 'text' && typeof url[1] === 'string' ? url[1] : '';
  const known = isConstant(url) ? asText(constantValue(url)) : /^\/[^?#]*\?/.exec(start)?.[0];
  const fault = known === undefined ? undefined : findAddressFault(known, context);
  if (fault) reportIfShown(context, code, place, 'dead-link', fault);
  return code;
}

export function checkDestination(code: Expression, route: Route, place: Place, context: Context): void {
  const fault = findScreenFault(route, context);
  if (fault) reportIfShown(context, code, place, 'dead-link', fault);
}
