import { spawn } from 'node:child_process';
import { electronRuntime } from './set-up/electron.mjs';
import { hasDisplay, root, stop } from './set-up/shell.mjs';

if (!hasDisplay()) {
  stop(`there is no display to open the app on. Do one of these:

  - Run "npm start" from a desktop session.
  - Give it a virtual display: xvfb-run -a npm start   (Debian's xvfb and xauth packages)
  - Run the server alone:      npm run -s server -- serve --data ./data --port 4700
`);
}

const { executable, flags } = electronRuntime();
// Editors built on Electron leave this set in their terminals, where it would start a bare Node.
const env = { ...process.env, ELECTRON_RUN_AS_NODE: undefined };
const app = spawn(executable, [root, ...flags, ...process.argv.slice(2)], {
  stdio: 'inherit',
  env,
});
process.on('SIGINT', () => app.kill('SIGINT'));
process.on('SIGTERM', () => app.kill('SIGTERM'));
app.on('exit', (code) => process.exit(code ?? 1));
