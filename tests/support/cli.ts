import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';

const BUILT_CLI = fileURLToPath(new URL('../../out/server/cli.js', import.meta.url));

export const ADMIN = { email: 'admin@example.com', password: 'a long test password' };

function start(args: string[], env: object = {}) {
  return spawn(process.execPath, [BUILT_CLI, ...args], {
    env: { ...process.env, PACKHOUSE_PASSWORD: ADMIN.password, ...env },
    stdio: ['ignore', 'pipe', 'pipe'],
  });
}

export async function cli(args: string[], env?: object) {
  const child = start(args, env);
  const [out, errors, [code]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, 'close'),
  ]);
  return { code, out, errors };
}

export async function cliOrThrow(args: string[]) {
  const { code, errors } = await cli(args);
  if (code !== 0) throw new Error(errors);
}

export async function serve(args: string[], port = 0, env?: object) {
  const child = start(['serve', '--port', String(port), ...args], env);
  const log: string[] = [];
  const logReader = createInterface(child.stderr).on('line', (entry) => {
    log.push(entry);
    if (!/^{"level":"(info|warn)"/.test(entry)) process.stderr.write(`${entry}\n`);
  });
  const exited = once(child, 'exit');
  const [line] = await Promise.race([once(child.stdout, 'data'), exited]);
  const url = /https?:\S+/.exec(String(line))?.[0];
  if (!url) throw new Error('The server did not start.');
  return {
    url,
    pid: child.pid,
    log,
    logReader,
    async stop(signal: NodeJS.Signals = 'SIGTERM') {
      child.kill(signal);
      await exited;
    },
  };
}
