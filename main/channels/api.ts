import { randomUUID } from 'node:crypto';
import type Store from 'electron-store';
import { download } from '#shared/contract/files.ts';
import type { Connection } from '../connection.ts';
import { endpointFor } from '../endpoints.ts';
import { saveFile, saveToFolder } from '../files.ts';
import type { ChannelsOf } from '../ipc.ts';
import type { Preferences } from '../preferences.ts';

export function apiChannels(
  connection: Connection,
  preferences: Store<Preferences>,
): ChannelsOf<'api'> {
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
  };
}
