import type { Cents } from './money.ts';
import type { Workflow } from './workflow.ts';

export const INVOICE_STATUSES = [
  'draft',
  'due',
  'part_paid',
  'paid',
  'not_paid',
  'cancelled',
  'void',
] as const;
export type InvoiceStatus = (typeof INVOICE_STATUSES)[number];

export const INVOICE_ACTIONS = [
  'publish',
  'update',
  'pay',
  'write_off',
  'reopen',
  'cancel',
] as const;
export type InvoiceAction = (typeof INVOICE_ACTIONS)[number];

export const invoiceWorkflow: Workflow<InvoiceStatus, InvoiceAction> = {
  subject: 'An invoice',
  actions: {
    publish: { from: ['draft'], done: 'published' },
    update: { from: ['due', 'part_paid', 'not_paid'], done: 'published or updated' },
    pay: { from: ['due', 'part_paid'], done: 'paid' },
    write_off: { from: ['due', 'part_paid'], done: 'marked uncollected' },
    reopen: { from: ['not_paid'], done: 'reopened' },
    cancel: { from: ['draft', 'due', 'part_paid', 'not_paid'], done: 'voided' },
  },
};

export interface Settlement {
  status: InvoiceStatus;
  total: Cents;
  /** Taken from the client's wallet on publishing. */
  credit: Cents;
  paid: Cents;
  /** Taken off by credit notes. */
  credited: Cents;
}

export function outstanding({ status, total, credit, credited, paid }: Settlement): Cents {
  return status === 'cancelled' || status === 'void' ? 0 : total - credit - credited - paid;
}

/** The status of a published invoice that is being collected. */
export function collectionStatus({
  total,
  credit,
  credited,
  paid,
}: Omit<Settlement, 'status'>): InvoiceStatus {
  if (credit + credited + paid >= total) return 'paid';
  return credit + paid > 0 ? 'part_paid' : 'due';
}

export function invoiceNumber(sequence: number): string {
  return `INV-${String(sequence).padStart(6, '0')}`;
}

export function creditNoteNumber(sequence: number): string {
  return `CN-${String(sequence).padStart(6, '0')}`;
}
