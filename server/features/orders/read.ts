import type { PackLine } from '#shared/rules/packing.ts';
import { found } from '#server/core/refusal.ts';
import type { Db, Query, Stored } from '#server/db/tables/index.ts';
import { organisations } from '../organisations/index.ts';

export type Order = Stored<'bookings'> & { organisation_name: string; warehouse_name: string };

export function namedOrders(db: Db): Query<'bookings' | 'organisations' | 'warehouses', Order> {
  return db
    .selectFrom('bookings')
    .innerJoin('organisations', 'organisations.id', 'organisation_id')
    .innerJoin('warehouses', 'warehouses.id', 'warehouse_id')
    .selectAll('bookings')
    .select(['organisations.name as organisation_name', 'warehouses.name as warehouse_name']);
}

export async function readOrder(db: Db, id: number): Promise<Order> {
  return found(await namedOrders(db).where('bookings.id', '=', id).executeTakeFirst(), 'order');
}

/** Takes the lock of the order's organisation, and reads the order as it stands under that lock. */
export async function lockOrder(
  trx: Db,
  id: number,
): Promise<{ order: Order; organisation: Stored<'organisations'> }> {
  const owner = await trx
    .selectFrom('bookings')
    .select('organisation_id')
    .where('id', '=', id)
    .executeTakeFirst();
  const organisation = await organisations.lock(trx, { id: found(owner, 'order').organisation_id });
  return { order: await readOrder(trx, id), organisation };
}

export function readLines(db: Db, bookingId: number): Promise<(PackLine & { item_id: number })[]> {
  return db
    .selectFrom('booking_lines')
    .innerJoin('items', 'items.id', 'item_id')
    .select([
      'booking_lines.id',
      'item_id',
      'quantity',
      'sku',
      'name',
      'barcode',
      'weight',
      'length',
      'width',
      'height',
    ])
    .where('booking_id', '=', bookingId)
    .orderBy('booking_lines.id')
    .execute();
}
