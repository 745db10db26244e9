import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'electron-builder';
import { electronRuntime, offlineElectron } from './set-up/electron.mjs';
import { root } from './set-up/shell.mjs';

/** @returns {import('electron-builder').Configuration} the runtime that set-up has installed */
export function installedElectron() {
  const { isOffline } = electronRuntime();
  const runtime = isOffline ? offlineElectron : join(root, 'node_modules', 'electron', 'dist');
  return {
    electronDist: runtime,
    electronVersion: readFileSync(join(runtime, 'version'), 'utf8').trim(),
  };
}

/**
 * @param {import('electron-builder').CliOptions} options
 * @param {import('electron-builder').Configuration} overrides of electron-builder.yml
 * @returns {Promise<void>}
 */
export async function runBuilder(options, overrides) {
  await build({
    ...options,
    projectDir: root,
    publish: 'never',
    config: { extends: join(root, 'electron-builder.yml'), ...overrides },
  });
}
