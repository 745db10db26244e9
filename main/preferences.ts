import Store from 'electron-store';
import { workstation, type Workstation } from '#shared/ipc.ts';

export interface Preferences {
  workstation: Workstation;
  /** Where the last file was saved. It never leaves main. */
  saveFolder?: string;
}

export function openPreferences(): Store<Preferences> {
  return new Store<Preferences>({
    name: 'preferences',
    clearInvalidConfig: true,
    defaults: { workstation: workstation.parse({}) },
  });
}
