import type { OrderRow } from '#shared/api/orders.ts';
import type { PackJob } from '#shared/api/packing.ts';
import { scannedText } from '#shared/rules/barcodes.ts';
import { serviceTitle } from '#shared/rules/freight-prices.ts';
import { workflowOf } from '#shared/rules/order-status.ts';
import { looseLines } from '#shared/rules/parcels.ts';
import { actionsFor } from '#shared/rules/workflow.ts';
import { conflict, Refusal } from '#server/core/refusal.ts';
import type { Db } from '#server/db/tables/index.ts';
import { readAllocations } from '../ledger/index.ts';
import { ordersNamedBy, type Order } from '../orders/index.ts';
import {
  fileOf,
  linesToPack,
  noCartonRefusal,
  parcelRowOf,
  usesRateCard,
} from '../shipments/index.ts';
import { refuseExpiredLots, requirePackable } from './pack.ts';

async function packJobFor(db: Db, order: Order, now: Date): Promise<PackJob> {
  const file = await fileOf(db, order);
  const { warehouse, cartons, services } = file.dock;
  const needsCarton =
    !order.is_collection && file.parcels.length === 0 && looseLines(file.lines).length > 0;
  if (needsCarton && cartons.length === 0) throw conflict('no_carton', noCartonRefusal(file.dock));
  if (usesRateCard(file) && services.length === 0) {
    throw conflict(
      'no_service',
      `${warehouse.name} has no shipping service yet. Add one on its Shipping tab.`,
    );
  }
  const allocations = await readAllocations(db, order.id);
  refuseExpiredLots(file, allocations, now);
  return {
    booking: order,
    lines: linesToPack(file, allocations),
    parcels: file.parcels.map((parcel) => parcelRowOf(parcel, file)),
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
  const orders = await ordersNamedBy(db, code, 'outbound');
  const live = orders.filter(({ status }) => status !== 'cancelled');
  const [order = orders[0]] = live;
  if (!order) throw new Refusal(404, 'not_found', `No order has the number or reference ${code}.`);
  // Even if only one is ready: the paper in the packer's hand may belong to the other.
  if (
    live.length > 1 &&
    live.some((each) => actionsFor(workflowOf(each), each.status).includes('pack'))
  ) {
    return { job: null, choices: live };
  }
  requirePackable(order);
  return { job: await packJobFor(db, order, now), choices: [] };
}
