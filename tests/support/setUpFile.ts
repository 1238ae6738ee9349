// Test files share their modules, so this one is vitest's set-up file: it runs again for each of them.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect } from 'vitest';
import { runCleanups } from './cleanups';

// Vitest would compare two buffers key by key, which takes seconds for a folder of files.
expect.addEqualityTesters([
  (one, other) => (Buffer.isBuffer(one) && Buffer.isBuffer(other) ? one.equals(other) : undefined),
]);

// A live server keeps its state there.
const stateHome = (process.env.XDG_STATE_HOME = mkdtempSync(join(tmpdir(), 'layar-state-')));
afterAll(() =>
  Promise.resolve(runCleanups()).finally(() => rmSync(stateHome, { recursive: true, force: true })),
);
