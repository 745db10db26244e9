import type { InvoiceSummary, LineGroup } from '#shared/rules/invoice-summary.ts';
import { lookUp, total } from '#server/db/queries.ts';
import type { Db, Stored } from '#server/db/tables/index.ts';
import { chargeTableOf } from '../charges/index.ts';

/** Reads every line of the invoice. */
export async function summarise(
  db: Db,
  { id, status }: Stored<'invoices'>,
): Promise<InvoiceSummary> {
  const lines = db.selectFrom(chargeTableOf(status)).where('invoice_id', '=', id);
  const keys = ['section', 'title', 'warehouse_id', 'is_taxable'] as const;
  const groups = await lines
    .select(keys)
    .select(({ fn }) => [
      fn.countAll<number>().as('lines'),
      fn.count<number>('unpriced_reason').as('unpriced'),
      total('quantity').as('quantity'),
      total('amount').as('amount'),
      fn.min<number>('unit_price').as('lowest_rate'),
      fn.max<number>('unit_price').as('highest_rate'),
    ])
    .groupBy(keys)
    .execute();
  const { orders_sent } = await lines
    .select(({ fn }) => fn.count<number>('booking_id').distinct().as('orders_sent'))
    // A collection, or an order on the client's own account, has no freight. A cancelled one may have picks.
    .where('section', 'in', ['picking', 'shipping'])
    .where('difference_id', 'is', null)
    .where(lookUp('bookings', 'status', 'booking_id'), '!=', 'cancelled')

    .executeTakeFirstOrThrow();
  return { groups: groups.toSorted(inTitleOrder), orders_sent };
}

const collator = new Intl.Collator('en-AU', { numeric: true });

function inTitleOrder(a: LineGroup, b: LineGroup): number {
  return (
    collator.compare(a.title, b.title) ||
    collator.compare(a.section, b.section) ||
    a.warehouse_id - b.warehouse_id ||
    Number(a.is_taxable) - Number(b.is_taxable)
  );
}

export async function summaryOf(db: Db, invoice: Stored<'invoices'>): Promise<InvoiceSummary> {
  return invoice.summary ?? summarise(db, invoice);
}
