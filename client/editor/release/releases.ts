import { getDefaultStore } from 'jotai';
import type { Choices, PublishResult } from '../../../schemas/editor';
import { ask } from '../api';
import { say } from '../parts/Toast';
import { loadDraft, lookForNews, saveNow, statusAtom } from '../state/draft';

/** With `from`, only while that release is the current one. */
export async function restoreRelease(number: number, from?: number): Promise<void> {
  await saveNow();
  const { isNew, warning = '' } = await ask<PublishResult>('restore', { number, from });
  await lookForNews();
  say({
    text: isNew
      ? `Restored. Borrowers see release ${number} again. ${warning}`
      : 'Borrowers see exactly this already.',
  });
}

export async function publishDraft(note: string, choices: Choices): Promise<void> {
  const { version } = getDefaultStore().get(statusAtom);
  const { number, isNew, warning = '' } = await ask<PublishResult>('publish', { version, note, choices });
  await loadDraft();
  const action = { label: 'Take it back', run: () => restoreRelease(number - 1, number) };
  say(
    isNew
      ? { text: `Published. Borrowers see it now. ${warning}`, action }
      : { text: 'Borrowers see all of this already.' },
  );
}

export async function discardDraft(): Promise<void> {
  await saveNow().catch(() => {});
  await ask('discard', {});
  await loadDraft();
}
