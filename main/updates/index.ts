import { accessSync, constants, existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { app } from 'electron';
import validVersion from 'semver/functions/valid.js';
import { api } from '#shared/api/index.ts';
import type { Installation } from '#shared/updates.ts';
import type { Connection } from '../connection.ts';
import { announcer } from '../ipc.ts';
import type { PrintQueue } from '../printing/queue.ts';
import type { ServerLink } from '../server-link.ts';
import { updateFailure } from './failures.ts';
import { Updates } from './updates.ts';

const FIRST_CHECK_MS = 5000;
const CHECK_EVERY_MS = 60 * 60_000;

/** A feed runs code on this computer, so only the build names one. A server never does. */
const FEED_FILE = join(process.resourcesPath, 'app-update.yml');

function obstacle(): string | undefined {
  if (!app.isPackaged || !existsSync(FEED_FILE))
    return 'This copy of Packhouse was built without an update feed.';
  if (process.platform === 'darwin' && !app.isInApplicationsFolder())
    return 'Packhouse can update itself only from the Applications folder.';
  if (process.platform !== 'linux') return undefined;
  const { APPIMAGE } = process.env;
  if (!APPIMAGE) return 'On Linux, only the AppImage updates itself.';
  try {
    accessSync(dirname(APPIMAGE), constants.W_OK);
    return undefined;
  } catch {
    return 'Packhouse cannot update itself in a folder that you may not write to.';
  }
}

async function serverVersion(connection: Connection): Promise<string> {
  const health = await connection.call(api.platform.health, {}).catch(() => undefined);
  const version = validVersion(health?.version);
  if (!version) throw updateFailure('The server has not said which versions it supports.');
  return version;
}

export interface AppUpdates {
  updates: Updates;
  installation(): Installation;
}

/** Checks soon after launch, and then hourly. */
export function startUpdates(
  server: ServerLink,
  connection: Connection,
  printQueue: PrintQueue,
): AppUpdates {
  const version = app.getVersion();
  const hasOwnServer = server.setUpSecret !== undefined;
  // An installer starts the app with no options, which would open some other warehouse.
  const reopens = !['data', 'server', 'allow-private-network'].some((option) =>
    app.commandLine.hasSwitch(option),
  );
  const announce = announcer('installation');
  const installation = (): Installation => ({
    version,
    hasOwnServer,
    reopens,
    update: updates.state,
  });
  const updates: Updates = new Updates(
    {
      version,
      loadUpdater: async () => (await import('./updater.ts')).openUpdater(FEED_FILE, reopens),
      ceiling: async () => (hasOwnServer ? undefined : serverVersion(connection)),
      isPrinting: () => printQueue.jobs.some((job) => job.state === 'printing' && !job.trouble),
      onChange: () => announce(installation()),
    },
    obstacle(),
  );
  setTimeout(() => void updates.check(), FIRST_CHECK_MS);
  setInterval(() => void updates.check(), CHECK_EVERY_MS);
  return { updates, installation };
}
