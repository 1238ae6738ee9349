import { existsSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { Command } from 'commander';
import { readFolder } from '../compiler/read/readFolder';
import { editorFiles } from '../contracts/editorSchemas';
import { inPackage } from '../packageFolder';
import { loadVocabulary } from '../project/project';

const starterProfile = `// How to reach your lender. Keep this file private. Every map reads: our name → theirs.
{
  "baseUrl": "https://api.lender.example",
  // Goes before the paths of the older endpoints.
  // "prefix": "/legacy",
  "paths": {},
  "launchKeys": {},
  // A secret comes from the environment: "x-api-key": "\${LENDER_API_KEY}"
  "headers": {},
  "endpoints": {},
  "trustedHosts": []
}
`;

export const initCommand = new Command('init')
  .description('Start your own copy of the screens, with a profile to fill in.')
  .argument('<folder>', 'gets screens/, profile.json and completion for VS Code')
  .action(async (folder: string) => {
    if (existsSync(join(folder, 'screens')))
      throw new Error(`${join(folder, 'screens')} exists already. Nothing was written.`);
    const screens = [...(await readFolder(inPackage('screens')))].map(
      ([path, bytes]) => [`screens/${path}`, bytes] as const,
    );
    const others = Object.entries({
      'profile.json': starterProfile,
      '.gitignore': 'profile.json\n',
      ...editorFiles(await loadVocabulary(join(folder, 'screens'))),
    });
    for (const [path, content] of [...screens, ...others]) {
      const target = join(folder, path);
      if (existsSync(target)) console.log(`Kept your ${target}.`);
      else if (typeof content === 'string' || content instanceof Uint8Array) {
        await mkdir(dirname(target), { recursive: true });
        await writeFile(target, content);
      }
    }
    console.log(
      `Wrote ${folder}. In it, \`layar serve\` runs your screens on the mock lender, and \`layar check\` checks them.`,
    );
  });
