// npm runs this in its own clone when it installs Packhouse from a git URL, and then keeps `files`.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { ensurePackages } from './set-up/node.mjs';
import { root, run } from './set-up/shell.mjs';

// With --global or --omit=dev, npm leaves the build tools out of that clone.
if (!existsSync(join(root, 'node_modules', 'vite'))) ensurePackages(process.execPath);
run(process.execPath, [join(root, 'scripts', 'build.mjs'), 'server', 'portal']);
