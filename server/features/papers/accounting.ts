import type { z } from 'zod';
import type { api } from '#shared/api/index.ts';
import type { AccountingSelection } from '#shared/api/papers.ts';
import type { Download } from '#shared/contract/files.ts';
import { showDay } from '#shared/rules/calendar.ts';
import { sumOf } from '#shared/rules/decimal.ts';
import { showCents } from '#shared/rules/money.ts';
import { records } from '#server/core/records.ts';
import { conflict } from '#server/core/refusal.ts';
import type { Task } from '#server/core/tasks.ts';
import { chunksOf, inChunks, total } from '#server/db/queries.ts';
import type { Db } from '#server/db/tables/index.ts';
import { partiesOf, type StoredInvoice } from '../invoices/index.ts';
import { ACCOUNTING_LAYOUTS, type Sale } from './accounting-layouts.ts';
import { paperName } from './read.ts';
import { sectionRows } from './sections.ts';

type Summary = z.input<typeof api.papers.accounting.summary.reply>;

export const accountingCodes = records('accounting_codes', { noun: 'set of accounting codes' });
export const THE_CODES = { id: 1 };

function fateOf(invoice: StoredInvoice): keyof Summary['left_out'] | 'exported' {
  if (invoice.sequence === null) return 'unpublished';
  if (invoice.status === 'void') return 'void';
  return invoice.attachment_sha256 ? 'uploaded' : 'exported';
}

async function sortOut(
  db: Db,
  { invoice_ids = [], start_date, end_date }: AccountingSelection,
): Promise<Partial<Record<ReturnType<typeof fateOf>, StoredInvoice[]>>> {
  const all = db.selectFrom('invoices').selectAll().orderBy('sequence');
  const chosen =
    invoice_ids.length > 0
      ? all.where('id', 'in', invoice_ids)
      : all.where('invoice_date', '>=', start_date).where('invoice_date', '<=', end_date);
  return Object.groupBy(await chosen.execute(), fateOf);
}

export async function accountingSummary(db: Db, selection: AccountingSelection): Promise<Summary> {
  const { exported = [], ...leftOut } = await sortOut(db, selection);
  const creditNotes = await inChunks(
    exported.map(({ id }) => id),
    (ids) => db.selectFrom('credit_notes').select('id').where('invoice_id', 'in', ids).execute(),
  );
  return {
    invoice_count: exported.length,
    file_count: Math.ceil(exported.length / ACCOUNTING_LAYOUTS[selection.system].invoicesPerFile),
    gst: sumOf(exported, (invoice) => invoice.gst),
    total: sumOf(exported, (invoice) => invoice.total),
    credit_note_count: creditNotes.length,
    left_out: {
      unpublished: leftOut.unpublished?.length ?? 0,
      void: leftOut.void?.length ?? 0,
      uploaded: leftOut.uploaded?.length ?? 0,
    },
  };
}

/**
 * Accounting systems round GST on each line, and Packhouse once for an invoice. With everything
 * taxable on one line the two agree, whether or not the system takes our figure for the tax.
 */
async function salesOf(db: Db, invoice: StoredInvoice): Promise<Sale[]> {
  const { buyer } = await partiesOf(db, invoice);
  const sums = await db
    .selectFrom('charges')
    .select(['section', 'is_taxable', total('amount').as('amount')])
    .where('invoice_id', '=', invoice.id)
    .groupBy(['section', 'is_taxable'])
    .orderBy('is_taxable', 'desc')
    .execute();
  const period = `${showDay(invoice.date_from)} to ${showDay(invoice.date_to)}`;

  return Array.from(
    Map.groupBy(sums, (sum) => sum.is_taxable),
    ([isTaxable, sections]) => {
      const services = sectionRows(sections).map(
        ([name, amount]) => `${name} ${showCents(amount)}`,
      );
      return {
        invoice,
        buyer,
        isTaxable,
        number: paperName(invoice),
        description: `Fulfilment, ${period}: ${services.join('; ')}`,
        amount: sumOf(sections, (section) => section.amount),
        gst: isTaxable ? invoice.gst : 0,
      };
    },
  );
}

async function accountingFiles(db: Db, selection: AccountingSelection): Promise<Download[]> {
  const { csvFile } = await import('#server/exports/files.ts');
  const { invoicesPerFile, headings, cellsOf } = ACCOUNTING_LAYOUTS[selection.system];
  const codes = await accountingCodes.find(db, THE_CODES);
  const { exported = [] } = await sortOut(db, selection);
  const files: Download[] = [];
  for (const invoices of chunksOf(exported, invoicesPerFile)) {
    const sales: Sale[] = [];
    for (const invoice of invoices) sales.push(...(await salesOf(db, invoice)));
    const rows = sales
      .map((sale) => cellsOf(sale, codes))
      .map((cells) => headings.map((heading) => cells[heading] ?? ''));
    const name = `${selection.system} ${sales[0]?.number} to ${sales.at(-1)?.number}`;
    files.push(csvFile(name, [headings, ...rows], { bom: false }));
  }
  return files;
}

export const accountingFileTask: Task<AccountingSelection, Download> = {
  name: 'accounting file',
  async run(selection, database) {
    const files = await database.snapshot((db) => accountingFiles(db, selection));
    const [first, second] = files;
    if (!first) {
      throw conflict(
        'nothing_to_export',
        'There is nothing to export. Drafts, void invoices and those with an accounting PDF are left out.',
      );
    }
    if (!second) return first;
    const { zipSync } = await import('fflate');
    return {
      name: `${selection.system} invoices.zip`,
      type: 'application/zip',
      bytes: zipSync(Object.fromEntries(files.map(({ name, bytes }) => [name, bytes]))),
    };
  },
};
