// Builds this system's installers under dist/release: the targets named, or else all of them.
import { copyFileSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { Platform } from 'electron-builder';
import manifest from '../package.json' with { type: 'json' };
import { safeOrigin } from '../shared/site.ts';
import { installedElectron, runBuilder } from './builder.mjs';
import { electronRuntime } from './set-up/electron.mjs';
import { root, say, stop } from './set-up/shell.mjs';

// A workflow passes a missing secret as a blank, which electron-builder takes for a file's name.
for (const name of ['CSC_LINK', 'WIN_CSC_LINK']) if (!process.env[name]) delete process.env[name];

const feed = process.env.PACKHOUSE_UPDATE_FEED;
if (feed && !safeOrigin(feed)) stop('PACKHOUSE_UPDATE_FEED has to be an https:// address.');
if (!feed) say('PACKHOUSE_UPDATE_FEED is not set, so these builds will never update themselves');
const { isOffline } = electronRuntime();
if (isOffline) say("this is conda-forge's older Electron: try these builds, but do not ship them");

const output = join(root, 'dist', 'release');
rmSync(output, { recursive: true, force: true });
await runBuilder(
  { targets: Platform.current().createTarget(process.argv.slice(2)) },
  {
    directories: { output },
    ...(isOffline && installedElectron()),
    ...(feed && {
      publish: { provider: 'generic', url: feed },
      // Windows checks an update's signature only if the app has one, and macOS updates no other.
      forceCodeSigning: process.platform !== 'linux',
    }),
  },
);

// A workstation whose server is behind the latest release asks for the server's version by name.
for (const name of readdirSync(output).filter((each) => /^latest.*\.yml$/.test(each)))
  copyFileSync(join(output, name), join(output, name.replace('latest', `v${manifest.version}`)));
