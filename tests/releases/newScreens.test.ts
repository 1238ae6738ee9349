// In a folder of version 1, a screen without "format" is read in the first format. A new one must not be, by a slip.
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { push } from '../../server/releases/deploy/deploy';
import { editDraft, publishDraft, readDraft, hashManifest } from '../../server/releases/drafts';
import { currentRecord } from '../../server/releases/history';
import { followStore } from '../../server/releases/releases';
import { restore } from '../../server/releases/restore';
import { smallScreens } from '../support/screens';
import { openTestStore } from '../support/stores';

const plain = { title: 'A loan', sections: [{ widget: 'text', text: 'Hello' }] };
const reading = { ...plain, params: { orderId: 'id' }, data: { loan: { endpoint: 'loan-details' } } };
const needsKey = 'system/mine.json: until `layar upgrade` has run, a new screen needs "format": 2';
const write = (screens: string, screen: object, name = 'mine') =>
  writeFileSync(join(screens, `system/${name}.json`), JSON.stringify(screen));

async function follow(screens: string, isMock = false) {
  const store = await openTestStore(screens);
  const releases = await followStore(store, screens, () => {}, { isMock });
  onTestFinished(() => releases.close());
  return { store, releases };
}

test.each([false, true])(
  'a new screen by hand is refused until it names its format (mock: %s)',
  async (isMock) => {
    const screens = smallScreens();
    const { releases } = await follow(screens, isMock);
    write(screens, reading);
    await releases.refresh();
    expect(releases.refusal!()).toContain(needsKey);
    expect(releases.current().summaries.has('mine')).toBe(false);
    write(screens, { ...reading, format: 2 });
    // This one means the same in both formats.
    write(screens, plain, 'plain');
    await releases.refresh();
    expect([...releases.current().summaries.keys()]).toEqual(expect.arrayContaining(['mine', 'plain']));
  },
);

test('so is one in a draft, a staged release or a push', async () => {
  const { store } = await follow(smallScreens());
  const version = hashManifest((await readDraft(store, 'asha')).files);
  await editDraft(
    store,
    'asha',
    version,
    new Map([['system/mine.json', Buffer.from(JSON.stringify(reading))]]),
  );
  await expect(publishDraft(store, 'asha', 'New')).rejects.toThrow(needsKey);
  await expect(publishDraft(store, 'asha', 'New', { audience: { percent: 5 } })).rejects.toThrow(needsKey);
  const checkout = smallScreens();
  write(checkout, reading);
  await expect(push(store, checkout, { author: 'dev', note: 'New' })).rejects.toThrow(needsKey);
});

test('one that a server finds as it starts is served, and can be restored long after', async () => {
  const screens = smallScreens();
  await (await follow(screens)).releases.close();
  write(screens, reading);
  const { store, releases } = await follow(screens);
  expect(releases.current().summaries.has('mine')).toBe(true);
  const { number } = (await currentRecord(store))!;
  rmSync(join(screens, 'system/mine.json'));
  await releases.refresh();
  write(screens, plain, 'plain');
  await releases.refresh();
  expect((await restore(store, number, 'asha')).record.number).toBe(number + 3);
});
