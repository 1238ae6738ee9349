import { expect } from 'vitest';
import { shippedVocabulary } from '../../schemas/endpoints/shippedVocabulary';
import { editDraft, readDraft, hashManifest } from '../../server/releases/drafts';
import { currentRecord } from '../../server/releases/history';
import { openStore, type Store } from '../../server/releases/store';
import { createCompiler } from '../../server/releases/worker/compiler';
import './worker';

export const openTestStore = (location: string) =>
  openStore(
    location,
    createCompiler(() => shippedVocabulary),
  );

export const currentText = async (store: Store, path: string) =>
  String(await store.read(`files/${(await currentRecord(store))!.files[path]}`));

/** Replaces some text in a file of someone's draft. */
export async function draftEdit(
  store: Store,
  author: string,
  path: string,
  from: string | RegExp,
  to: string,
) {
  const { files } = await readDraft(store, author);
  const text = String(await store.read(`files/${files[path]}`));
  expect(text).toMatch(from);
  return editDraft(
    store,
    author,
    hashManifest(files),
    new Map([[path, Buffer.from(text.replace(from, to))]]),
  );
}
