import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import writeXlsxFile from 'write-excel-file/node';
import { readValue, withChanges } from '../../client/authoring/project';
import { addPluralForms, setWording } from '../../client/authoring/wording';
import { readSnapshot } from '../../server/base/snapshot';
import { toSources } from '../../server/compiler/sources';
import { exportTexts } from '../../server/compiler/texts/exportTexts';
import { importTexts } from '../../server/compiler/texts/importTexts';
import { readSheet, writeSheet } from '../../server/compiler/texts/sheet';
import { layar } from '../support/cli';
import { scratchFolder } from '../support/servers';
import { compileScreen, fixed } from '../support/sources';

const odd = ['=1+1', '+62 812', '-', '@home', "'=quoted", "'plain", 'a, "b"; c', 'two\nlines', ' spaced '];
const sources = {
  'app.json': JSON.stringify({ languages: { en: {}, id: {}, ru: {} } }),
  'text/en.json': JSON.stringify({
    pay: 'Pay {amount}',
    back: 'Back',
    days: { one: 'a day', other: '{count} days' },
    odd: Object.fromEntries(odd.entries()),
  }),
  'text/id.json': JSON.stringify({ pay: 'Bayar {amount}', back: 'Kembali', days: '{count} hari' }),
  'markets/bali.json': JSON.stringify({ language: 'id', text: { en: { back: 'Go back' } } }),
};

async function take(file: string | Buffer, into: Record<string, string> = sources) {
  const result = importTexts(into, await readSheet(Buffer.from(file)));
  return { ...result, after: withChanges(into, result.changes) };
}

/** The exported rows, with the cells named `key/column` typed over. */
function filledIn(cells: Record<string, string>, from: Record<string, string> = sources) {
  const rows = exportTexts(from);
  for (const [name, text] of Object.entries(cells)) {
    const [key, column] = name.split('/');
    rows.find(([first]) => first === key)![rows[0]!.indexOf(column!)] = text;
  }
  return rows;
}

describe.for(['xlsx', 'csv'] as const)('as %s', (format) => {
  const translate = async (cells: Record<string, string>, into = sources) =>
    take(await writeSheet(filledIn(cells), format), into);

  test('a round trip changes nothing, with or without the fingerprints', async () => {
    for (const rows of [exportTexts(sources), exportTexts(sources).map((row) => row.slice(0, -1))])
      expect(await take(await writeSheet(rows, format))).toMatchObject({
        changes: {},
        changed: 0,
        refusals: [],
        notices: [],
      });
  });

  test('any text comes back as it was typed', async () => {
    const texts = ['=A1', '<b>&amp;', 'भुगतान करें', 'é’ 😀', 'a\nb', '007', 'Apa?'];
    const cells = Object.fromEntries(texts.map((text, index) => [`odd.${index}/id`, text]));
    const { after } = await translate(cells);
    expect(Object.values(readValue(after, 'text/id.json', 'odd')!)).toEqual(texts);
  });

  test("only the translator's cells apply, and a colleague's rewording stays", async () => {
    const reworded = withChanges(sources, setWording(sources, 'back', 'en', 'Return')) as typeof sources;
    const { after, changed, notices } = await translate({ 'back/id': 'Balik' }, reworded);
    expect([
      changed,
      readValue(after, 'text/en.json', 'back'),
      readValue(after, 'text/id.json', 'back'),
    ]).toEqual([1, 'Return', 'Balik']);
    expect(notices).toEqual([expect.stringContaining('the English is now "Return"')]);
  });

  test('a cell that both changed is a clash, which can go either way', async () => {
    const reworded = withChanges(sources, setWording(sources, 'back', 'id', 'Mundur')) as typeof sources;
    const { refusals, changes } = await translate(
      { 'back/id': 'Balik', 'pay/id': 'Lunasi {amount}' },
      reworded,
    );
    expect([refusals, changes]).toEqual([[expect.stringMatching(/^Row 3: .*"Mundur".*"Balik"/)], {}]);
    const [, mark] = /delete "(.*?)"/.exec(refusals[0]!)!;
    const exported = exportTexts(sources)[2]!.at(-1)!.replace(mark!, '');
    const { after } = await translate({ 'back/id': 'Balik', 'back/exported': exported }, reworded);
    expect(readValue(after, 'text/id.json', 'back')).toBe('Balik');
    expect(await translate({ 'back/id': '' }, reworded)).toMatchObject({ changed: 0, refusals: [] });
  });

  test("a market's own wording has a row", async () => {
    expect(exportTexts(sources).find(([key]) => key === 'back (bali)')).toMatchObject({
      1: 'Go back',
      2: '',
    });
    const { after, changes } = await translate({ 'back (bali)/id': 'Pulang' });
    expect([Object.keys(changes), readValue(after, 'markets/bali.json', 'text', 'id')]).toEqual([
      ['markets/bali.json'],
      { back: 'Pulang' },
    ]);
  });
});

test('no CSV cell is a formula, and a plural text has a row for each form and no other', async () => {
  const sheet = String(await writeSheet(exportTexts(sources), 'csv'));
  expect(sheet).not.toMatch(/,"?[=+\-@]/);
  expect(sheet.match(/^days[.\w]*/gm)).toEqual(['days.one', 'days.few', 'days.many', 'days.other']);
});

test('a translated plural text is what the borrower reads', async () => {
  const plain = toSources(fixed.files);
  const project = withChanges(plain, addPluralForms(plain, 'loan.days', 'en'));
  const rows = filledIn(
    { 'loan.days.one/id': 'sehari', 'loan.days.other/id': '{count} hari kerja' },
    project,
  );
  const { after, notices } = await take(await writeSheet(rows, 'xlsx'), project);
  const { release } = compileScreen(
    { sections: [{ widget: 'text', text: "{{ t('loan.days', { count: 7 }) }}" }] },
    { 'text/en.json': after['text/en.json'], 'text/id.json': after['text/id.json'] },
  );
  expect(JSON.stringify(release!.markets[1]!.screens.get('id')!.get('test')!.sections)).toContain(
    '7 hari kerja',
  );
  expect(notices).toEqual([expect.stringContaining('Indonesian uses the row that ends in ".other"')]);
});

test('a form of its own splits a plain text, and a sheet with a row for the whole text still works', async () => {
  const plain = { ...sources, 'text/ru.json': '{ "days": "{count} дней" }' };
  const { after } = await take(
    'key,id,ru\ndays,{count} hari,\ndays.one,,{count} день\ndays.other,{count} hr,',
    plain,
  );
  expect(readValue(after, 'text/id.json', 'days')).toBe('{count} hr');
  expect(readValue(after, 'text/ru.json', 'days')).toMatchObject({
    one: '{count} день',
    other: '{count} дней',
  });
});

test.each([
  'key,id\nback,"Balik, ya"',
  'key, id\nback, "Balik, ya"',
  'sep=;\r\nKEY;ID\r\n;\r\nback;Balik, ya\r\n\r\n',
  'For review\n\nNotes\tId \tKey\nfine\t Balik, ya \t back',
  '"key","en","id"\n"back","","Balik, ya"\npay,,',
  'ID,key,id\n1,back,"Balik, ya"\n2,pay,\n3,,',
])('%j changes one text', async (sheet) => {
  const result = await take(sheet);
  expect(result).toMatchObject({ changed: 1, refusals: [] });
  expect(readValue(result.after, 'text/id.json')).toEqual({
    pay: 'Bayar {amount}',
    back: 'Balik, ya',
    days: '{count} hari',
  });
});

test.each([
  'ID,key,en\n1,back,Return',
  'key,en,id\nback,Return,row-1',
  'Id,key,en\n7c9e6679-7425,back,Return',
])('the row numbers of %j are not Indonesian', async (sheet) => {
  const { changes, notices } = await take(sheet);
  expect([Object.keys(changes), notices.join()]).toEqual([
    ['text/en.json'],
    expect.stringMatching(/left out: id/i),
  ]);
});

test('each mistake is refused with its row', async () => {
  expect(
    (await take('key,id\n\nbakc,A\npay,Bayar\nback,A,B\nback,{x}\nback,C\nodd.0,#NAME?')).refusals,
  ).toEqual([
    'Row 3: there is no text "bakc". Did you mean "back"?',
    'Row 4: the "id" text of "pay" has lost the placeholder {amount}.',
    'Row 5: it has more cells than the header. A text with a comma needs quotes.',
    'Row 6: the "id" text of "back" has the placeholder {x}, which this text does not take.',
    'Row 7: "back" is in row 6 too, with another "id" text.',
    expect.stringMatching(/^Row 8: .* error #NAME\?/),
  ]);
  await expect(take('key,fr\nback,Retour')).rejects.toThrow('en, id, ru');
});

test('no-break spaces change nothing; a rewritten date and a control character are refused', async () => {
  expect(await take('key,en\npay,Pay\u00a0{amount}')).toMatchObject({ changed: 0, refusals: [] });
  const dated = { ...sources, 'text/ru.json': '{ "back": "24/7" }' };
  expect((await take('key,ru\nback,24-Jul\nodd.0,A\0', dated)).refusals).toEqual([
    expect.stringMatching(/^Row 2: .*as a date/),
    expect.stringMatching(/^Row 3: .*control character/),
  ]);
});

test('a quote that is not closed is named by its row', async () => {
  await expect(take('key,id\npay,Bayar {amount}\nback,"Balik\nodd.0,A')).rejects.toThrow(
    'Row 3: a quote (")',
  );
  expect((await take('key,id\nback,"Balik\nodd.0,A"')).refusals).toEqual([
    expect.stringMatching(/^Row 2: a quote/),
  ]);
});

test('what a save as Windows-1252 has destroyed is refused, and the workbook is asked for', async () => {
  await expect(take(Buffer.from('key,id\nback,Kafé', 'latin1'))).rejects.toThrow('(.xlsx)');
  const arrow = { ...sources, 'text/ru.json': '{ "back": "UPI→PIN" }' };
  for (const cell of ['????? ???', '??', 'Pay ?500', 'UPI?PIN', 'à¤­à¥', 'KafÃ©'])
    expect((await take(`key,ru\nback,${cell}`, arrow)).refusals, cell).toEqual([
      expect.stringMatching(/^Row 2: .*lost its letters.*\.xlsx/),
    ]);
});

describe('a workbook', () => {
  async function patched(change: (xml: string) => string) {
    const parts = unzipSync(
      await writeSheet(
        [
          ['key', 'id'],
          ['back', 'Balik'],
        ],
        'xlsx',
      ),
    );
    const name = 'xl/worksheets/sheet1.xml';
    return Buffer.from(zipSync({ ...parts, [name]: strToU8(change(strFromU8(parts[name]!))) }, { level: 1 }));
  }

  test('may have a cover sheet and a title; a date and an error are refused', async () => {
    const data = [['For review'], [], ['key', 'id'], ['back', { value: new Date(0), format: 'd/m' }]];
    const file = await writeXlsxFile([{ data: [['Notes']] }, { data }] as never).toBuffer();
    expect((await take(file)).refusals).toEqual([expect.stringMatching(/^Row 4: .* a date/)]);
    const failed = await patched((xml) =>
      xml.replace(/<c r="B2".*?<\/c>/, '<c r="B2" t="e"><v>#NAME?</v></c>'),
    );
    expect((await take(failed)).refusals).toEqual([expect.stringMatching(/^Row 2: .*#NAME/)]);
  });

  test('that is cut short, too large unpacked or has a far cell is refused', async () => {
    await expect(take((await patched(String)).subarray(0, 900))).rejects.toThrow('not a whole .xlsx');
    await expect(take(await patched((xml) => xml + ' '.repeat(9e6)))).rejects.toThrow('larger than 8 MiB');
    await expect(take(await patched((xml) => xml.replace(' r="B2"', ' r="XFD1048576"')))).rejects.toThrow(
      'XFD1048576',
    );
  });
});

test('a huge sheet of unknown keys is not read to its end', async () => {
  await expect(take(`key,id\n${'nothing,A\n'.repeat(800_000)}`)).rejects.toThrow('more than 20000 rows');
  expect((await take(`key,id\n${'nothing,A\n'.repeat(5000)}`)).refusals).toHaveLength(50);
});

test('the commands write only what changed, and nothing after a mistake', async () => {
  const cwd = scratchFolder('docs/example');
  const screens = join(cwd, 'screens');
  const [before, file] = [await readSnapshot(screens), join(cwd, 'texts.csv')];
  const run = (command: string, path = file) => layar(['texts', command, path, '--screens', screens]);
  const workbook = join(cwd, 'texts.xlsx');
  await Promise.all([run('export'), run('export', workbook)]);
  expect(readFileSync(workbook, 'latin1')).toMatch(/^PK/);
  expect((await run('import', workbook)).output).toContain('Changed 0');
  const sheet = readFileSync(file, 'utf8').replace(',Lanjut,', ',Terus,');
  writeFileSync(file, `${sheet}nothing,A,B\r\n`);
  expect(await run('import')).toMatchObject({
    code: 1,
    output: expect.stringContaining('no text "nothing"'),
  });
  expect(await readSnapshot(screens)).toEqual(before);
  writeFileSync(file, sheet);
  await run('import');
  expect(readFileSync(join(screens, 'text/id.json'), 'utf8')).toBe(
    String(before.get('text/id.json')).replace('"Lanjut"', '"Terus"'),
  );
});
