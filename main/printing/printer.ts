import type { Download } from '#shared/contract/files.ts';
import type { LabelFormat } from '#shared/contract/labels.ts';
import type { Delivered, Trouble } from '#shared/printing.ts';

/** Nothing has been sent, so it is safe to try again. */
export class NotReady extends Error {
  readonly trouble: Trouble;

  constructor(trouble: Trouble, detail: string) {
    super(detail);
    this.trouble = trouble;
  }
}

export interface Sending {
  title: string;
  /** Aborts when the job is discarded. */
  signal: AbortSignal;
  /** Called before the first byte leaves. From then on the job may have printed. */
  onStart(): void;
  /** For a job that the printer or the system holds, and will print by itself. */
  onTrouble(trouble: Trouble | undefined, detail: string): void;
}

export interface Delivery {
  state: Delivered;
  detail: string;
}

export interface Printer {
  /** What to ask the server for. */
  format: Partial<LabelFormat>;
  /** Throws `NotReady` if a job would have to wait. */
  check(): Promise<void>;
  /** `NotReady` and `CallFailed` mean that nothing printed. Any other error leaves that unknown. */
  send(file: Download, sending: Sending): Promise<Delivery>;
}

const REMEDIES = {
  offline: 'Check that it is switched on and plugged in',
  paper_out: 'Load paper',
  head_open: 'Close it',
  ribbon_out: 'Load a ribbon',
  paused: 'Resume it',
  jammed: 'Clear the jam',
  not_answering: 'Check its paper, ribbon and head',
  held_up: "Look at the system's own print queue",
} satisfies Partial<Record<Trouble, string>>;
export type PrinterTrouble = keyof typeof REMEDIES;

export function adviceFor(name: string, trouble: PrinterTrouble | undefined): string {
  return trouble ? `${name}: ${REMEDIES[trouble]}, and printing goes on by itself.` : '';
}

export function notReady(name: string, trouble: PrinterTrouble): NotReady {
  return new NotReady(trouble, adviceFor(name, trouble));
}
