import { randomUUID } from 'node:crypto';
import { app, BrowserWindow } from 'electron';
import type Store from 'electron-store';
import { CallFailed } from '#shared/contract/failure.ts';
import { download } from '#shared/contract/files.ts';
import { parsed } from '#shared/contract/wire.ts';
import type { Connection } from './connection.ts';
import { endpointFor } from './endpoints.ts';
import { saveFile, saveToFolder } from './files.ts';
import type { ChannelHandlers } from './ipc.ts';
import { hasKeyring } from './keyring.ts';
import type { Preferences } from './preferences.ts';
import { openAsPdf } from './printing/index.ts';
import type { PrintQueue } from './printing/queue.ts';
import type { ServerLink } from './server-link.ts';

export function channelHandlers(
  server: ServerLink,
  connection: Connection,
  preferences: Store<Preferences>,
  printQueue: PrintQueue,
): ChannelHandlers {
  const inFlight = new Map<string, AbortController>();
  return {
    async 'api:call'({ route, input, idempotencyKey, callId = randomUUID() }) {
      const controller = new AbortController();
      inFlight.set(callId, controller);
      try {
        return await connection.call(endpointFor(route, 'data'), input, {
          idempotencyKey,
          signal: controller.signal,
        });
      } finally {
        inFlight.delete(callId);
      }
    },
    'api:cancel': async ({ callId }) => inFlight.get(callId)?.abort(),
    async 'api:save'({ route, input, format }) {
      const file = await connection.call(endpointFor(route, format ? 'data' : 'file'), input, {
        format,
      });
      return saveFile(download.parse(file), preferences);
    },

    'api:save-all'({ route, inputs }) {
      const endpoint = endpointFor(route, 'file');
      const fetchers = inputs.map(
        (input) => async () => download.parse(await connection.call(endpoint, input)),
      );
      return saveToFolder(fetchers, preferences);
    },

    'session:load': () => connection.load(),
    'session:set-up': (details) => connection.setUp(details),
    'session:sign-in': (credentials) => connection.signIn(credentials),
    'session:sign-out': () => connection.signOut(),

    'workstation:read': async () => preferences.get('workstation'),
    async 'workstation:save'(workstation) {
      preferences.set('workstation', workstation);
      // Another printer may have taken the old one's address.
      preferences.delete('answeringPrinter');
      return workstation;
    },
    'workstation:diagnostics': async () => ({
      version: app.getVersion(),
      electron: process.versions.electron,
      server: await server.url(),
      keepsSession: await hasKeyring(),
    }),
    async 'workstation:printers'() {
      const [window] = BrowserWindow.getAllWindows();
      const printers = (await window?.webContents.getPrintersAsync()) ?? [];
      return printers.map(({ name, displayName }) => ({ name, label: displayName || name }));
    },

    async 'print:add'(request) {
      parsed(endpointFor(request.route, 'file').input, request.input);
      if (!connection.hasSession)
        throw new CallFailed({ code: 'not_allowed', message: 'Sign in to print.' });
      await printQueue.add(request);
    },
    'print:jobs': async () => printQueue.jobs,
    'print:again': async ({ id }) => void printQueue.printAgain((job) => job.id === id),
    'print:again-doubtful': async () => printQueue.printAgain(({ state }) => state === 'doubtful'),
    'print:open': ({ id }) => openAsPdf(printQueue, connection, id),
    'print:discard': async ({ ids }) => printQueue.discard(ids),
  };
}
