import { atom, getDefaultStore, useAtomValue } from 'jotai';
import type { Identity } from '#shared/api/auth.ts';
import type { Endpoint } from '#shared/contract/endpoint.ts';
import type { Session } from '#shared/ipc.ts';
import { roleRefusal, type Actor } from '#shared/rules/roles.ts';
import { queryClient } from './cache.ts';
import { ask } from './desktop.ts';

const store = getDefaultStore();

/** Undefined until main has first answered. */
export const sessionAtom = atom<Session | undefined>(undefined);

/** Outlives the session, so that a screen can finish closing after its user has signed out. */
const identityAtom = atom<Identity | undefined>(undefined);

/** Whose permissions the screens follow: a member of staff's, or in the portal a client's user's. */
export const actorAtom = atom<Actor | undefined>(undefined);

function adopt(session: Session): void {
  if (session.status === 'signed_in') {
    store.set(identityAtom, session.identity);
    store.set(actorAtom, session.identity.role);
  } else {
    // What one user saw must not be there for the next.
    queryClient.clear();
  }
  store.set(sessionAtom, session);
}

export async function reloadSession(): Promise<void> {
  adopt(await ask('session:load', undefined));
}

export function followSession(): void {
  window.packhouse.on('session', adopt);
  void reloadSession();
}

/** For screens behind the sign-in. */
export function useIdentity(): Identity {
  const identity = useAtomValue(identityAtom);
  if (!identity) throw new Error('Nobody has signed in.');
  return identity;
}

/** Gives a function that says why the user's role may not call an endpoint, if it may not. */
export function useRefusal(): (endpoint: Endpoint) => string | undefined {
  const role = useAtomValue(actorAtom);
  if (!role) throw new Error('Nobody has signed in.');
  return ({ access }) => (access === 'public' ? undefined : roleRefusal(access, role));
}
