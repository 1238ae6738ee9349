import type { FastifyInstance } from 'fastify';
import type {
  Choices,
  Conflict,
  DraftStatus,
  ScopeName,
  ScopeQuery,
  SourceChanges,
  DraftSources,
} from '../../schemas/messages/editor';
import { shownAuditEntries, type AuditEntry } from '../../schemas/messages/audit';
import { kindOfFile } from '../../schemas/files/folder';
import { mapOf } from '../../schemas/files/shapes';
import { choiceOf, object, text } from '../../schemas/values';
import type { Vocabulary } from '../../schemas/endpoints/vocabulary';
import { LayarError } from '../base/errors';
import { screenEndpoints } from '../compiler/emit/endpoints';
import { iconNames } from '../compiler/icons';
import { encodeLike } from '../base/json/decode';
import { discardDraft, editDraft, followLive, readDraft, hashManifest, type Draft } from '../releases/drafts';
import { readAudit } from '../releases/audit';
import { currentNumber, getFiles, listHistory } from '../releases/history';
import type { FollowedReleases } from '../releases/releases';
import type { Store } from '../releases/store';
import { checkImage } from './checkImage';
import { toSources } from '../compiler/sources';
import type { Workspaces } from './workspaces';

export interface RouteOptions {
  store: Store;
  releases: FollowedReleases;
  workspaces: Workspaces;
  vocabulary: () => Vocabulary;
  needsSecondPerson: boolean;
}

const saveBody = object({ version: text, changes: mapOf({ type: ['string', 'null'] }) }, [
  'version',
  'changes',
]);
const scopeBody = object({ screen: text, market: text, origin: text }, ['screen', 'market', 'origin']);

export const choicesSchema = mapOf(choiceOf('mine', 'theirs'));

export async function releasesSince(store: Store, { baseNumber }: Draft): Promise<string[]> {
  const records = await listHistory(store, (await currentNumber(store)) - baseNumber);
  return records.map(({ author, note }) => `${author}: ${note}`);
}

export async function draftRoutes(
  app: FastifyInstance,
  { store, workspaces, vocabulary }: RouteOptions,
): Promise<void> {
  async function encodeSource(
    path: string,
    source: string,
    earlier: Uint8Array | undefined,
  ): Promise<Uint8Array> {
    const kind = kindOfFile(path);
    if (!kind) throw new LayarError('bad-file', `${path} is not a kind of file that screens are made of.`);
    if (kind !== 'asset') return encodeLike(earlier, source);
    const bytes = /^[\da-f]{64}$/.test(source) ? await store.read(`files/${source}`) : undefined;
    if (!bytes)
      throw new LayarError('not-found', `The image for ${path} is not on the server. Upload it again.`);
    checkImage(path, bytes);
    return bytes;
  }

  app.get('/workspace', async ({ author }): Promise<DraftSources> => {
    const { draft, files, status } = await workspaces.of(author);
    const changed = Object.entries(draft.base).filter(([path, digest]) => draft.files[path] !== digest);
    const added = Object.keys(draft.files).filter((path) => !draft.base[path]);
    const originals = {
      ...toSources(await getFiles(store, Object.fromEntries(changed))),
      ...Object.fromEntries(added.map((path) => [path, null])),
    };
    return { sources: toSources(files), originals, status };
  });

  app.get('/version', async ({ author }) => {
    const [draft, live] = [await readDraft(store, author), await currentNumber(store)];
    return {
      version: hashManifest(draft.files),
      base: draft.baseNumber,
      live,
      isBehind: draft.baseNumber !== live,
    };
  });

  app.post<{ Body: { choices: Choices } }>(
    '/follow',
    { config: { role: 'viewer' }, schema: { body: object({ choices: choicesSchema }, ['choices']) } },
    async ({ author, body }): Promise<Conflict> => {
      const since = await releasesSince(store, await readDraft(store, author));
      return { clashes: await followLive(store, author, body.choices), since };
    },
  );

  app.post<{ Body: { version: string; changes: SourceChanges } }>(
    '/save',
    { schema: { body: saveBody }, bodyLimit: 8 * 1024 * 1024 },
    async ({ author, body }): Promise<DraftStatus> => {
      const { files } = await workspaces.of(author);
      const changes = new Map<string, Uint8Array | null>();
      for (const [path, source] of Object.entries(body.changes))
        changes.set(path, source === null ? null : await encodeSource(path, source, files.get(path)));
      await editDraft(store, author, body.version, changes);
      return (await workspaces.of(author)).status;
    },
  );

  app.post('/discard', ({ author }) => discardDraft(store, author).then(() => ({})));

  app.post<{ Body: ScopeQuery }>(
    '/scope',
    { config: { role: 'viewer' }, schema: { body: scopeBody } },
    async ({ author, body }): Promise<ScopeName[]> =>
      store.compiler.findNames((await workspaces.of(author)).files, body),
  );

  app.get('/vocabulary', () => ({ ...vocabulary(), endpoints: screenEndpoints(vocabulary()) }));
  app.get('/audit', async (): Promise<AuditEntry[]> => {
    const entries: AuditEntry[] = [];
    for await (const entry of readAudit(store, shownAuditEntries)) entries.unshift(entry);
    return entries;
  });
  app.get('/icons', () => iconNames());
}
