import { defineConfig } from 'vitest/config';

// Apart from `npm test`, because each install fetches every package and builds the server afresh.
export default defineConfig({
  test: { include: ['tests/install/*.test.ts'], testTimeout: 900_000 },
});
