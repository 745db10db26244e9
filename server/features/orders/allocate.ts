import { allocate, type Allocation, type Demand } from '#shared/rules/allocation.ts';
import { dayIn } from '#shared/rules/calendar.ts';
import type { Command } from '#server/core/command.ts';
import { inChunks } from '#server/db/queries.ts';
import type { Db, Stored } from '#server/db/tables/index.ts';
import { readHoldings, release, reserve } from '../ledger/index.ts';
import { setStatus, type Counted } from './status.ts';

export type Site = Pick<Stored<'warehouses'>, 'id' | 'time_zone'>;
type Order = Counted & { id: number };

const ORDER_COLUMNS = [
  'bookings.id',
  'organisation_id',
  'warehouse_id',
  'order_type',
  'status',
] as const;

export async function planAllocations(
  { trx, now }: Command,
  warehouse: Site,
  orders: readonly (readonly Demand[])[],
): Promise<(Allocation[] | undefined)[]> {
  const holdings = await readHoldings(
    trx,
    orders.flat().map((line) => line.item_id),
    now,
    warehouse.id,
  );
  return allocate(orders, holdings, dayIn(warehouse.time_zone, now));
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

/** Makes ready those of the orders that stock can fill, in the order given, and gives them. */
export async function fillOrders(
  run: Command,
  warehouse: Site,
  orders: readonly Order[],
): Promise<Order[]> {
  const lines = Map.groupBy(await linesOf(run.trx, orders), (line) => line.booking_id);
  const plans = await planAllocations(
    run,
    warehouse,
    orders.map(({ id }) => lines.get(id) ?? []),
  );
  await reserve(
    run.trx,
    orders.flatMap(({ id }, index) =>
      (plans[index] ?? []).map((each) => ({ ...each, booking_id: id })),
    ),
  );
  return setStatus(
    run,
    orders.filter((_, index) => plans[index]),
    'ready',
    'allocated',
  );
}

/** Offers stock of these SKUs to the backorders that want it, oldest first. */
export async function releaseBackorders(
  run: Command,
  warehouse: Site,
  itemIds: Iterable<number>,
): Promise<Order[]> {
  const waiting = await inChunks(new Set(itemIds), (ids) =>
    run.trx
      .selectFrom('bookings')
      .select(ORDER_COLUMNS)
      .where('status', '=', 'backorder')
      .where('warehouse_id', '=', warehouse.id)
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
  return fillOrders(
    run,
    warehouse,
    [...distinct.values()].toSorted((a, b) => a.id - b.id),
  );
}

/** Frees all that these orders hold, and gives the SKUs concerned. */
export async function freeStock(trx: Db, orders: readonly Order[]): Promise<number[]> {
  await release(
    trx,
    orders.map(({ id }) => id),
  );
  return (await linesOf(trx, orders)).map((line) => line.item_id);
}

/** Sends the newest orders that draw on a balance to backorder, until `units` of it are free. */
export async function takeBack(
  run: Command,
  balanceId: number,
  units: number,
): Promise<{ orders: Order[]; itemIds: number[] }> {
  const holders = await run.trx
    .selectFrom('allocations')
    .innerJoin('bookings', 'bookings.id', 'booking_id')
    .select([...ORDER_COLUMNS, 'quantity'])
    .where('balance_id', '=', balanceId)
    .orderBy('bookings.id', 'desc')
    .execute();
  const losing = new Map<number, Order>();
  let freed = 0;
  for (const holder of holders) {
    if (freed >= units) break;
    losing.set(holder.id, holder);
    freed += holder.quantity;
  }
  const orders = await setStatus(run, [...losing.values()], 'backorder', 'lost stock to a count');
  return { orders, itemIds: await freeStock(run.trx, orders) };
}
