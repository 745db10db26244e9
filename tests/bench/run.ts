import { parseArgs } from 'node:util';
import { benchApi } from './api.ts';
import { benchImports } from './imports.ts';
import { benchWindow } from './window.ts';

const BENCHMARKS = { api: benchApi, imports: benchImports, window: benchWindow };

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { size: { type: 'string' }, postgres: { type: 'boolean' } },
});
const benchmark = BENCHMARKS[positionals[0]];
if (!benchmark) {
  console.error(
    `Usage: npm run -s bench -- ${Object.keys(BENCHMARKS).join('|')} [--size N] [--postgres]`,
  );
  process.exit(1);
}
await benchmark({ size: values.size ? Number(values.size) : undefined, postgres: values.postgres });
