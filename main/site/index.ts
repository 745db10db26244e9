import { app } from 'electron';
import type Store from 'electron-store';
import type { Site } from '#shared/site.ts';
import { embeddedServer } from '../embedded-server.ts';
import { announcer } from '../ipc.ts';
import type { Options } from '../options.ts';
import type { Preferences } from '../preferences.ts';
import { remoteServer, type ServerLink } from '../server-link.ts';
import type { ServerProcess } from '../server-process.ts';
import { showPresence } from './presence.ts';
import { Sharing } from './sharing.ts';

/** The server that this run of the app works with. Choosing another takes a restart. */
export interface OpenSite {
  server: ServerLink;
  /** Only for this computer's own warehouse. */
  sharing?: Sharing;
  describe(): Site;
}

/** Another computer's server, or this one's own. */
export type Place = { joined: string } | { firstProcess: ServerProcess };

export function openSite(
  place: Place,
  options: Options,
  preferences: Store<Preferences>,
): OpenSite {
  if ('joined' in place) {
    const { joined } = place;
    const describeJoined = (): Site => ({
      kind: 'joined',
      server: options.server ?? preferences.get('server') ?? joined,
      isFixed: Boolean(options.server),
    });
    return { server: remoteServer(joined), describe: describeJoined };
  }

  const server = embeddedServer(
    place.firstProcess,
    app.getPath('userData'),
    options.allowsPrivateNetwork,
  );
  const sharing = new Sharing(server, options.shareAt, (state) => {
    showPresence(state);
    announcer('site')(describe());
  });
  const describe = (): Site => ({ kind: 'own', sharing: sharing.state });
  if (preferences.get('isShared')) sharing.resume();
  return { server, sharing, describe };
}
