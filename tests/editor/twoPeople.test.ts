// Two people's changes meet in a real store, from the editor and by a push.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, onTestFinished, test } from 'vitest';
import { imageInUse } from '../../schemas/messages/editor';
import { treeIn } from '../../client/authoring/patches';
import { flatten } from '../../client/authoring/variants';
import { pull, push, seed } from '../../server/releases/deploy/deploy';
import { discardDraft, editDraft, publishDraft, readDraft, hashManifest } from '../../server/releases/drafts';
import { currentRecord } from '../../server/releases/history';
import { ClashError } from '../../server/releases/merge/mergeSnapshots';
import { anyEdits, applyEdits, expectMerged, find, operations, sampleScreen } from '../support/drafts';
import { hasPostgres, startPostgres } from '../support/postgres';
import { writeFiles } from '../support/projects';
import { smallScreens } from '../support/screens';
import { scratchFolder } from '../support/servers';
import { currentText, openTestStore } from '../support/stores';

const postgres = hasPostgres ? await startPostgres() : undefined;
const file = 'mine/sample.json';
const signature = { author: 'b', note: 'Pushed' };
const { set, move } = operations;

const clashesOf = (work: Promise<unknown>) =>
  work.then(
    () => [],
    (error) => (error instanceof ClashError ? error.clashes : Promise.reject(error)),
  );

describe.for(['folder', 'PostgreSQL'])('the %s store', (kind) => {
  const it = test.skipIf(kind === 'PostgreSQL' && !hasPostgres);

  async function seeded() {
    const screens = smallScreens();
    writeFiles(screens, { [file]: sampleScreen });
    const store = await openTestStore(kind === 'folder' ? scratchFolder() : await postgres!.newDatabase());
    onTestFinished(() => store.close());
    await seed(store, screens, signature);
    async function edit(author: string, path: string, text: string | null) {
      const version = hashManifest((await readDraft(store, author)).files);
      await editDraft(store, author, version, new Map([[path, text === null ? null : Buffer.from(text)]]));
    }
    const publish = (author: string, choices = {}) => publishDraft(store, author, 'A change', { choices });
    return { store, edit, publish, live: () => currentText(store, file) };
  }

  it.for(['publish', 'push'])("a %s keeps another's differences, and stops at a clash", async (way) => {
    const { store, edit, publish, live } = await seeded();
    const checkout = scratchFolder();
    async function meet(first: (base: string) => string, second: (base: string) => string) {
      const base = await live();
      await pull(store, checkout, true);
      writeFileSync(join(checkout, file), second(base));
      await edit('a', file, first(base));
      if (way === 'publish') await edit('b', file, second(base));
      await publish('a');
      return clashesOf(way === 'push' ? push(store, checkout, signature) : publish('b'));
    }
    const sized = (name: string, size: string, market: string) => (base: string) =>
      set(base, find(base, name, market), 'size', size, market);

    const moved = (base: string) => move(base, find(base, 'b'), find(base, 'a'), 'before', 'indonesia');
    expect(await meet(moved, (base) => set(base, find(base, 'f'), 'hidden', true, 'indonesia'))).toEqual([]);
    expect(await meet(sized('d', 'logo', 'india'), sized('e', 'banner', 'indonesia'))).toEqual([]);
    const seenIn = async (market: string) =>
      flatten(treeIn(await live(), market))
        .filter(({ node }) => node.alt && !node.hidden)
        .map(({ node }) => ([node.alt, node.size] as string[]).join(' ').trim());
    expect(await seenIn('india')).toEqual(['a', 'b', 'c', 'd logo', 'e', 'f']);
    expect(await seenIn('indonesia')).toEqual(['b', 'a', 'c', 'd', 'e banner']);

    expect(await meet(sized('c', 'logo', 'india'), sized('c', 'banner', 'india'))).toMatchObject([
      { mine: '"banner"', theirs: '"logo"' },
    ]);
    expect(await seenIn('india')).toContain('c logo');
  });

  it('asks about an image that one removes and the other puts on a page', async () => {
    const { store, edit, publish } = await seeded();
    await edit('a', 'assets/status/review.svg', null);
    await edit('b', file, set(sampleScreen, find(sampleScreen, 'a'), 'src', 'status/review.svg'));
    await publish('b');
    const clashes = await clashesOf(publish('a'));
    expect(clashes).toMatchObject([{ file: 'assets/status/review.svg', place: imageInUse }]);
    await publish('a', { [clashes[0]!.id]: 'theirs' });
    expect((await currentRecord(store))!.files).toHaveProperty(['assets/status/review.svg']);
  });

  it('of two random drafts, publishes every change or stops at a clash, and changes nothing else', async () => {
    const { store, edit, publish, live } = await seeded();
    let clean = 0;
    await fc.assert(
      fc.asyncProperty(anyEdits, anyEdits, anyEdits, async (earlier, my, their) => {
        const base = applyEdits(sampleScreen, earlier, 'x');
        await edit('a', file, base);
        await publish('a');
        const [mine, theirs] = [applyEdits(base, my, 'm'), applyEdits(base, their, 't')];
        await edit('a', file, theirs);
        await edit('b', file, mine);
        await publish('a');
        const clashes = await clashesOf(publish('b'));
        await discardDraft(store, 'b');
        if (clashes.length > 0) {
          expect(await live()).toBe(theirs);
          return;
        }
        clean++;
        expectMerged(base, mine, theirs, await live());
      }),
      { seed: 1717, numRuns: 24 },
    );
    expect(clean).toBeGreaterThan(12);
  });
});
