import type { StockEffect } from '#shared/api/stock.ts';
import { allocatorOver, type Allocator, type Demand } from '#shared/rules/allocation.ts';
import type { Command } from '#server/core/command.ts';
import { inChunks } from '#server/db/queries.ts';
import type { Db, Stored } from '#server/db/tables/index.ts';
import { readHoldings, release, reserve, warehouseDays } from '../ledger/index.ts';
import { setStatus, type Counted } from './status.ts';

type Order = Counted & { id: number };

const ORDER_COLUMNS = [
  'bookings.id',
  'organisation_id',
  'warehouse_id',
  'order_type',
  'status',
] as const;

/** Gives a function from a warehouse's id to the allocator over its stock of these lines' SKUs. */
export async function allocatorsFor(
  { trx, now }: Command,
  lines: readonly Demand[],
): Promise<(warehouseId: number) => Allocator> {
  const holdings = Map.groupBy(
    await readHoldings(
      trx,
      lines.map((line) => line.item_id),
      now,
    ),
    (holding) => holding.warehouse_id,
  );
  const allocators = new Map(
    Array.from(await warehouseDays(trx, now), ([id, today]) => [
      id,
      allocatorOver(holdings.get(id) ?? [], today),
    ]),
  );
  return (warehouseId) => allocators.get(warehouseId) as Allocator;
}

function linesOf(trx: Db, orders: readonly Order[]): Promise<Stored<'booking_lines'>[]> {
  return inChunks(
    orders.map(({ id }) => id),
    (ids) =>
      trx
        .selectFrom('booking_lines')
        .selectAll()
        .where('booking_id', 'in', ids)
        .orderBy('id')
        .execute(),
  );
}

/** Reserves stock for those of the orders that it can fill, oldest first, and gives them. */
export async function fillOrders(run: Command, orders: readonly Order[]): Promise<Order[]> {
  if (orders.length === 0) return [];
  const all = await linesOf(run.trx, orders);
  const linesByOrder = Map.groupBy(all, (line) => line.booking_id);
  const allocatorAt = await allocatorsFor(run, all);
  const filled = orders
    .toSorted((a, b) => a.id - b.id)
    .flatMap((order) => {
      const lines = linesByOrder.get(order.id) ?? [];
      const plan = allocatorAt(order.warehouse_id)(lines);
      return plan
        ? [{ order, booking_id: order.id, lineIds: lines.map(({ id }) => id), plan }]
        : [];
    });
  await reserve(run, filled);
  return filled.map(({ order }) => order);
}

/** Offers stock of these SKUs to the backorders that want it, and gives those that are now ready. */
export async function releaseBackorders(run: Command, itemIds: Iterable<number>): Promise<Order[]> {
  const waiting = await inChunks(new Set(itemIds), (ids) =>
    run.trx
      .selectFrom('bookings')
      .select(ORDER_COLUMNS)
      .where('status', '=', 'backorder')
      .where(({ exists, selectFrom }) =>
        exists(
          selectFrom('booking_lines')
            .select('item_id')
            .whereRef('booking_id', '=', 'bookings.id')
            .where('item_id', 'in', ids),
        ),
      )
      .execute(),
  );
  const distinct = new Map(waiting.map((order) => [order.id, order]));
  return setStatus(run, await fillOrders(run, [...distinct.values()]), 'ready', 'allocated');
}

/** Frees all that these orders hold, and gives the SKUs concerned. */
export async function freeStock(trx: Db, orders: readonly Order[]): Promise<number[]> {
  await release(
    trx,
    orders.map(({ id }) => id),
  );
  return (await linesOf(trx, orders)).map((line) => line.item_id);
}

/** Ready orders that hold nothing for the moment. `resettle` must follow in the same transaction. */
export interface Displaced {
  orders: Order[];
  itemIds: number[];
}

/** Frees the newest orders that draw on a balance, until no more than `keep` of it is allocated. */
export async function displace(trx: Db, balanceId: number, keep: number): Promise<Displaced> {
  const holders = await trx
    .selectFrom('allocations')
    .innerJoin('bookings', 'bookings.id', 'booking_id')
    .select([...ORDER_COLUMNS, 'quantity'])
    .where('balance_id', '=', balanceId)
    .orderBy('bookings.id')
    .execute();
  let held = 0;
  const losing = new Map(
    holders.filter(({ quantity }) => (held += quantity) > keep).map((order) => [order.id, order]),
  );
  const orders = [...losing.values()];
  return { orders, itemIds: await freeStock(trx, orders) };
}

/**
 * After stock has changed: displaced orders are filled again ahead of any backorder, and those that
 * cannot be become backorders, with `cause` in their history.
 */
export async function resettle(
  run: Command,
  displaced: readonly Displaced[],
  changedItems: readonly number[],
  cause: string,
): Promise<StockEffect> {
  const orders = displaced.flatMap((each) => each.orders);
  const refilled = new Set(await fillOrders(run, orders));
  const lost = await setStatus(
    run,
    orders.filter((order) => !refilled.has(order)),
    'backorder',
    cause,
  );
  const released = await releaseBackorders(run, [
    ...changedItems,
    ...displaced.flatMap((each) => each.itemIds),
  ]);
  return { released_orders: released.length, backordered_orders: lost.length };
}
