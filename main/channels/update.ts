import type { ChannelsOf } from '../ipc.ts';
import type { AppUpdates } from '../updates/index.ts';

export function updateChannels({ updates, installation }: AppUpdates): ChannelsOf<'update'> {
  return {
    'update:read': async () => installation(),
    async 'update:check'() {
      await updates.check();
      return updates.state;
    },
    'update:install': async () => updates.install(),
  };
}
