import type { KeptWork } from '#shared/lock.ts';
import type { Connection } from '../connection.ts';
import type { ChannelsOf } from '../ipc.ts';

/** Each person's unfinished work, held here because main outlives a window that crashes or reloads. */
export function keptChannels(connection: Connection): ChannelsOf<'kept'> {
  const byPerson = new Map<number, KeptWork>();
  /** Whose work the window last read. Its last save may come after the next person has signed in. */
  let owner: number | undefined;
  return {
    async 'kept:read'() {
      owner = connection.userId;
      return (owner !== undefined && byPerson.get(owner)) || {};
    },
    async 'kept:save'(changed) {
      if (owner !== undefined) byPerson.set(owner, { ...byPerson.get(owner), ...changed });
    },
  };
}
