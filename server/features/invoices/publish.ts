import type { z } from 'zod';
import type { api } from '#shared/api/index.ts';
import { addDays, dayIn } from '#shared/rules/calendar.ts';
import { collectionStatus, invoiceNumber, invoiceWorkflow } from '#shared/rules/invoice-status.ts';
import { counted } from '#shared/rules/text.ts';
import type { Command } from '#server/core/command.ts';
import { nextNumber } from '#server/core/counters.ts';
import { storeFile } from '#server/core/files.ts';
import { conflict, invalidField, requireStatus } from '#server/core/refusal.ts';
import { countOf } from '#server/db/queries.ts';
import type { Db } from '#server/db/tables/index.ts';
import { organisations } from '../organisations/index.ts';
import { readCompany } from '../settings/index.ts';
import { lockInvoice, partiesOf, saveInvoice } from './store.ts';
import { postToWallet, walletBalance } from './wallet.ts';

/** Readers accept a PDF whose first and last marks are within this many bytes of its ends. */
const PDF_MARK_REACH = 1024;

function isWholePdf(bytes: Uint8Array): boolean {
  const head = Buffer.from(bytes.subarray(0, PDF_MARK_REACH));
  const tail = Buffer.from(bytes.subarray(-PDF_MARK_REACH));
  return head.includes('%PDF-') && tail.includes('%%EOF');
}

async function refuseUsedNumber(trx: Db, id: number, accountingNumber: string): Promise<void> {
  const twin = await trx
    .selectFrom('invoices')
    .select('sequence')
    .where('accounting_invoice_no', '=', accountingNumber)
    .where('status', '!=', 'void')
    .where('id', '!=', id)
    .executeTakeFirst();
  if (twin?.sequence)
    throw invalidField(
      'accounting_invoice_no',
      `${invoiceNumber(twin.sequence)} already has this number`,
    );
}

/** Publishing numbers a draft and freezes it. After that only the accounting details can change. */
export async function publishInvoice(
  run: Command,
  input: z.output<typeof api.invoices.publish.input>,
): Promise<void> {
  const { trx, now } = run;
  const { id, accounting_invoice_no, added_attachment } = input;
  if (!isWholePdf(added_attachment.bytes)) {
    throw invalidField(
      'added_attachment',
      `${added_attachment.name} is not a PDF, or is cut short`,
    );
  }
  const invoice = await lockInvoice(trx, id);
  const isDraft = invoice.status === 'draft';
  requireStatus(invoiceWorkflow, isDraft ? 'publish' : 'update', invoice.status);
  await refuseUsedNumber(trx, id, accounting_invoice_no);
  const accounting = {
    accounting_invoice_no,
    attachment_sha256: await storeFile(trx, added_attachment.bytes),
  };
  if (!isDraft) return saveInvoice(run, invoice, 'updated', accounting);

  const unpriced = await countOf(
    trx.selectFrom('charges').where('invoice_id', '=', id).where('unpriced_reason', 'is not', null),
  );
  if (unpriced > 0) {
    throw conflict(
      'unpriced_items',
      `Price or waive this draft's ${counted(unpriced, 'unpriced item')} first.`,
    );
  }
  const { payment_terms } = await organisations.find(trx, { id: invoice.organisation_id });
  const invoice_date = dayIn((await readCompany(trx)).time_zone, now);
  const credit = Math.min(invoice.total, await walletBalance(trx, invoice.organisation_id));
  await postToWallet(run, invoice, 'applied', -credit);
  return saveInvoice(run, invoice, 'published', {
    ...accounting,
    status: collectionStatus({ ...invoice, credit }),
    sequence: await nextNumber(trx, 'invoice'),
    invoice_date,
    due_date: addDays(invoice_date, payment_terms),
    parties: await partiesOf(trx, invoice),
    credit,
  });
}
