import type { FastifyInstance } from 'fastify';
import type { DraftStatus, ScopeName, ScopeQuery, SourceChanges, Workspace } from '../../schemas/editor';
import { kindOfFile } from '../../schemas/files/folder';
import { mapOf } from '../../schemas/files/shapes';
import { object, text } from '../../schemas/values';
import type { Vocabulary } from '../../schemas/vocabulary';
import { iconNames } from '../compiler/icons';
import { encodeLike } from '../json/decode';
import { discardDraft, editDraft } from '../releases/drafts';
import { getFiles } from '../releases/history';
import type { FollowedReleases } from '../releases/releases';
import type { Store } from '../releases/stores/store';
import { checkImage } from './checkImage';
import type { Desks } from './desks';
import { sourcesOf } from './sources';

export interface RouteOptions {
  store: Store;
  releases: FollowedReleases;
  desks: Desks;
  vocabulary: () => Vocabulary;
}

const saveBody = object({ version: text, changes: mapOf({ type: ['string', 'null'] }) }, [
  'version',
  'changes',
]);
const scopeBody = object({ screen: text, market: text, origin: text }, ['screen', 'market', 'origin']);

export async function draftRoutes(
  app: FastifyInstance,
  { store, desks, vocabulary }: RouteOptions,
): Promise<void> {
  async function bytesOf(path: string, source: string, earlier: Uint8Array | undefined): Promise<Uint8Array> {
    const kind = kindOfFile(path);
    if (!kind) throw new Error(`${path} is not a kind of file that screens are made of.`);
    if (kind !== 'asset') return encodeLike(earlier, source);
    const bytes = /^[\da-f]{64}$/.test(source) ? await store.read(`files/${source}`) : undefined;
    if (!bytes) throw new Error(`The image for ${path} is not on the server. Upload it again.`);
    checkImage(path, bytes);
    return bytes;
  }

  app.get('/workspace', async ({ author }): Promise<Workspace> => {
    const { draft, files, status } = await desks.of(author);
    const changed = Object.entries(draft.base).filter(([path, digest]) => draft.files[path] !== digest);
    const added = Object.keys(draft.files).filter((path) => !draft.base[path]);
    const originals = {
      ...sourcesOf(await getFiles(store, Object.fromEntries(changed))),
      ...Object.fromEntries(added.map((path) => [path, null])),
    };
    return { sources: sourcesOf(files), originals, status };
  });

  app.get('/version', async ({ author }) => ({ version: (await desks.of(author)).status.version }));

  app.post<{ Body: { version: string; changes: SourceChanges } }>(
    '/save',
    { schema: { body: saveBody }, bodyLimit: 8 * 1024 * 1024 },
    async ({ author, body }): Promise<DraftStatus> => {
      const { files } = await desks.of(author);
      const changes = new Map<string, Uint8Array | null>();
      for (const [path, source] of Object.entries(body.changes))
        changes.set(path, source === null ? null : await bytesOf(path, source, files.get(path)));
      await editDraft(store, author, body.version, changes);
      return (await desks.of(author)).status;
    },
  );

  app.post('/discard', ({ author }) => discardDraft(store, author).then(() => ({})));

  app.post<{ Body: ScopeQuery }>(
    '/scope',
    { schema: { body: scopeBody } },
    async ({ author, body }): Promise<ScopeName[]> =>
      store.compiler.findNames((await desks.of(author)).files, body),
  );

  app.get('/vocabulary', () => vocabulary());
  app.get('/icons', () => iconNames());
}
