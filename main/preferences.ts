import Store from 'electron-store';
import type { Workstation } from '#shared/ipc.ts';

export interface Preferences {
  workstation: Workstation;
  /** Where the last file was saved. It never leaves main. */
  saveFolder?: string;
  /** The address of the network printer, once it has been heard to tell its status. */
  answeringPrinter?: string;
  /** The pairing code or address of the warehouse that this computer has joined. */
  server?: string;
  isShared?: boolean;
}

export function openPreferences(): Store<Preferences> {
  return new Store<Preferences>({ name: 'preferences', clearInvalidConfig: true });
}
