import type { z } from 'zod';
import type { api } from '#shared/api/index.ts';
import type { MovementKind } from '#shared/api/stock.ts';
import type { Command } from '#server/core/command.ts';
import { invalidField } from '#server/core/refusal.ts';
import { keyOfPlace, netMovements, type PlaceKey } from '../ledger/index.ts';
import { lockShelf, standingLocation } from '../locations/index.ts';
import { lockFor, requireAction, setStatus, type Order } from '../orders/index.ts';
import { items, itemTypes, kindOf } from '../products/index.ts';
import { changeStock, requireLot, type StockChange } from '../stock/index.ts';
import { waitingStock } from './report.ts';
import { freeReturnedSerials, unitsStillOut } from './returns.ts';

type Receipt = z.output<typeof api.inbound.receive.input>;

export async function markArrived(run: Command, order: Order): Promise<void> {
  requireAction(order, 'arrive');
  await setStatus(run, [order], 'arrived', 'arrived');
}

/** What a mistake may take back: only what this order brought, and that has gone nowhere since. */
async function unreceive(
  run: Command,
  order: Order,
  kind: MovementKind,
  { quantity, ...wanted }: Omit<PlaceKey, 'location_id'> & { quantity: number },
): Promise<StockChange> {
  const brought =
    kind === 'receipt'
      ? await waitingStock(run.trx, order.id)
      : await netMovements(run.trx, order.id, [kind]);
  const place = brought.find((each) => keyOfPlace(each) === keyOfPlace({ ...each, ...wanted }));
  const held = Math.min(place?.quantity ?? 0, place?.on_hand ?? 0);
  if (!place || held < -quantity)
    throw invalidField('quantity', `Only ${held} of this can be taken back`);
  return { place, quantity };
}

export async function receive(run: Command, receipt: Receipt): Promise<Order> {
  const { trx } = run;
  const { item_id, item_type_id, quantity, is_damaged } = receipt;
  const order = await lockFor(trx, receipt, 'receive');
  const item = await items
    .all(trx, { id: item_id, organisation_id: order.organisation_id })
    .executeTakeFirst();
  if (!item || item.archived || item.is_bundle)
    throw invalidField(
      'item_id',
      item ? `${item.sku} is ${kindOf(item)}` : `Choose one of ${order.organisation_name}'s SKUs`,
    );
  const units =
    item_type_id === null ? 1 : (await itemTypes.find(trx, { id: item_type_id, item_id })).units;
  const lot_id = await requireLot(trx, { ...receipt, item });

  if (order.parent_id !== null) {
    const out = (await unitsStillOut(trx, order.parent_id)).get(item_id) ?? 0;
    if (quantity * units > out)
      throw invalidField(
        'quantity',
        `Only ${out} of ${item.sku} can still come back from that order`,
      );
    await freeReturnedSerials(run, order, item, quantity * units, receipt.serials);
  }
  const kind = is_damaged ? 'damage' : order.parent_id === null ? 'receipt' : 'return';
  const goods = { item_id, item_type_id, lot_id };
  const { warehouse_id } = order;
  const location_id = await standingLocation(
    run,
    warehouse_id,
    kind === 'receipt' ? 'receiving' : 'quarantine',
  );
  const change =
    quantity < 0
      ? await unreceive(run, order, kind, { ...goods, quantity })
      : { place: { ...goods, units, warehouse_id, location_id }, quantity };
  await changeStock(run, { kind, reason: order.reference, booking_id: order.id }, [change]);
  if (order.status === 'expected') await markArrived(run, order);
  return order;
}

export async function putAway(
  run: Command,
  { id, balance_id, location_id, quantity }: z.output<typeof api.inbound.putAway.input>,
): Promise<Order> {
  const { trx } = run;
  const order = await lockFor(trx, { id }, 'receive');
  const from = (await waitingStock(trx, id)).find((each) => each.id === balance_id);
  if (!from || quantity > from.quantity)
    throw invalidField('quantity', `Only ${from?.quantity ?? 0} of this is waiting to be put away`);
  const { name, kind, warehouse_id } = await lockShelf(trx, location_id);
  if (warehouse_id !== order.warehouse_id)
    throw invalidField('location_id', `${name} is not in ${order.warehouse_name}`);
  if (kind === 'receiving') throw invalidField('location_id', `${name} is a receiving location`);
  await changeStock(run, { kind: 'put_away', reason: order.reference, booking_id: id }, [
    { place: from, quantity: -quantity },
    { place: { ...from, location_id }, quantity },
  ]);
  return order;
}
