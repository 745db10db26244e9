import type { Allocation } from '#shared/rules/allocation.ts';
import type { Day } from '#shared/rules/calendar.ts';
import { sumOf } from '#shared/rules/decimal.ts';
import { inChunks, insertAll } from '#server/db/queries.ts';
import type { Db } from '#server/db/tables/index.ts';

export interface OrderAllocation extends Allocation {
  booking_id: number;
}

export interface PlacedAllocation extends Allocation {
  item_id: number;
  location_name: string;
  lot_code: string | null;
  expires_on: Day | null;
}

async function changeAllocated(
  trx: Db,
  allocations: readonly Allocation[],
  sign: 1 | -1,
): Promise<void> {
  for (const [balanceId, group] of Map.groupBy(allocations, (each) => each.balance_id)) {
    const units = sign * sumOf(group, (each) => each.quantity);
    await trx
      .updateTable('stock_balances')
      .set((eb) => ({ allocated: eb('allocated', '+', units) }))
      .where('id', '=', balanceId)
      .execute();
  }
}

export async function reserve(trx: Db, allocations: readonly OrderAllocation[]): Promise<void> {
  await insertAll(trx, 'allocations', allocations);
  await changeAllocated(trx, allocations, 1);
}

export async function release(trx: Db, bookingIds: readonly number[]): Promise<void> {
  const released = await inChunks(bookingIds, (ids) =>
    trx.deleteFrom('allocations').where('booking_id', 'in', ids).returningAll().execute(),
  );
  await changeAllocated(trx, released, -1);
}

export function readAllocations(db: Db, bookingId: number): Promise<PlacedAllocation[]> {
  return db
    .selectFrom('allocations')
    .innerJoin('stock_balances', 'stock_balances.id', 'balance_id')
    .innerJoin('locations', 'locations.id', 'location_id')
    .leftJoin('lots', 'lots.id', 'lot_id')
    .select([
      'line_id',
      'balance_id',
      'quantity',
      'stock_balances.item_id',
      'locations.name as location_name',
      'lots.code as lot_code',
      'expires_on',
    ])
    .where('booking_id', '=', bookingId)
    .orderBy('allocations.id')
    .execute();
}
