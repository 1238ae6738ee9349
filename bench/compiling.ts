import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { kindOfFile, nameOfFile } from '../schemas/files/folder';
import { compileOrThrow, readSnapshot } from '../server/releases/snapshot';
import { interleave, printTable, ratio, withSpread } from './report';
import { confirmAddress, copyOfScreens, startLayar, startLender } from './setUp';

/** The shipped folder, with each screen and its route nine times more. */
async function tenfoldScreens(): Promise<string> {
  const folder = copyOfScreens();
  const routes = JSON.parse(readFileSync(join(folder, 'routes.json'), 'utf8')) as object[];
  for (const [path, bytes] of await readSnapshot(folder))
    for (let copy = 1; copy < 10 && kindOfFile(path) === 'screen'; copy++) {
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
  const large = await tenfoldScreens();
  const [few, many] = [await readSnapshot(copyOfScreens()), await readSnapshot(large)];
  const { origin } = await startLayar(await startLender(0), large);
  const file = join(large, 'text/id.json');
  const source = readFileSync(file, 'utf8');
  let edits = 0;

  async function editUntilShown(): Promise<void> {
    const words = `Jumlah nomor ${++edits}`;
    writeFileSync(file, source.replace('Jumlah pinjaman', words));
    for (let tries = 0; tries < 3000; tries++) {
      if ((await (await fetch(origin + confirmAddress)).text()).includes(`>${words}<`)) return;
      await pause(10);
    }
    throw new Error('The edit never showed.');
  }

  const contenders = [() => compileOrThrow(few), () => compileOrThrow(many), editUntilShown].map(
    (work) => () => pause(200).then(() => time(work)),
  );
  await interleave(2, contenders);
  const [small = [], full = [], edit = []] = await interleave(15, contenders);
  printTable(
    ['', 'ms', 'ratio'],
    [
      ['a full compile of the shipped screens', withSpread(small), ''],
      ['of ten times the screens', withSpread(full), `${ratio(full, small)} × the first`],
      [
        'there, from saving a text until a page shows it',
        withSpread(edit),
        `${ratio(edit, full)} × the second`,
      ],
    ],
  );
}
