// A live server with a few screens and no journeys, and people who use its editor's routes.
import type { Role } from '../../schemas/messages/editor';
import type { ServeOptions } from '../../server/cli/startServer';
import { addAccounts, password } from './editor';
import { editorApi } from './editorApi';
import { projectWith } from './projects';
import { smallScreens } from './screens';
import { startServer, writeProfile } from './servers';

/** Three texts that the page at `/` shows. */
export const textKeys = ['notFoundHeading', 'notFoundText', 'notFoundTitle'] as const;
export const reworded = (key: string, words: string) => (text: string) =>
  text.replace(new RegExp(`("${key}": )".*"`), `$1"${words}"`);

export const projectWithoutJourneys = (files: Record<string, unknown> = {}) =>
  projectWith(files, smallScreens());

export const nowhereProfile = () => writeProfile({ baseUrl: 'http://127.0.0.1:9' });

export async function signedIn(origin: string, name: string) {
  const api = editorApi(origin);
  await api.ask('/api/sign-in', { name, password });
  const post = (route: string, body: object = {}) => api.ask(`/api/${route}`, body);
  return {
    ...api,
    name,
    post,
    /** Sends the version of this person's draft along. */
    submit: async (route: 'publish' | 'ask', body: object = {}) =>
      post(route, { note: 'A change', version: (await api.ask('/api/version')).body.version, ...body }),
    reword: (key: string, words: string) => api.edit(['text/en.json'], reworded(key, words)),
    draftText: async () => (await api.workspace()).sources['text/en.json'],
    overview: async () => (await api.ask('/api/overview')).body,
    read: async (author: string) => (await post('review', { author, choices: {} })).body,
  };
}
export type Person = Awaited<ReturnType<typeof signedIn>>;

export async function startOffice<Name extends string>(
  roles: Record<Name, Role>,
  options: Partial<ServeOptions> = {},
) {
  const { screens = projectWithoutJourneys().screens } = options;
  await addAccounts(screens, ...Object.entries(roles).map((entry) => entry.join(':')));
  const limits = { requestsPerMinuteByAddress: 1e6 };
  const server = await startServer({ profile: nowhereProfile(), limits, ...options, screens });
  const people = {} as Record<Name, Person>;
  for (const name of Object.keys(roles) as Name[]) people[name] = await signedIn(server.origin, name);
  /** The page at `/`, as a borrower with this query gets it. */
  const seen = async (query = '') => (await fetch(`${server.origin}/?type=1&${query}`)).text();
  return { ...server, screens, people, seen };
}
