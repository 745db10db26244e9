import { join } from 'node:path';
import react from '@vitejs/plugin-react';
import { build } from 'vite';
import { electronRuntime } from '../../../scripts/set-up/electron.mjs';
import { launchPackaged } from '../../support/desktop.ts';

/** Builds the bare app under `home`, and gives a function that opens it. */
export async function bareApp(home: string) {
  const outDir = join(home, 'bare');
  await build({
    root: import.meta.dirname,
    base: './',
    configFile: false,
    logLevel: 'error',
    plugins: [react()],
    build: { outDir, emptyOutDir: true, target: 'esnext' },
  });
  return () =>
    launchPackaged(electronRuntime().executable, home, { args: [join(outDir, 'main.mjs')] });
}
