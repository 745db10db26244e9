import type { api } from '#shared/api/index.ts';
import type { InvoiceStatus } from '#shared/rules/invoice-status.ts';
import type { SelectQueryBuilder } from 'kysely';
import { found } from '#server/core/refusal.ts';
import { listOf, lookUp } from '#server/db/queries.ts';
import type { Db, Stored, Tables } from '#server/db/tables/index.ts';
import type { Handlers } from '#server/http/handler.ts';

export type ChargeTable = 'charges' | 'voided_charges';
export type ChargeLine = Stored<'charges'> & { warehouse_name: string; reference: string | null };

type WithCharge = Tables & { charge: Tables['charges'] };

/** Where an invoice's lines are kept. */
export function chargeTableOf(status: InvoiceStatus): ChargeTable {
  return status === 'void' ? 'voided_charges' : 'charges';
}

export function chargeLines(
  db: Db,
  table: ChargeTable,
): SelectQueryBuilder<WithCharge, 'charge', ChargeLine> {
  return db
    .selectFrom(`${table as 'charges'} as charge`)
    .selectAll('charge')
    .select([
      lookUp('warehouses', 'name', 'warehouse_id').as('warehouse_name'),
      lookUp<string | null>('bookings', 'reference', 'charge.booking_id').as('reference'),
    ])
    .orderBy('charge.id');
}

export const chargeHandlers: Handlers<typeof api.charges> = {
  async ofInvoice({ id, section, unpriced, ...paging }, { db }) {
    const invoice = await db
      .selectFrom('invoices')
      .select('status')
      .where('id', '=', id)
      .executeTakeFirst();
    let lines = chargeLines(db, chargeTableOf(found(invoice, 'invoice').status)).where(
      'invoice_id',
      '=',
      id,
    );
    if (section) lines = lines.where('section', '=', section);
    if (unpriced) lines = lines.where('unpriced_reason', 'is not', null);
    return listOf('charges', lines, paging);
  },
};
