import { sql } from 'kysely';
import type { z } from 'zod';
import type { api } from '#shared/api/index.ts';
import type { invoiceDetail } from '#shared/api/invoices.ts';
import { dayIn, type Day } from '#shared/rules/calendar.ts';
import { CHARGE_SECTIONS } from '#shared/rules/charges.ts';
import { sumOf } from '#shared/rules/decimal.ts';
import { invoiceNumber, invoiceWorkflow, outstanding } from '#shared/rules/invoice-status.ts';
import { actionsFor } from '#shared/rules/workflow.ts';
import { readPage, total } from '#server/db/queries.ts';
import type { Db } from '#server/db/tables/index.ts';
import { chargeTableOf } from '../charges/index.ts';
import { readCompany } from '../settings/index.ts';
import { findInvoice, partiesOf, type StoredInvoice } from './store.ts';

type Listing = z.input<typeof api.invoices.list.reply>;
type Filters = Partial<z.output<typeof api.invoices.list.input>> & {
  page: number;
  per_page: number;
};
export type InvoiceDetail = z.input<typeof invoiceDetail>;

function rowOf(
  invoice: StoredInvoice,
  organisation_name: string,
  today: Day,
): Listing['invoices'][number] {
  const actions = actionsFor(invoiceWorkflow, invoice.status);
  return {
    ...invoice,
    organisation_name,
    actions,
    invoice_no: invoice.sequence === null ? null : invoiceNumber(invoice.sequence),
    invoice_generation_type: invoice.generation_type,
    overdue: actions.includes('pay') && (invoice.due_date ?? today) < today,
    published: invoice.sequence !== null,
    details_present: invoice.status !== 'cancelled',
    charge: invoice.total,
    balance: outstanding(invoice),
  };
}

async function todayFor(db: Db, now: Date): Promise<Day> {
  return dayIn((await readCompany(db)).time_zone, now);
}

export async function listInvoices(db: Db, filters: Filters, now: Date): Promise<Listing> {
  const { organisation_ids = [], statuses = [], invoice_date_after, invoice_date_before } = filters;
  // A draft has no date yet, so it is found by the end of its period.
  const dated = sql<Day>`coalesce(invoice_date, date_to)`;
  let query = db
    .selectFrom('invoices')
    .innerJoin('organisations', 'organisations.id', 'organisation_id')
    .selectAll('invoices')
    .select('name')
    .orderBy('invoices.id', 'desc');
  if (organisation_ids.length > 0) query = query.where('organisation_id', 'in', organisation_ids);
  if (statuses.length > 0) query = query.where('status', 'in', statuses);
  if (invoice_date_after) query = query.where(dated, '>=', invoice_date_after);
  if (invoice_date_before) query = query.where(dated, '<=', invoice_date_before);
  const { rows, pagination } = await readPage(query, filters);
  const today = await todayFor(db, now);
  return { invoices: rows.map((row) => rowOf(row, row.name, today)), pagination };
}

export async function readInvoice(db: Db, id: number, now: Date): Promise<InvoiceDetail> {
  const invoice = await findInvoice(db, id);
  const { buyer } = await partiesOf(db, invoice);
  const groups = await db
    .selectFrom(chargeTableOf(invoice.status))
    .select(['section', 'warehouse_id', total('amount').as('amount')])
    .select(({ fn }) => [
      fn.count<number>('unpriced_reason').as('unpriced'),
      fn.count<number>('booking_id').distinct().as('orders'),
    ])
    .where('invoice_id', '=', id)
    .groupBy(['section', 'warehouse_id'])
    .execute();
  const sites = await db
    .selectFrom('warehouses')
    .select(['id', 'name'])
    .orderBy('name_key')
    .execute();
  const sections = Map.groupBy(groups, (group) => group.section);
  return {
    ...rowOf(invoice, buyer.name, await todayFor(db, now)),
    accounting_invoice_no: invoice.accounting_invoice_no,
    attachment_url: invoice.attachment_sha256 && `/api/v1/admin/invoices/${id}/attachment`,
    organisation_owner_name: buyer.contact_name,
    organisation_address_line_1: buyer.address_1,
    organisation_address_line_2: buyer.address_2,
    organisation_city: buyer.suburb,
    organisation_state: buyer.state,
    organisation_postcode: buyer.postal_code,
    warehouses: sites
      .filter((site) => groups.some((group) => group.warehouse_id === site.id))
      .map(({ name }) => name),
    total_orders_sent: sumOf(sections.get('shipping') ?? [], (group) => group.orders),
    unpriced_count: sumOf(groups, (group) => group.unpriced),
    gst_rate: invoice.gst_rate,
    invoice_charges: { subtotal: invoice.subtotal, gst: invoice.gst, gross_total: invoice.total },
    invoice_line_items: Object.fromEntries(
      CHARGE_SECTIONS.filter((section) => sections.has(section)).map((section) => [
        section,
        { total_amount: sumOf(sections.get(section) ?? [], (group) => group.amount) },
      ]),
    ),
    invoice_payments: await db
      .selectFrom('payments')
      .selectAll()
      .where('invoice_id', '=', id)
      .orderBy('id')
      .execute(),
  };
}
