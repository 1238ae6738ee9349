import { execFileSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder } from './servers';

export const keptRelease = 'tests/released/format-1';

/** One of the kept archives, unpacked into a new folder or into `folder`. */
export function unpackReleased(name: 'project' | 'folder' | 'fixtures', folder = scratchFolder()) {
  mkdirSync(folder, { recursive: true });
  execFileSync('tar', ['-xzf', join(keptRelease, `${name}.tar.gz`), '-C', folder]);
  return folder;
}

/** Screens that no edit of the shipped ones changes, for tests that need to know their wording or layout. */
export const fixedScreens = () => join(unpackReleased('project'), 'screens');
