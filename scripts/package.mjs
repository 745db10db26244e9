// Packages the built app for this system, under dist/.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'electron-builder';
import { electronRuntime, offlineElectron } from './set-up/electron.mjs';
import { root } from './set-up/shell.mjs';

const { isOffline } = electronRuntime();
const runtime = isOffline ? offlineElectron : join(root, 'node_modules', 'electron', 'dist');

await build({
  projectDir: root,
  dir: true,
  publish: 'never',
  config: {
    extends: join(root, 'electron-builder.yml'),
    electronDist: runtime,
    electronVersion: readFileSync(join(runtime, 'version'), 'utf8').trim(),
  },
});
