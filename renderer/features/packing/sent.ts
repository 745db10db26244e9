import { atom, getDefaultStore } from 'jotai';
import type { Shipment } from '#shared/api/shipments.ts';
import { failureOf } from '#shared/contract/failure.ts';
import { ask } from '#renderer/data/desktop.ts';
import { describeLabelOutcome } from '#renderer/data/workstation.ts';

interface Parcel {
  id: number;
  reference: string;
  shipment: Shipment;
}

export interface Sent extends Parcel {
  label: { state: 'printing' | 'printed' | 'failed'; text: string };
}

const RECENT_PARCELS = 3;

/** Newest first. A parcel whose label failed stays until it has one. */
export const sentAtom = atom<readonly Sent[]>([]);

function record(parcel: Parcel, label: Sent['label']): void {
  getDefaultStore().set(sentAtom, (all) => {
    const sent = { ...parcel, label };
    const isKnown = all.some(({ id }) => id === parcel.id);
    const updated = isKnown
      ? all.map((each) => (each.id === parcel.id ? sent : each))
      : [sent, ...all];
    return updated.filter(
      (each, index) => index < RECENT_PARCELS || each.label.state !== 'printed',
    );
  });
}

/** The packer goes on to the next order while this runs. Gives whether there is now a label. */
export async function printSent(parcel: Parcel): Promise<boolean> {
  record(parcel, { state: 'printing', text: 'Printing the label…' });
  try {
    record(parcel, {
      state: 'printed',
      text: describeLabelOutcome(await ask('label:print', { id: parcel.id })),
    });
    return true;
  } catch (error) {
    record(parcel, { state: 'failed', text: `No label yet. ${failureOf(error).message}` });
    return false;
  }
}

export async function openSent(parcel: Parcel): Promise<void> {
  await ask('label:open', { id: parcel.id });
  record(parcel, { state: 'printed', text: 'Label opened as a PDF' });
}

/** For a label that was printed from another screen. */
export function forgetSent(id: number): void {
  getDefaultStore().set(sentAtom, (all) => all.filter((each) => each.id !== id));
}
