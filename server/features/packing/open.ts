import type { OrderRow } from '#shared/api/orders.ts';
import type { PackJob } from '#shared/api/packing.ts';
import { describePlace, describeTake } from '#shared/rules/allocation.ts';
import { scannedText } from '#shared/rules/barcodes.ts';
import { dayIn } from '#shared/rules/calendar.ts';
import { serviceTitle } from '#shared/rules/freight-prices.ts';
import { orderIdFrom, orderWorkflow } from '#shared/rules/order-status.ts';
import { fold } from '#shared/rules/text.ts';
import { actionsFor } from '#shared/rules/workflow.ts';
import { conflict, Refusal } from '#server/core/refusal.ts';
import type { Db } from '#server/db/tables/index.ts';
import { readAllocations, type PlacedAllocation } from '../ledger/index.ts';
import { namedOrders, readPackLines, type Order } from '../orders/index.ts';
import { refuseExpiredLots, requirePackable } from './checks.ts';
import { readDock } from './dispatch.ts';

/** Shop references start with "#", which people and barcodes often leave out. */
async function ordersNamedBy(db: Db, code: string): Promise<Order[]> {
  const id = orderIdFrom(code);
  const byReference = await namedOrders(db)
    .where('reference_key', 'in', [fold(code), `#${fold(code)}`])
    .orderBy('bookings.id', 'desc')
    .execute();
  const byNumber =
    id === undefined ? [] : await namedOrders(db).where('bookings.id', '=', id).execute();
  // Our own number is never ambiguous, whatever a client uses as a reference.
  return byNumber.length > 0 ? byNumber : byReference;
}

function placesOf(itemId: number, allocations: readonly PlacedAllocation[]): string {
  const own = allocations.filter((each) => each.item_id === itemId);
  const isPlain = own.length === 1 && own[0]?.sku_type === 'unit';
  return own.map((each) => (isPlain ? describePlace(each) : describeTake(each))).join(', ');
}

export async function linesToPack(
  db: Db,
  bookingId: number,
  allocations: readonly PlacedAllocation[],
): Promise<PackJob['lines']> {
  const lines = await readPackLines(db, bookingId);
  return lines.map((line) => ({
    ...line,
    codes: [...line.codes],
    places: placesOf(line.id, allocations),
  }));
}

async function packJobFor(db: Db, order: Order, now: Date): Promise<PackJob> {
  const { warehouse, cartons, services } = await readDock(db, order.warehouse_id);
  if (cartons.length === 0) {
    throw conflict(
      'no_carton',
      `${warehouse.name} has no carton yet. Add one under Warehouse, Inventory.`,
    );
  }
  if (services.length === 0) {
    throw conflict(
      'no_service',
      `${warehouse.name} has no shipping service yet. Add one on its Shipping tab.`,
    );
  }
  const allocations = await readAllocations(db, order.id);
  refuseExpiredLots(allocations, dayIn(warehouse.time_zone, now));
  return {
    booking: order,
    lines: await linesToPack(db, order.id, allocations),
    cartons,
    services: services.map((service) => ({ id: service.id, name: serviceTitle(service) })),
  };
}

export async function openForPacking(
  db: Db,
  scan: string,
  now: Date,
): Promise<{ job: PackJob | null; choices: OrderRow[] }> {
  const code = scannedText(scan);
  const orders = await ordersNamedBy(db, code);
  const live = orders.filter(({ status }) => status !== 'cancelled');
  const [order = orders[0]] = live;
  if (!order) throw new Refusal(404, 'not_found', `No order has the number or reference ${code}.`);
  // Even if only one is ready: the paper in the packer's hand may belong to the other.
  if (
    live.length > 1 &&
    live.some(({ status }) => actionsFor(orderWorkflow, status).includes('pack'))
  ) {
    return { job: null, choices: live };
  }
  requirePackable(order);
  return { job: await packJobFor(db, order, now), choices: [] };
}
