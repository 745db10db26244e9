import type { Connection } from '../connection.ts';
import type { ChannelsOf } from '../ipc.ts';

export function sessionChannels(connection: Connection): ChannelsOf<'session'> {
  return {
    'session:load': () => connection.load(),
    'session:set-up': (details) => connection.setUp(details),
    'session:sign-in': (credentials) => connection.signIn(credentials),
    'session:sign-out': () => connection.signOut(),
  };
}
