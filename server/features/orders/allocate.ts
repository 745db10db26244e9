import type { StockEffect } from '#shared/api/stock.ts';
import { allocatorOver, shortfall, type Allocator, type Demand } from '#shared/rules/allocation.ts';
import type { Command } from '#server/core/command.ts';
import { conflict } from '#server/core/refusal.ts';
import { inChunks, lookUp } from '#server/db/queries.ts';
import type { Db, Stored } from '#server/db/tables/index.ts';
import { heldUnits, readHoldings, release, reserve, warehouseDays } from '../ledger/index.ts';
import { linesOf } from './lines.ts';
import { setStatus, type Tracked } from './status.ts';

const ORDER_COLUMNS = [
  'bookings.id',
  'organisation_id',
  'bookings.warehouse_id',
  'order_type',
  'status',
  'is_collection',
  'batch_id',
] as const;

/** What allocation needs to know of an order. */
type Claimant = Tracked & Pick<Stored<'bookings'>, 'is_collection'>;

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

/** Reserves what each order does not hold yet, all of it or none, oldest first. Gives those that are now whole. */
async function fillOrders<Order extends Claimant>(
  run: Command,
  orders: readonly Order[],
): Promise<Order[]> {
  if (orders.length === 0) return [];
  const all = await linesOf(run.trx, orders);
  const linesByOrder = Map.groupBy(all, (line) => line.booking_id);
  const heldByOrder = Map.groupBy(
    await heldUnits(
      run.trx,
      orders.map(({ id }) => id),
    ),
    (held) => held.booking_id,
  );
  const allocatorAt = await allocatorsFor(run, all);
  const filled = orders
    .toSorted((a, b) => a.id - b.id)
    .flatMap((order) => {
      const lines = shortfall(linesByOrder.get(order.id) ?? [], heldByOrder.get(order.id) ?? []);
      const plan = allocatorAt(order.warehouse_id)(lines, order);
      return plan
        ? [{ order, booking_id: order.id, lineIds: lines.map(({ id }) => id), plan }]
        : [];
    });
  await reserve(run, filled);
  return filled.map(({ order }) => order);
}

/** Makes an order ready, or else puts it on backorder, where it holds nothing. */
export async function allocateOrder(run: Command, order: Claimant, action: string): Promise<void> {
  const status = (await fillOrders(run, [order])).length > 0 ? 'ready' : 'backorder';
  if (status === 'backorder') await release(run.trx, [order.id]);
  if (status !== order.status) await setStatus(run, [order], status, action);
}

/** Offers stock of these SKUs to the backorders that want it, and gives how many are now ready. */
export async function releaseBackorders(run: Command, itemIds: Iterable<number>): Promise<number> {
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
  return (await setStatus(run, await fillOrders(run, [...distinct.values()]), 'ready', 'allocated'))
    .length;
}

/** Frees all that these orders hold, and gives the SKUs concerned. What was picked then waits to be put back. */
export async function freeStock(trx: Db, orders: readonly { id: number }[]): Promise<number[]> {
  await release(
    trx,
    orders.map(({ id }) => id),
  );
  return (await linesOf(trx, orders)).map((line) => line.item_id);
}

/** Orders that hold only what was already picked for them. `resettle` must follow in the same transaction. */
export interface Displaced {
  orders: Claimant[];
  itemIds: number[];
}

/** Frees the newest orders that draw on a balance, until no more than `keep` of it is allocated. */
export async function displace(trx: Db, balanceId: number, keep: number): Promise<Displaced> {
  const holders = await trx
    .selectFrom('allocations')
    .innerJoin('bookings', 'bookings.id', 'booking_id')
    .innerJoin('stock_balances', 'stock_balances.id', 'balance_id')
    .select([
      ...ORDER_COLUMNS,
      'reference',
      'quantity',
      lookUp('locations', 'kind', 'location_id').as('kind'),
    ])
    .where('balance_id', '=', balanceId)
    .orderBy('bookings.id')
    .execute();
  let held = 0;
  const losing = new Map(
    holders.filter(({ quantity }) => (held += quantity) > keep).map((order) => [order.id, order]),
  );
  const orders = [...losing.values()];
  const picked = orders.find(({ kind }) => kind === 'slot');
  if (picked)
    throw conflict(
      'picked',
      `These units are picked for order ${picked.reference}. Cancel it first.`,
    );
  await release(trx, [...losing.keys()], { keepsPicked: true });
  return { orders, itemIds: (await linesOf(trx, orders)).map((line) => line.item_id) };
}

/** For balances that may no longer be the right ones to send. What has been picked stays with its order. */
export async function displaceAll(trx: Db, balanceIds: readonly number[]): Promise<Displaced[]> {
  const shelved = await inChunks(balanceIds, (ids) =>
    trx
      .selectFrom('stock_balances')
      .select('id')
      .where('id', 'in', ids)
      .where(lookUp('locations', 'kind', 'location_id'), '!=', 'slot')
      .execute(),
  );
  const displaced: Displaced[] = [];
  for (const { id } of shelved) displaced.push(await displace(trx, id, 0));
  return displaced;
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
  const lost = orders.filter((order) => !refilled.has(order));
  await freeStock(run.trx, lost);
  await setStatus(run, lost, 'backorder', cause);
  const released_orders = await releaseBackorders(run, [
    ...changedItems,
    ...displaced.flatMap((each) => each.itemIds),
  ]);
  return { released_orders, backordered_orders: lost.length };
}
