import type { z } from 'zod';
import type { api } from '#shared/api/index.ts';
import type { OrderRow } from '#shared/api/orders.ts';
import type { SentOrder } from '#shared/api/packing.ts';
import { scannedText } from '#shared/rules/barcodes.ts';
import { serviceTitle } from '#shared/rules/freight-prices.ts';
import { workflowOf } from '#shared/rules/order-status.ts';
import { looseLines } from '#shared/rules/parcels.ts';
import { actionsFor } from '#shared/rules/workflow.ts';
import { firstPictures } from '#server/core/images.ts';
import { conflict, Refusal } from '#server/core/refusal.ts';
import type { Db } from '#server/db/tables/index.ts';
import type { Context } from '#server/http/handler.ts';
import { readAllocations } from '../ledger/index.ts';
import { isInternational, requireNoHold, type Order } from '../orders/index.ts';
import {
  customsProblem,
  declaredGoods,
  fileOf,
  linesToPack,
  noCartonRefusal,
  parcelRowOf,
  shipmentOf,
  usesRateCard,
  type OrderFile,
} from '../shipments/index.ts';
import { requireUnclaimed } from './claims.ts';
import { refuseExpiredLots, requirePackable } from './pack.ts';
import { ordersScanned } from './scanned.ts';

type Job = NonNullable<z.input<typeof api.packing.open.reply>['job']>;

type Asker = Pick<Context, 'user' | 'now'>;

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

/** Passes over those that are held, expired or on another bench, and says why only if that is all of them. */
async function nextOnTrolley(db: Db, orders: readonly Order[], { user, now }: Asker): Promise<Job> {
  let first: Refusal | undefined;
  for (const order of orders) {
    try {
      requireNoHold(order);
      await requireUnclaimed({ trx: db, now }, [order], user.session_id);
      return await packJobFor(db, order, now);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      first ??= error;
    }
  }
  throw first;
}

export async function openForPacking(
  db: Db,
  scan: string,
  asker: Asker,
): Promise<{ job: Job | null; choices: OrderRow[] }> {
  const code = scannedText(scan);
  const { named, onTrolley } = await ordersScanned(db, code, asker.user.id);
  const byBatch = Map.groupBy(onTrolley, ({ batch_id }) => batch_id);
  const orders = [...named, ...[...byBatch.values()].flatMap((batch) => batch.slice(0, 1))];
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
    [...live, ...onTrolley].some((each) =>
      actionsFor(workflowOf(each), each.status).includes('pack'),
    )
  ) {
    return { job: null, choices: live };
  }
  if (onTrolley.includes(order))
    return { job: await nextOnTrolley(db, onTrolley, asker), choices: [] };
  requirePackable(order);
  await requireUnclaimed({ trx: db, now: asker.now }, [order], asker.user.session_id);
  return { job: await packJobFor(db, order, asker.now), choices: [] };
}

export function sentOrderOf(file: OrderFile): SentOrder {
  const { id, reference, status } = file.order;
  const parcels = file.parcels.map((parcel) => parcelRowOf(parcel, file));
  return { id, reference, status, parcels, shipment: shipmentOf(file) };
}

/** Null unless the scan can mean only one order, since its label is about to go on a box. */
export async function findSent(db: Db, scan: string, userId: number): Promise<SentOrder | null> {
  const { named } = await ordersScanned(db, scannedText(scan), userId);
  const [order, another] = named.filter(({ status }) => status !== 'cancelled');
  const isSent = order?.status === 'packed' || order?.status === 'dispatched';
  return isSent && !another ? sentOrderOf(await fileOf(db, order)) : null;
}
