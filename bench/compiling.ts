import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { kindOfFile, nameOfFile } from '../schemas/files/folder';
import { shippedVocabulary } from '../schemas/endpoints/shippedVocabulary';
import { compile } from '../server/compiler/compile';
import { readSnapshot } from '../server/base/snapshot';
import { interleave, printTable, ratio, withSpread } from './report';
import { confirmAddress, copyOfScreens, startLayar, startLender } from './setUp';

/** The shipped folder, with each screen and its route this many times. */
export async function multiplyScreens(times: number): Promise<string> {
  const folder = copyOfScreens();
  const routes = JSON.parse(readFileSync(join(folder, 'routes.json'), 'utf8')) as object[];
  for (const [path, bytes] of await readSnapshot(folder))
    for (let copy = 1; copy < times && kindOfFile(path) === 'screen'; copy++) {
      const screen = `${nameOfFile(path)}-${copy}`;
      writeFileSync(join(folder, `system/${screen}.json`), bytes);
      routes.push({ path: `/${screen}`, screen });
    }
  writeFileSync(join(folder, 'routes.json'), JSON.stringify(routes));
  return folder;
}

async function time(work: () => unknown): Promise<number> {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

export async function compiling(): Promise<void> {
  const large = await multiplyScreens(10);
  const [few, many] = [await readSnapshot(copyOfScreens()), await readSnapshot(large)];
  const { origin } = await startLayar(await startLender(0), large);
  let edits = 0;

  /** Saves the file with new words in place of `original`, and asks for the page until it has them. */
  function editOf(path: string, original: string): () => Promise<void> {
    const file = join(large, path);
    const source = readFileSync(file, 'utf8');
    return async () => {
      const words = `Suntingan nomor ${++edits}`;
      writeFileSync(file, source.replace(original, words));
      for (let tries = 0; tries < 3000; tries++) {
        if ((await (await fetch(origin + confirmAddress)).text()).includes(`>${words}<`)) return;
        await pause(10);
      }
      throw new Error(`The edit of ${path} never showed.`);
    };
  }

  const contenders = [
    () => compile(few, { vocabulary: shippedVocabulary }),
    () => compile(many, { vocabulary: shippedVocabulary }),
    editOf('loans/loan-confirm.json', "{{ t('confirm.title') }}"),
    editOf('text/id.json', 'Jumlah pinjaman'),
  ].map((work) => () => pause(200).then(() => time(work)));
  await interleave(2, contenders);
  const [small = [], full = [], screen = [], text = []] = await interleave(15, contenders);
  const beside = (times: number[], base: number[], name: string): string[] => [
    withSpread(times),
    `${ratio(times, base)} × the ${name}`,
  ];
  printTable(
    ['', 'ms', 'ratio'],
    [
      ['a full compile of the shipped screens', withSpread(small), ''],
      ['of ten times the screens', ...beside(full, small, 'first')],
      ['there, from saving a screen until a page shows it', ...beside(screen, full, 'second')],
      ['from saving a text that 50 screens use', ...beside(text, full, 'second')],
    ],
  );
}
