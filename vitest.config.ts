import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['{schemas,client,server,tests}/**/*.test.{ts,tsx}'],
    globalSetup: 'tests/support/announceSkips.ts',
    // Generous, because a browser on a busy machine is slow. No test measures time.
    testTimeout: 60_000,
    hookTimeout: 60_000,
    maxWorkers: 2,
    expect: { poll: { timeout: 15_000 } },
  },
});
