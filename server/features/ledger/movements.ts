import type { MovementKind } from '#shared/api/stock.ts';
import type { Command } from '#server/core/command.ts';
import { insertAll } from '#server/db/queries.ts';
import { addToBalances, type Balance } from './balances.ts';
import { warehouseDays } from './holdings.ts';

export interface Movement {
  balance: Pick<Balance, 'id' | 'item_id' | 'warehouse_id'>;
  /** In the balance's packs, and negative when stock leaves it. */
  quantity: number;
}

export interface Cause {
  kind: MovementKind;
  reason: string;
  booking_id?: number;
}

/** The only way that stock on hand changes. The caller holds the organisation's lock. */
export async function postMovements(
  { trx, userId, now }: Command,
  cause: Cause,
  movements: readonly Movement[],
): Promise<void> {
  const today = await warehouseDays(trx, now);
  const created_at = now.toISOString();
  const rows = movements.map(({ balance, quantity }) => ({
    ...cause,
    balance_id: balance.id,
    item_id: balance.item_id,
    quantity,
    admin_user_id: userId,
    moved_on: today.get(balance.warehouse_id) ?? '',
    created_at,
  }));
  await insertAll(trx, 'stock_movements', rows);
  await addToBalances(trx, 'on_hand', rows);
}
