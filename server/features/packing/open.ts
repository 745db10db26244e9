import type { z } from 'zod';
import type { api } from '#shared/api/index.ts';
import type { OrderRow } from '#shared/api/orders.ts';
import { scannedText } from '#shared/rules/barcodes.ts';
import { LIVE_BATCH_STATUSES } from '#shared/rules/batch-status.ts';
import { serviceTitle } from '#shared/rules/freight-prices.ts';
import { holdRefusal, workflowOf } from '#shared/rules/order-status.ts';
import { looseLines } from '#shared/rules/parcels.ts';
import { fold } from '#shared/rules/text.ts';
import { actionsFor } from '#shared/rules/workflow.ts';
import { firstPictures } from '#server/core/images.ts';
import { conflict, Refusal } from '#server/core/refusal.ts';
import type { Db } from '#server/db/tables/index.ts';
import { readAllocations } from '../ledger/index.ts';
import { isInternational, namedOrders, ordersNamedBy, type Order } from '../orders/index.ts';
import {
  customsProblem,
  declaredGoods,
  fileOf,
  linesToPack,
  noCartonRefusal,
  parcelRowOf,
  usesRateCard,
} from '../shipments/index.ts';
import { refuseExpiredLots, requirePackable } from './pack.ts';

type Job = NonNullable<z.input<typeof api.packing.open.reply>['job']>;

async function packJobFor(db: Db, order: Order, now: Date): Promise<Job> {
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
  const pictureOf = await firstPictures(
    db,
    file.lines.map(({ id }) => id),
  );
  return {
    booking: order,
    lines: linesToPack(file, allocations).map((line) => ({
      ...line,
      image_url: pictureOf(line.id),
    })),
    slot_name: order.slot_id === null ? null : (allocations[0]?.location_name ?? null),
    packing_notes: file.client.packing_notes,
    papers: [
      ...(file.client.wants_packing_list ? (['packing_list'] as const) : []),
      ...(isInternational(order) ? (['customs'] as const) : []),
    ],
    customs_problem: isInternational(order)
      ? (customsProblem(await declaredGoods(db, file)) ?? null)
      : null,
    parcels: file.parcels.map((parcel) => parcelRowOf(parcel, file)),
    cartons,
    services: services.map((service) => ({ id: service.id, name: serviceTitle(service) })),
  };
}

/** The order in a slot, or a trolley's first order that can be packed. */
async function ordersOnTrolley(db: Db, code: string): Promise<Order[]> {
  const key = fold(code);
  const live = db.selectFrom('batches').select('id').where('status', 'in', LIVE_BATCH_STATUSES);
  const slots = db
    .selectFrom('locations')
    .select('id')
    .where('kind', '=', 'slot')
    .where('name_key', '=', key);
  const inSlot = await namedOrders(db)
    .where('batch_id', 'in', live)
    .where('slot_id', 'in', slots)
    .execute();
  if (inSlot.length > 0) return inSlot;
  const serving = live.where(
    'trolley_id',
    'in',
    db.selectFrom('trolleys').select('id').where('name_key', '=', key),
  );
  const picked = await namedOrders(db)
    .where('batch_id', 'in', serving)
    .orderBy('slot_id')
    .execute();
  const byBatch = Map.groupBy(
    picked.filter((order) => order.status === 'picked' && !holdRefusal(order)),
    (order) => order.batch_id,
  );
  return [...byBatch.values()].flatMap((orders) => orders.slice(0, 1));
}

export async function openForPacking(
  db: Db,
  scan: string,
  now: Date,
): Promise<{ job: Job | null; choices: OrderRow[] }> {
  const code = scannedText(scan);
  const orders = [
    ...(await ordersNamedBy(db, code, 'outbound')),
    ...(await ordersOnTrolley(db, code)),
  ];
  const live = orders.filter(({ status }) => status !== 'cancelled');
  const [order = orders[0]] = live;
  if (!order)
    throw new Refusal(
      404,
      'not_found',
      `No order has the number or reference ${code}, or is waiting there to be packed.`,
    );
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
