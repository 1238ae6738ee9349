// Publishes a change to three files, then dies by SIGKILL at the file operation whose number it is given.
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { editDraft, publishDraft, readDraft, hashManifest } from '../../server/releases/drafts';
import { openStore } from '../../server/releases/store';

const [screens = '', mark = '', fatal = ''] = process.argv.slice(2);
// Only the file operations matter here, and the test compiles whatever they leave.
const store = await openStore(screens, {
  compileRelease: async () => ({ lints: [] }),
  vocabulary: () => ({}),
  runJourneys: async () => [],
} as never);
const { files } = await readDraft(store, mark);
const changes = new Map<string, Uint8Array>();
for (const path of ['app.json', 'text/en.json', 'text/id.json'])
  changes.set(
    path,
    Buffer.from(String(await store.read(`files/${files[path]}`)).replace(/^(\/\/.*\n)?/, `// ${mark}\n`)),
  );
await editDraft(store, mark, hashManifest(files), changes);

let steps = 0;
const step = () => ++steps === Number(fatal) && process.kill(process.pid, 'SIGKILL');
for (const name of ['open', 'rename', 'rm', 'writeFile'] as const) {
  const original = fs.promises[name] as (...args: unknown[]) => Promise<unknown>;
  const counted = (...args: unknown[]) => {
    step();
    return original(...args).finally(step);
  };
  Object.assign(fs.promises, { [name]: counted });
}
syncBuiltinESMExports();

await publishDraft(store, mark, mark);
fs.writeSync(1, `acknowledged after ${steps}`);
process.kill(process.pid, 'SIGKILL');
