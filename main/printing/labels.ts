import { basename } from 'node:path';
import type { Download } from '#shared/contract/files.ts';
import type { Dpi } from '#shared/contract/labels.ts';
import type { LabelOutcome, Workstation } from '#shared/ipc.ts';
import { saveLabel } from '../files.ts';
import { sendToPrinter } from './network-printer.ts';

type DrawLabel = (format: { format: 'pdf' | 'zpl'; dpi?: Dpi }) => Promise<Download>;

let lastLabel: Promise<unknown> = Promise.resolve();

async function deliver(
  draw: DrawLabel,
  { printer_host, printer_port, printer_dpi }: Workstation,
): Promise<LabelOutcome> {
  if (printer_host === '')
    return { savedAs: basename(await saveLabel(await draw({ format: 'pdf' }))) };
  const { bytes } = await draw({ format: 'zpl', dpi: printer_dpi });
  await sendToPrinter(printer_host, printer_port, bytes);
  return { sentTo: printer_host };
}

/** One at a time, so that labels come out in the order in which their parcels were packed. */
export function printLabel(draw: DrawLabel, workstation: Workstation): Promise<LabelOutcome> {
  const outcome = lastLabel.then(() => deliver(draw, workstation));
  lastLabel = outcome.catch(() => undefined);
  return outcome;
}
