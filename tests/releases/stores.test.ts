// One suite, run on both stores.
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { addAccount, isPasswordRight, listAccounts, removeAccount } from '../../server/releases/accounts';
import { pull, push } from '../../server/releases/deploy/deploy';
import { discardDraft, editDraft, publishDraft, readDraft, hashManifest } from '../../server/releases/drafts';
import {
  currentRecord,
  getFiles,
  keepImages,
  listHistory,
  prune,
  putFiles,
} from '../../server/releases/history';
import type { ClashError } from '../../server/releases/merge/mergeSnapshots';
import { restore } from '../../server/releases/restore';
import { followStore } from '../../server/releases/releases';
import { readSnapshot } from '../../server/base/snapshot';
import { writeJson } from '../../server/base/storage/bucket';
import { hasPostgres, startPostgres } from '../support/postgres';
import { editFile, smallScreens } from '../support/screens';
import { scratchFolder } from '../support/servers';
import { currentText, draftEdit, openTestStore } from '../support/stores';

const postgres = hasPostgres ? await startPostgres() : undefined;
const words = 'text/id.json';
const deployer = { author: 'deployer', note: 'Deployed' };

describe.for(['folder', 'PostgreSQL'])('the %s store', (kind) => {
  const it = test.skipIf(kind === 'PostgreSQL' && !hasPostgres);

  async function seeded() {
    const screens = smallScreens();
    const location = kind === 'folder' ? screens : await postgres!.newDatabase();
    const reopen = async () => {
      const opened = await openTestStore(location);
      onTestFinished(() => opened.close());
      return opened;
    };
    const store = await reopen();
    await (await followStore(store, screens, () => {})).close();
    return { store, screens, reopen };
  }

  it('begins with the folder as release 1', async () => {
    const { store, screens } = await seeded();
    const [first, ...others] = await listHistory(store);
    expect([first, others]).toMatchObject([{ number: 1, note: 'The first release' }, []]);
    expect(await getFiles(store, first!.files)).toEqual(await readSnapshot(screens));
  });

  it('publishes a draft with who, when and a note, and not before', async () => {
    const { store, reopen } = await seeded();
    await draftEdit(store, 'editor-a', words, 'Bayar Segera', 'Bayar Sekarang');
    expect(await currentText(store, words)).toContain('Bayar Segera');

    const { record } = await publishDraft(await reopen(), 'editor-a', 'Plainer words');
    expect(record).toMatchObject({ number: 2, author: 'editor-a', note: 'Plainer words' });
    expect(Date.parse(record.time)).toBeGreaterThan(0);
    expect(await currentText(store, words)).toContain('Bayar Sekarang');
    expect(await readDraft(store, 'editor-a')).toMatchObject({ baseNumber: 2, files: record.files });
    expect(await publishDraft(store, 'editor-a', 'Again')).toMatchObject({ isNew: false });
  });

  it('refuses to publish an error, and keeps the draft', async () => {
    const { store } = await seeded();
    const draft = await draftEdit(store, 'editor-a', words, '"failedTitle"', '"failedTitel"');
    await expect(publishDraft(store, 'editor-a', 'Oops')).rejects.toThrow(/no text "system.failedTitle"/);
    expect(await listHistory(store)).toHaveLength(1);
    expect(await readDraft(store, 'editor-a')).toEqual(draft);
    await discardDraft(store, 'editor-a');
    expect((await readDraft(store, 'editor-a')).files).toEqual(draft.base);
  });

  it('keeps every draft that touches something else in one file, published at once', async () => {
    const { store, reopen } = await seeded();
    const old = ['Bayar Segera', '"Batal"', '"Tutup"', '"Kirim"'];
    for (const [index, text] of old.entries())
      await draftEdit(store, `editor-${index}`, words, text, text.replace(/\w/, `${index}$&`));
    await Promise.all(old.map(async (_, index) => publishDraft(await reopen(), `editor-${index}`, 'Mine')));
    const text = await currentText(store, words);
    for (const changed of ['0Bayar Segera', '1Batal', '2Tutup', '3Kirim']) expect(text).toContain(changed);
    expect((await listHistory(store)).map(({ number }) => number)).toEqual([5, 4, 3, 2, 1]);
  });

  it('reports a true clash, and overwrites only by choice', async () => {
    const { store } = await seeded();
    await draftEdit(store, 'editor-a', words, 'Bayar Segera', 'Bayar Sekarang');
    await draftEdit(store, 'editor-b', words, 'Bayar Segera', 'Lunasi');
    await publishDraft(store, 'editor-a', 'First');
    const { clashes } = (await publishDraft(store, 'editor-b', 'Second').catch((e) => e)) as ClashError;
    expect(clashes).toMatchObject([
      { file: words, place: 'repay.payNow', mine: '"Lunasi"', theirs: '"Bayar Sekarang"' },
    ]);
    expect(await currentText(store, words)).toContain('Bayar Sekarang');
    await publishDraft(store, 'editor-b', 'Second', { choices: { [clashes[0]!.id]: 'mine' } });
    expect(await currentText(store, words)).toContain('"Lunasi"');
  });

  it('refuses a save from a stale tab, and a path outside the folder', async () => {
    const { store } = await seeded();
    const stale = hashManifest((await readDraft(store, 'editor-a')).files);
    const { files } = await draftEdit(store, 'editor-a', words, 'Bayar Segera', 'Bayar Sekarang');
    const save = (version: string, path: string) =>
      editDraft(store, 'editor-a', version, new Map([[path, Buffer.from('{}')]]));
    await expect(save(stale, 'a/b.json')).rejects.toThrow(/another tab/);
    for (const path of ['../up.json', '/root.json', '.layar/current', 'a\\b.json', 'APP.json', 'app.json/x'])
      await expect(save(hashManifest(files), path)).rejects.toThrow(path);
  });

  it('restores any release as a new one', async () => {
    const { store } = await seeded();
    await draftEdit(store, 'editor-a', words, 'Bayar Segera', 'Bayar Sekarang');
    await publishDraft(store, 'editor-a', 'Plainer words');
    await restore(store, 1, 'editor-b');
    expect(await currentText(store, words)).toContain('Bayar Segera');
    await restore(store, 2, 'editor-b');
    expect(await currentText(store, words)).toContain('Bayar Sekarang');
    expect(await currentRecord(store)).toMatchObject({ number: 4, note: 'Restored release 2' });
    await expect(restore(store, 9, 'editor-b')).rejects.toThrow('There is no release 9.');
  });

  it('drops a release only when it is both old and far back, and no file of a draft', async () => {
    const { store } = await seeded();
    await draftEdit(store, 'slow', words, '"Batal"', '"Batalkan"');
    for (const round of [1, 2, 3]) {
      await draftEdit(store, 'quick', words, /Bayar Segera\d?/, `Bayar Segera${round}`);
      await publishDraft(store, 'quick', 'More');
    }
    const pruned = async () => {
      await store.locked((bucket) => prune(bucket, { releases: 2, days: 30 }));
      return [(await listHistory(store)).map(({ number }) => number), (await store.list('files')).length];
    };
    const [young, files] = await pruned();
    expect(young).toEqual([4, 3, 2, 1]);
    const clock = vi.spyOn(Date, 'now').mockReturnValue(Date.now() + 31 * 86_400_000);
    expect(await pruned().finally(() => clock.mockRestore())).toEqual([[4, 3], Number(files) - 1]);
    await publishDraft(store, 'slow', 'At last');
    expect(await currentText(store, words)).toMatch(/Batalkan[^]*Bayar Segera3/);
  });

  it('does not grow with each save, and keeps an image that was just uploaded', async () => {
    const { store } = await seeded();
    const { image } = await store.locked(async (bucket) => {
      const manifest = await putFiles(bucket, new Map([['image', Buffer.from('<svg/>')]]));
      await keepImages(bucket, Object.values(manifest));
      return manifest;
    });
    const before = (await store.list('files')).length;
    for (let save = 0; save < 31; save++)
      await draftEdit(store, 'editor-a', words, /Bayar Segera\d*/, `Bayar Segera${save}`);
    expect((await store.list('files')).length).toBe(before + 2);
    expect(await store.list('files')).toContain(image);
    expect(await publishDraft(store, 'editor-a', 'At last')).toMatchObject({ isNew: true });
  });

  it("pushes a folder's changes without losing staff's, and pulls theirs back", async () => {
    const { store } = await seeded();
    const checkout = scratchFolder();
    await pull(store, checkout);
    await draftEdit(store, 'editor-a', words, 'Bayar Segera', 'Bayar Sekarang');
    await publishDraft(store, 'editor-a', 'Plainer words');

    editFile(join(checkout, words), (text) => text.replace('"Batal"', '"Batalkan"'));
    await push(store, checkout, deployer);
    expect(await currentText(store, words)).toMatch(/Batalkan[^]*Bayar Sekarang/);
    expect(await push(store, checkout, deployer)).toMatchObject({ published: { isNew: false } });

    editFile(join(checkout, words), (text) => text.replace('Bayar Segera', 'Lunasi'));
    await expect(push(store, checkout, deployer)).rejects.toThrow(/repay.payNow[^]*Lunasi[^]*Sekarang/);
    await expect(pull(store, checkout)).rejects.toThrow(/Nothing was overwritten/);
    expect((await pull(store, checkout, true)).changed).toEqual([words]);
    expect(await readSnapshot(checkout)).toEqual(await getFiles(store, (await currentRecord(store))!.files));
  });

  it('keeps accounts, with no password in them', async () => {
    const { store } = await seeded();
    await addAccount(store, 'editor-a', 'correct horse');
    await expect(addAccount(store, 'editor-a', 'another horse')).rejects.toThrow(/exists already/);
    await expect(addAccount(store, '../x', 'another horse')).rejects.toThrow(/A name is/);
    await expect(addAccount(store, 'editor-b', 'short')).rejects.toThrow(/at least 10/);
    expect(await listAccounts(store)).toEqual(['editor-a']);
    expect(String(await store.read('accounts/editor-a'))).not.toContain('horse');
    expect(await isPasswordRight(store, 'editor-a', 'correct horse')).toBe(true);
    expect(await isPasswordRight(store, 'editor-a', 'correct horsE')).toBe(false);
    await removeAccount(store, 'editor-a');
    expect(await isPasswordRight(store, 'editor-a', 'correct horse')).toBe(false);
  });

  it('refuses a newer format, at opening and while open', async () => {
    const { store, reopen } = await seeded();
    await writeJson(store, 'format', 2);
    const refusal = 'The store is in format 2, and this Layar reads only up to 1. Upgrade Layar.';
    await expect(reopen()).rejects.toThrow(refusal);
    await expect(restore(store, 1, 'editor-a')).rejects.toThrow(refusal);
  });
});
