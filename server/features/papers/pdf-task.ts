import type { Download } from '#shared/contract/files.ts';
import { conflict } from '#server/core/refusal.ts';
import type { Task } from '#server/core/tasks.ts';
import { chargeLines, chargeTableOf } from '../charges/index.ts';
import { findInvoice, partiesOf, readInvoice } from '../invoices/index.ts';

export const invoicePdfTask: Task<{ id: number; now: Date }, Download> = {
  name: 'invoice PDF',
  async run({ id, now }, database) {
    const { invoice, parties, lines } = await database.snapshot(async (db) => {
      const stored = await findInvoice(db, id);
      return {
        invoice: await readInvoice(db, id, now),
        parties: await partiesOf(db, stored),
        lines: await chargeLines(db, chargeTableOf(stored.status))
          .where('invoice_id', '=', id)
          .execute(),
      };
    });
    if (!invoice.details_present) throw conflict('wrong_status', 'A cancelled draft has no PDF.');
    const { invoiceDocument } = await import('./document.ts');
    return invoiceDocument(invoice, parties, lines);
  },
};
