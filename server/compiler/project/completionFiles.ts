import { existsSync } from 'node:fs';
import { readFile, writeFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import type { Vocabulary } from '../../../schemas/endpoints/vocabulary';
import { editorFiles } from './editorSchemas';
import { inPackage } from '../../base/packageFolder';
import { inProject } from './project';

/** Brings VS Code's schemas up to date with a project's endpoints and widgets, if it has those schemas. */
export async function updateCompletion(screens: string, vocabulary: Vocabulary): Promise<void> {
  if (resolve(screens) === inPackage('screens') || !existsSync(inProject(screens, '.vscode/schemas'))) return;
  for (const [path, content] of Object.entries(editorFiles(vocabulary))) {
    // The settings are the user's own.
    if (!path.startsWith('.vscode/schemas/')) continue;
    const target = inProject(screens, path);
    const isCurrent = (await readFile(target, 'utf8').catch(() => '')) === content;
    // A read-only checkout keeps its old schemas.
    if (!isCurrent) await writeFile(target, content).catch(() => {});
  }
}
