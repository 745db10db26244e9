import { atom, getDefaultStore } from 'jotai';
import type { Installation } from '#shared/updates.ts';
import { ask } from './desktop.ts';

const store = getDefaultStore();

/** Undefined until main has first answered. */
export const installationAtom = atom<Installation | undefined>(undefined);

export async function followUpdates(): Promise<void> {
  window.packhouse.on('installation', (installation) => store.set(installationAtom, installation));
  store.set(installationAtom, await ask('update:read', undefined));
}
