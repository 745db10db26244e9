import type { z } from 'zod';
import type { api } from '#shared/api/index.ts';
import type { StockEffect } from '#shared/api/stock.ts';
import { showDay } from '#shared/rules/calendar.ts';
import { fold } from '#shared/rules/text.ts';
import type { Command } from '#server/core/command.ts';
import { conflict, found, invalidField } from '#server/core/refusal.ts';
import type { Db } from '#server/db/tables/index.ts';
import { balanceAt, postMovements } from '../ledger/index.ts';
import { locations } from '../locations/index.ts';
import { releaseBackorders, takeBack } from '../orders/index.ts';
import { lockItem } from '../products/index.ts';
import { warehouses } from '../warehouses/index.ts';

type Receipt = z.output<typeof api.stock.add.input>;
type Count = z.output<typeof api.stock.count.input>;

async function lotFor(
  trx: Db,
  { id: item_id, lot_code: code, expires_on }: Receipt,
): Promise<number | null> {
  if (code === '') {
    if (expires_on) throw invalidField('lot_code', 'An expiry date needs a lot');
    return null;
  }
  const code_key = fold(code);
  const lot = await trx
    .selectFrom('lots')
    .selectAll()
    .where('item_id', '=', item_id)
    .where('code_key', '=', code_key)
    .executeTakeFirst();
  if (lot && expires_on && lot.expires_on !== expires_on) {
    const known = lot.expires_on ? `expires on ${showDay(lot.expires_on)}` : 'has no expiry date';
    throw invalidField('expires_on', `Lot ${lot.code} ${known}`);
  }
  const adding = trx
    .insertInto('lots')
    .values({ item_id, code, code_key, expires_on })
    .returning('id');
  return (lot ?? (await adding.executeTakeFirstOrThrow())).id;
}

export async function addStock(run: Command, receipt: Receipt): Promise<StockEffect> {
  const { trx } = run;
  const { id: item_id, location_id, quantity, reason } = receipt;
  await lockItem(trx, item_id);
  const { warehouse_id, kind } = await locations.lock(trx, { id: location_id });
  const warehouse = await warehouses.find(trx, { id: warehouse_id });
  const place = { item_id, warehouse_id, location_id };
  if (kind === 'pick') {
    await trx
      .insertInto('primary_locations')
      .values(place)
      .onConflict((existing) => existing.doNothing())
      .execute();
  }
  const balance_id = await balanceAt(trx, { ...place, lot_id: await lotFor(trx, receipt) });
  await postMovements(run, { kind: 'receipt', reason, warehouse }, [
    { balance_id, item_id, quantity },
  ]);
  const released = await releaseBackorders(run, warehouse, [item_id]);
  return { released_orders: released.length, backordered_orders: 0 };
}

export async function countStock(run: Command, count: Count): Promise<StockEffect> {
  const { trx } = run;
  const { id: item_id, balance_id, expected, counted, reason } = count;
  await lockItem(trx, item_id);
  const balance = found(
    await trx
      .selectFrom('stock_balances')
      .selectAll()
      .where('id', '=', balance_id)
      .where('item_id', '=', item_id)
      .executeTakeFirst(),
    'balance',
  );
  if (expected !== null && expected !== balance.on_hand) {
    throw conflict(
      'changed_meanwhile',
      `Stock here went from ${expected} to ${balance.on_hand} meanwhile. Count it again.`,
    );
  }
  await locations.lock(trx, { id: balance.location_id });
  const warehouse = await warehouses.find(trx, { id: balance.warehouse_id });

  const taken = await takeBack(run, balance_id, balance.allocated - counted);
  const quantity = counted - balance.on_hand;
  if (quantity !== 0)
    await postMovements(run, { kind: 'count', reason, warehouse }, [
      { balance_id, item_id, quantity },
    ]);
  // An order that lost this stock may be filled again from another location.
  const refilled = await releaseBackorders(run, warehouse, [item_id, ...taken.itemIds]);
  const ready = new Set(refilled.map(({ id }) => id));
  const lost = new Set(taken.orders.map(({ id }) => id));
  return {
    released_orders: ready.difference(lost).size,
    backordered_orders: lost.difference(ready).size,
  };
}
