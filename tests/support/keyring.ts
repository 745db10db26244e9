import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';

/** A real GNOME keyring on a message bus of its own, kept under `home`. */
export async function startKeyring(home: string) {
  const runtime = join(home, 'run');
  mkdirSync(runtime, { mode: 0o700 });
  const folders = { HOME: home, XDG_DATA_HOME: join(home, 'share'), XDG_RUNTIME_DIR: runtime };
  const bus = spawn('dbus-daemon', ['--session', '--nofork', '--print-address'], {
    env: { ...process.env, ...folders },
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const env = { DBUS_SESSION_BUS_ADDRESS: String(await once(bus.stdout, 'data')).trim() };
  const keyring = spawn(
    'gnome-keyring-daemon',
    ['--foreground', '--unlock', '--components=secrets'],
    {
      env: { ...process.env, ...folders, ...env },
      stdio: ['pipe', 'ignore', 'ignore'],
    },
  );
  keyring.stdin.end('a keyring password');

  const question = [
    '--session',
    '--print-reply',
    '--dest=org.freedesktop.DBus',
    '/',
    'org.freedesktop.DBus.GetNameOwner',
    'string:org.freedesktop.secrets',
  ];
  const isOnBus = async () =>
    (
      await once(
        spawn('dbus-send', question, { env: { ...process.env, ...env }, stdio: 'ignore' }),
        'exit',
      )
    )[0] === 0;
  while (!(await isOnBus())) {
    if (keyring.exitCode !== null) throw new Error('The keyring did not start.');
  }

  return {
    launchOptions: { env, args: ['--password-store=gnome-libsecret'] },
    stop() {
      keyring.kill();
      bus.kill();
    },
  };
}
