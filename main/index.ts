import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { app, BrowserWindow, dialog } from 'electron';
import { api } from '#shared/api/index.ts';
import { registerScheme, serveRenderer } from './app-protocol.ts';
import { apiChannels } from './channels/api.ts';
import { printChannels } from './channels/print.ts';
import { sessionChannels } from './channels/session.ts';
import { workstationChannels } from './channels/workstation.ts';
import { Connection } from './connection.ts';
import { embeddedServer } from './embedded-server.ts';
import { announcer, answerWindows } from './ipc.ts';
import { openPreferences } from './preferences.ts';
import { openPrintQueue } from './printing/index.ts';
import { remoteServer } from './server-link.ts';
import { sessionVault } from './session-vault.ts';
import { installMenu, lockDown, openWindow } from './window.ts';

// Not strict, because Chromium's own switches are on the same command line.
const { values: options } = parseArgs({
  args: process.argv.slice(1),
  options: {
    data: { type: 'string' },
    server: { type: 'string' },
    'allow-private-network': { type: 'boolean' },
  },
  strict: false,
});

function showWindow(): void {
  const [window = openWindow()] = BrowserWindow.getAllWindows();
  if (window.isMinimized()) window.restore();
  window.focus();
}

function start(): void {
  const server =
    typeof options.server === 'string'
      ? remoteServer(options.server)
      : embeddedServer(app.getPath('userData'), options['allow-private-network'] === true);
  // The server starts while the window loads. If it fails, the window is told when it asks.
  server.url().catch(() => undefined);

  lockDown();
  installMenu();
  const connection = new Connection(server, sessionVault(server.name), {
    onSession: announcer('session'),
    onNews: announcer('news'),
    onReach: announcer('reach'),
  });
  serveRenderer(join(app.getAppPath(), 'out', 'renderer'), (id) =>
    connection.call(api.platform.image, { id }),
  );
  const preferences = openPreferences();
  const printQueue = openPrintQueue(server.name, connection, preferences);
  answerWindows({
    ...apiChannels(connection, preferences),
    ...sessionChannels(connection),
    ...workstationChannels(server, preferences),
    ...printChannels(connection, printQueue),
  });
  openWindow();

  app.on('second-instance', showWindow);
  app.once('will-quit', (event) => {
    event.preventDefault();
    printQueue.stop();
    void server.stop().finally(() => app.exit());
  });
}

// The single-instance lock belongs to this folder, so it has to be set first.
if (typeof options.data === 'string') app.setPath('userData', resolve(options.data));

if (app.requestSingleInstanceLock()) {
  registerScheme();
  app
    .whenReady()
    .then(start)
    .catch((error: unknown) => {
      dialog.showErrorBox('Packhouse could not start', String(error));
      app.exit(1);
    });
} else {
  app.quit();
}
