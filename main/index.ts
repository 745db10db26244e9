import { join, resolve } from 'node:path';
import { app, dialog, nativeTheme } from 'electron';
import { api } from '#shared/api/index.ts';
import { registerScheme, serveRenderer } from './app-protocol.ts';
import { apiChannels } from './channels/api.ts';
import { keptChannels } from './channels/kept.ts';
import { lockChannels } from './channels/lock.ts';
import { printChannels } from './channels/print.ts';
import { sessionChannels } from './channels/session.ts';
import { siteChannels } from './channels/site.ts';
import { updateChannels } from './channels/update.ts';
import { workstationChannels } from './channels/workstation.ts';
import { Connection } from './connection.ts';
import { announcer, answerWindows } from './ipc.ts';

import { askBeforeLosingScans } from './kept/quitting.ts';
import { WorkKeeper } from './kept/work-keeper.ts';
import { floorComputerStore } from './lock/floor-computer.ts';
import { lockWhenIdle } from './lock/idle.ts';
import { behindLock, unlessLocked } from './lock/refusal.ts';
import { readOptions } from './options.ts';
import { openPreferences } from './preferences.ts';
import { openPrintQueue } from './printing/index.ts';
import { sessionVault } from './session-vault.ts';
import { openSite } from './site/index.ts';
import { installMenu, lockDown, showWindow } from './window.ts';
import { startUpdates } from './updates/index.ts';

const options = readOptions();

function start(): void {
  const preferences = openPreferences();
  nativeTheme.themeSource = preferences.get('workstation').appearance;
  const site = openSite(options, preferences);
  const { server } = site;
  // The server starts while the window loads. If it fails, the window is told when it asks.
  server.url().catch(() => undefined);

  lockDown();
  installMenu();
  const floorComputer = floorComputerStore(server.name);
  const connection = new Connection(server, sessionVault(server.name, floorComputer), {
    onSession: announcer('session'),
    onNews: announcer('news'),
    onReach: announcer('reach'),
  });
  lockWhenIdle(connection, floorComputer);
  serveRenderer(
    join(app.getAppPath(), 'out', 'renderer'),
    unlessLocked(connection, (id) => connection.call(api.platform.image, { id })),
  );
  const printQueue = openPrintQueue(server.name, connection, preferences);
  const keeper = new WorkKeeper();
  askBeforeLosingScans(keeper, site);
  const channels = {
    ...apiChannels(connection, preferences),
    ...sessionChannels(connection),
    ...lockChannels(connection, floorComputer),
    ...keptChannels(connection, keeper),
    ...workstationChannels(server, preferences),
    ...siteChannels(site, connection, preferences, keeper),
    ...printChannels(connection, printQueue),
    ...updateChannels(startUpdates({ options, site, connection, printQueue, preferences, keeper })),
  };
  answerWindows(behindLock(connection, channels));
  showWindow();

  app.on('second-instance', showWindow).on('activate', showWindow);
  app.once('will-quit', (event) => {
    event.preventDefault();
    printQueue.stop();
    void server.stop().finally(() => app.exit());
  });
}

// The single-instance lock belongs to this folder, so it has to be set first.
if (options.data) app.setPath('userData', resolve(options.data));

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
