import { parse } from 'jsonc-parser';
import { expect, test } from 'vitest';
import { shippedVocabulary } from '../../../schemas/endpoints/shippedVocabulary';
import { compile, compileScreen, fixed } from '../../../tests/support/sources';
import { inflateScreen } from '../cache';
import { stripMarks } from '../stripMarks';
import { alignFormats, findOldScreens, migrate, migrateFiles } from './migrate';

const version2 = fixed.edited('app.json', (app) => Object.assign(app, { formatVersion: 2 }));
const orderId = ['get', 'params', 'orderId'];
const reading = { params: { orderId: 'id' }, data: { loan: { endpoint: 'loan-details' } } };
const button = (...onTap: object[]) => ({ widget: 'button', label: 'Go', onTap });
const inEnglish = (release, name: string) => release.markets[0].screens.get('en').get(name);

test('in a folder of version 2 a screen needs no key to pass its params on', () => {
  const payloadOf = (screen: object, more = {}) => compileScreen(screen, more).screen!.reads.loan!.payload;
  expect(payloadOf(reading, version2)).toEqual(['object', { orderId }]);
  expect(payloadOf({ ...reading, format: 2 })).toEqual(['object', { orderId }]);
  expect(payloadOf(reading)).toEqual(['const', {}]);
  expect(payloadOf({ ...reading, format: 1 }, version2)).toEqual(['const', {}]);
});

test('the written migration compiles to the same screens, keeps comments, and is final', () => {
  const path = 'loans/loan-details.json';
  const old = new Map(fixed.files).set(path, Buffer.from(`// Mine\n${fixed.sourceOf(path)}`));
  const migrated = migrateFiles(old, shippedVocabulary);
  const screensOf = (files) =>
    compile(files).cachedScreens.map(({ bytes }) => stripMarks(inflateScreen(bytes)));
  expect(screensOf(migrated)).toEqual(screensOf(old));
  expect(String(migrated.get(path))).toMatch(/^\/\/ Mine/);
  expect([...migrated.values()].join()).not.toContain('keepAs');
  expect(migrate(migrated, shippedVocabulary)).toEqual([]);
  expect(alignFormats(shippedVocabulary, old, migrated)).toEqual([migrated, migrated]);
  expect(findOldScreens(old, shippedVocabulary)).toContainEqual(
    expect.objectContaining({ file: path, severity: 'warning' }),
  );
  expect(findOldScreens(migrated, shippedVocabulary)).toEqual([]);
  expect(alignFormats(shippedVocabulary, old, old)[0]).toBe(old);
});

test('a fragment that an old and a new screen share behaves for each as it did', () => {
  const screen = { title: 'A', params: { orderId: 'id' }, sections: [{ widget: 'part' }] };
  const { release, errors } = compileScreen(screen, {
    'mine/newer.json': { ...screen, format: 2 },
    'fragments/part.json': { data: reading.data, sections: [button({ do: 'validate' })] },
  });
  expect(errors).toEqual([]);
  const [older, newer] = ['test', 'newer'].map((name) => inEnglish(release, name));
  expect([older.reads.loan.payload, newer.reads.loan.payload]).toEqual([
    ['const', {}],
    ['object', { orderId }],
  ]);
  expect(older.sections[0].events.onTap[0].args).toEqual([
    'object',
    { toast: ['get', 'computed', 'toastsErrors'] },
  ]);
  expect([older.computed.toastsErrors, newer.computed.toastsErrors]).toEqual([true, false]);
});

test("an old screen's address takes nothing along, and any parameter", () => {
  const link = { url: '/test', with: { from: 'sms' } };
  const { screen } = compileScreen({
    params: { orderId: 'id' },
    sections: [{ widget: 'button', label: 'Go', link }],
  });
  expect(screen!.sections[0]!.props[1].href).toEqual(['call', '$vet', '/test', ['const', { from: 'sms' }]]);
});

test('a problem in a migrated screen is at its line in the file', () => {
  const source = `{ "title": "A", "params": { "orderId": "id" }, "data": { "loan": { "endpoint": "loan-details" } }, "sections": [{ "widget": "buton" }] }`;
  expect(compileScreen(source).errors).toMatchObject([{ line: 1, column: source.indexOf('"buton"') + 1 }]);
});

function keeping(name: string) {
  const screen = {
    title: 'A',
    stored: { kept: 'text' },
    fields: { [name]: { type: 'text', keepAs: 'kept' } },
    sections: [
      { widget: 'input', field: name, label: 'A' },
      button({ do: 'set', values: { [name]: 'x' } }, { do: 'reset' }),
    ],
  };
  expect(compileScreen(screen).errors).toEqual([]);
  const files = new Map([['a/test.json', Buffer.from(JSON.stringify(screen))]]);
  return parse(String(migrateFiles(files, shippedVocabulary).get('a/test.json')));
}

test('keepAs becomes a first value, and a store after each way in which the field changes', () => {
  const [store, clear] = ['noteStore', 'noteClear'].map((action) => ({ do: 'run', action }));
  expect(keeping('note')).toMatchObject({
    fields: { note: { initial: "{{ stored.kept ?? '' }}" } },
    sections: [{ onChange: [store] }, { onTap: [{ do: 'set' }, store, clear, { do: 'reset' }] }],
    actions: {
      noteStore: { steps: [{ do: 'store', values: { kept: '{{ fields.note }}' } }] },
      noteClear: { steps: [{ do: 'store', values: { kept: null } }] },
    },
  });
});

test('an identity number that keepAs kept is dropped', () => {
  const { fields, onEnter, actions } = keeping('pan');
  expect([fields, onEnter, actions]).toEqual([
    { pan: { type: 'text' } },
    [{ do: 'store', values: { kept: null } }],
    undefined,
  ]);
});
