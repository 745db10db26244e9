import { atom, getDefaultStore } from 'jotai';
import type { LabelOutcome, RequestOf, Workstation } from '#shared/ipc.ts';
import { ask } from './desktop.ts';

export const workstationAtom = atom<Workstation | undefined>(undefined);

export async function loadWorkstation(): Promise<void> {
  getDefaultStore().set(workstationAtom, await ask('workstation:read', undefined));
}

export async function saveWorkstation(settings: RequestOf<'workstation:save'>): Promise<void> {
  getDefaultStore().set(workstationAtom, await ask('workstation:save', settings));
}

export function describeLabelOutcome(outcome: LabelOutcome): string {
  return 'sentTo' in outcome
    ? `Label sent to the printer at ${outcome.sentTo}`
    : `Label saved as ${outcome.savedAs} in Downloads, Packhouse labels`;
}
