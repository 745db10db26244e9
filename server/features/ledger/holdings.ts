import { sql } from 'kysely';
import { availableIn, type Holding } from '#shared/rules/allocation.ts';
import { dayIn } from '#shared/rules/calendar.ts';
import { inChunks } from '#server/db/queries.ts';
import type { Db } from '#server/db/tables/index.ts';

export interface PlacedHolding extends Holding {
  warehouse_id: number;
  warehouse_name: string;
  location_id: number;
  location_name: string;
  lot_code: string | null;
  available: number;
}

/** The balances of these SKUs that hold any stock, in one warehouse or in all. */
export async function readHoldings(
  db: Db,
  itemIds: Iterable<number>,
  now: Date,
  warehouseId?: number,
): Promise<PlacedHolding[]> {
  const rows = await inChunks(new Set(itemIds), (ids) =>
    db
      .selectFrom('stock_balances as balance')
      .innerJoin('locations', 'locations.id', 'balance.location_id')
      .innerJoin('warehouses', 'warehouses.id', 'balance.warehouse_id')
      .leftJoin('lots', 'lots.id', 'balance.lot_id')
      .leftJoin('primary_locations as home', (join) =>
        join
          .onRef('home.item_id', '=', 'balance.item_id')
          .onRef('home.warehouse_id', '=', 'balance.warehouse_id'),
      )
      .select([
        'balance.id',
        'balance.item_id',
        'balance.warehouse_id',
        'balance.location_id',
        'on_hand',
        'allocated',
        'locations.name as location_name',
        'locations.kind as location_kind',
        'warehouses.name as warehouse_name',
        'time_zone',
        'lots.code as lot_code',
        'expires_on',
        'home.location_id as primary_location_id',
      ])
      .where('balance.item_id', 'in', ids)
      .where('on_hand', '>', sql.lit(0))
      .orderBy('balance.id')
      .execute(),
  );
  const zones = new Set(rows.map((row) => row.time_zone));
  const today = new Map([...zones].map((zone) => [zone, dayIn(zone, now)]));
  return rows
    .filter((row) => warehouseId === undefined || row.warehouse_id === warehouseId)
    .map((row) => ({
      ...row,
      is_primary: row.primary_location_id === row.location_id,
      available: availableIn(row, today.get(row.time_zone) ?? ''),
    }));
}
