import { defineConfig } from 'vitest/config';

/** No test may reach for the real gallery or market. */
const env = { GANDI_GALLERY_URL: 'off', GANDI_MARKET_URL: 'off' };

export default defineConfig({
  test: {
    globalSetup: 'test/support/build.ts',
    // Most tests wait on a child process, so one worker for each core keeps the cores busy.
    maxWorkers: '100%',
    projects: [
      { test: { name: 'unit', env, include: ['test/**/*.test.ts'], exclude: ['test/hosts/**'], testTimeout: 60_000 } },
      {
        test: { name: 'hosts', env, include: ['test/hosts/**/*.test.ts'], testTimeout: 180_000, hookTimeout: 180_000 },
      },
    ],
  },
});
