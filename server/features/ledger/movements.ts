import type { MovementKind } from '#shared/api/stock.ts';
import { dayIn } from '#shared/rules/calendar.ts';
import type { Command } from '#server/core/command.ts';
import { insertAll } from '#server/db/queries.ts';
import type { Db, Stored } from '#server/db/tables/index.ts';

export interface Movement {
  balance_id: number;
  item_id: number;
  /** Negative when stock leaves the balance. */
  quantity: number;
}

interface Cause {
  kind: MovementKind;
  reason: string;
  booking_id?: number;
  warehouse: Pick<Stored<'warehouses'>, 'time_zone'>;
}

/** The only way that stock on hand changes. The caller holds the organisation's lock. */
export async function postMovements(
  { trx, userId, now }: Command,
  { warehouse, kind, reason, booking_id }: Cause,
  movements: readonly Movement[],
): Promise<void> {
  const stamp = {
    kind,
    reason,
    booking_id,
    admin_user_id: userId,
    moved_on: dayIn(warehouse.time_zone, now),
    created_at: now.toISOString(),
  };
  const rows = movements.map(({ balance_id, item_id, quantity }) => ({
    balance_id,
    item_id,
    quantity,
    ...stamp,
  }));
  await insertAll(trx, 'stock_movements', rows);
  for (const { balance_id, quantity } of movements) {
    await trx
      .updateTable('stock_balances')
      .set((eb) => ({ on_hand: eb('on_hand', '+', quantity) }))
      .where('id', '=', balance_id)
      .execute();
  }
}

type Place = Pick<Stored<'stock_balances'>, 'item_id' | 'warehouse_id' | 'location_id' | 'lot_id'>;

/** The id of the balance for a SKU's lot in a location, starting it at zero if it is new. */
export async function balanceAt(trx: Db, place: Place): Promise<number> {
  const existing = await trx
    .selectFrom('stock_balances')
    .select('id')
    .where('item_id', '=', place.item_id)
    .where('location_id', '=', place.location_id)
    .where('lot_id', place.lot_id === null ? 'is' : '=', place.lot_id)
    .executeTakeFirst();
  const { id } =
    existing ??
    (await trx
      .insertInto('stock_balances')
      .values(place)
      .returning('id')
      .executeTakeFirstOrThrow());
  return id;
}
