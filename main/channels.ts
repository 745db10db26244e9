import { randomUUID } from 'node:crypto';
import { app, shell } from 'electron';
import { api, declarations } from '#shared/api/index.ts';
import type { Endpoint } from '#shared/contract/endpoint.ts';
import { CallFailed } from '#shared/contract/failure.ts';
import { download } from '#shared/contract/files.ts';
import type { Connection } from './connection.ts';
import { saveFile, saveLabel } from './files.ts';
import type { ChannelHandlers } from './ipc.ts';
import { openPreferences } from './preferences.ts';
import { printLabel } from './printing/labels.ts';
import type { ServerLink } from './server-link.ts';
import { hasKeyring } from './session-vault.ts';

/** Public endpoints make and end sessions, which is main's business and not a window's. */
function endpointFor(route: string, wanted: 'data' | 'file'): Endpoint {
  const endpoint = declarations.get(route)?.endpoint;
  const gives = endpoint?.reply === download ? 'file' : 'data';
  if (endpoint && endpoint.access !== 'public' && gives === wanted) return endpoint;
  throw new CallFailed({
    code: 'not_allowed',
    message: `A window may not call "${route}" this way.`,
  });
}

export function channelHandlers(server: ServerLink, connection: Connection): ChannelHandlers {
  const preferences = openPreferences();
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

    'session:load': () => connection.load(),
    'session:set-up': (details) => connection.setUp(details),
    'session:sign-in': (credentials) => connection.signIn(credentials),
    'session:sign-out': () => connection.signOut(),

    'workstation:read': async () => preferences.get('workstation'),
    async 'workstation:save'(workstation) {
      preferences.set('workstation', workstation);
      return workstation;
    },
    'workstation:diagnostics': async () => ({
      version: app.getVersion(),
      electron: process.versions.electron,
      server: await server.url(),
      keepsSession: await hasKeyring(),
    }),

    'label:print': ({ id, kind }) =>
      printLabel(
        (format) =>
          connection.call(kind === 'parcel' ? api.shipments.parcelLabels : api.shipments.label, {
            id,
            ...format,
          }),
        preferences.get('workstation'),
      ),
    'label:test': () =>
      printLabel(
        (format) => connection.call(api.packing.testLabel, format),
        preferences.get('workstation'),
      ),
    async 'label:open'({ id }) {
      const problem = await shell.openPath(
        await saveLabel(await connection.call(api.shipments.label, { id })),
      );
      if (problem) {
        throw new CallFailed({
          code: 'not_opened',
          message: 'The label is saved in Downloads, Packhouse labels, but no program opened it.',
        });
      }
    },
  };
}
