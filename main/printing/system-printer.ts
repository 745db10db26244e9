import type { Dpi } from '#shared/contract/labels.ts';
import type { Paper } from '#shared/printing.ts';
import { asZpl } from './convert.ts';
import { cups } from './cups.ts';
import type { Printer } from './printer.ts';
import { windowsSpooler } from './windows.ts';

const spooler = process.platform === 'win32' ? windowsSpooler : cups;

/** Passes ZPL through the system's queue, untouched by its driver. */
export function rawPrinter(queue: string, dpi: Dpi): Printer {
  return {
    format: { format: 'zpl', dpi },
    check: () => spooler.check(queue),
    async send(file, sending) {
      await spooler.printRaw(queue, await asZpl(file, dpi, sending.signal), sending);
      return { state: 'sent', detail: `to ${queue}` };
    },
  };
}

export function pdfPrinter(queue: string, paper: Paper): Printer {
  return {
    format: { format: 'pdf' },
    check: () => spooler.check(queue),
    async send({ bytes }, sending) {
      await spooler.printPdf(queue, bytes, paper, sending);
      return { state: 'sent', detail: `to ${queue}` };
    },
  };
}
