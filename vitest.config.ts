import { defineConfig } from 'vitest/config';

const api = (dialect: string) => ({
  name: dialect,
  include: ['tests/api/**/*.test.ts'],
  env: { PACKHOUSE_TEST_DIALECT: dialect },
});

export default defineConfig({
  test: {
    maxWorkers: 2,
    // Node 24 can crash in garbage collection with this compiler on: nodejs/node#62393.
    execArgv: ['--no-sparkplug'],
    // Limits for a hung test on a busy machine. Nothing here measures time.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // Business days must come out right whatever zone the server is in.
    env: { TZ: 'UTC' },
    projects: [
      { extends: true, test: { name: 'unit', include: ['tests/{rules,main}/**/*.test.ts'] } },
      { extends: true, test: api('sqlite') },
      { extends: true, test: { ...api('postgres'), globalSetup: 'tests/support/postgres.ts' } },
    ],
  },
});
