import type { Updateable } from 'kysely';
import { addressOf } from '#shared/rules/address.ts';
import { sumOf } from '#shared/rules/decimal.ts';
import { invoiceWorkflow, type InvoiceAction } from '#shared/rules/invoice-status.ts';
import { invoiceTotals, type InvoiceTotals } from '#shared/rules/money.ts';
import type { Command } from '#server/core/command.ts';
import { differences, recordHistory } from '#server/core/history.ts';
import { found, requireStatus } from '#server/core/refusal.ts';
import { total } from '#server/db/queries.ts';
import type { InvoiceParties } from '#server/db/tables/billing.ts';
import type { Db, Stored, Tables } from '#server/db/tables/index.ts';
import { chargeTableOf } from '../charges/index.ts';
import { organisations } from '../organisations/index.ts';
import { readCompany } from '../settings/index.ts';

export type StoredInvoice = Stored<'invoices'>;

export async function findInvoice(db: Db, id: number): Promise<StoredInvoice> {
  return found(
    await db.selectFrom('invoices').selectAll().where('id', '=', id).executeTakeFirst(),
    'invoice',
  );
}

/** Takes the lock of the invoice's organisation, and refuses unless the status allows `action`. */
export async function lockInvoice(
  trx: Db,
  id: number,
  action?: InvoiceAction,
): Promise<StoredInvoice> {
  await organisations.lock(trx, { id: (await findInvoice(trx, id)).organisation_id });
  const invoice = await findInvoice(trx, id);
  if (action) requireStatus(invoiceWorkflow, action, invoice.status);
  return invoice;
}

export async function saveInvoice(
  run: Command,
  invoice: StoredInvoice,
  action: string,
  changes: Updateable<Tables['invoices']>,
): Promise<void> {
  await run.trx.updateTable('invoices').set(changes).where('id', '=', invoice.id).execute();
  const { parties: _parties, ...recorded } = changes;
  await recordHistory(run, 'invoices', {
    id: invoice.id,
    action,
    changes: differences(invoice, recorded),
  });
}

export async function totalsOfLines(db: Db, invoice: StoredInvoice): Promise<InvoiceTotals> {
  const sums = await db
    .selectFrom(chargeTableOf(invoice.status))
    .select(['is_taxable', total('amount').as('amount')])
    .where('invoice_id', '=', invoice.id)
    .groupBy('is_taxable')
    .execute();
  const sum = (isTaxable: boolean): number =>
    sumOf(sums, (each) => (each.is_taxable === isTaxable ? each.amount : 0));
  return invoiceTotals(sum(true), sum(false), invoice.gst_rate);
}

/** As frozen on publishing, or as they stand for a draft. */
export async function partiesOf(db: Db, invoice: StoredInvoice): Promise<InvoiceParties> {
  if (invoice.parties) return invoice.parties;
  const company = await readCompany(db);
  const client = await db
    .selectFrom('organisations')
    .selectAll()
    .where('id', '=', invoice.organisation_id)
    .executeTakeFirstOrThrow();
  const { name, abn, email, phone, payment_details } = company;
  return {
    seller: { ...addressOf(company), name, abn, email, phone, payment_details },
    buyer: {
      ...addressOf(client),
      name: client.name,
      abn: client.abn,
      contact_name: client.contact_name,
    },
  };
}
