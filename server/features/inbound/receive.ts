import type { z } from 'zod';
import type { api } from '#shared/api/index.ts';
import type { MovementKind } from '#shared/api/stock.ts';
import type { Command } from '#server/core/command.ts';
import { invalidField } from '#server/core/refusal.ts';
import { keyOfPlace, netMovements, type NetMovement, type Place } from '../ledger/index.ts';
import { lockShelf, standingLocation } from '../locations/index.ts';
import { lockFor, requireAction, setStatus, type Order } from '../orders/index.ts';
import { items, itemTypes, kindOf } from '../products/index.ts';
import { changeStock, requireLot, type StockChange } from '../stock/index.ts';
import { waitingStock } from './report.ts';
import { freeReturnedSerials, requireSentLot, unitsStillOut } from './returns.ts';

type Receipt = z.output<typeof api.inbound.receive.input>;

export async function markArrived(run: Command, order: Order): Promise<void> {
  requireAction(order, 'arrive');
  await setStatus(run, [order], 'arrived', 'arrived');
}

type Goods = Omit<Place, 'location_id'>;

function arrivalsOf(movements: readonly NetMovement[], goods: Goods): NetMovement[] {
  return movements.filter(
    (each) =>
      each.quantity > 0 &&
      keyOfPlace(each) === keyOfPlace({ ...goods, location_id: each.location_id }),
  );
}

/** Brings units that were put away by mistake back to where they were received. */
async function fetchBack(run: Command, order: Order, to: Place, wanted: number): Promise<void> {
  let left = wanted;
  for (const from of arrivalsOf(await netMovements(run.trx, order.id, ['put_away']), to).filter(
    ({ location_id }) => location_id !== to.location_id,
  )) {
    const quantity = Math.min(left, from.quantity, from.on_hand);
    left -= quantity;
    await changeStock(
      run,
      { kind: 'put_away', reason: `${order.reference} corrected`, booking_id: order.id },
      [
        { place: from, quantity: -quantity },
        { place: to, quantity },
      ],
    );
  }
}

/** A mistake may take back only what this order brought, and only while it is still in the warehouse. */
async function unreceive(
  run: Command,
  order: Order,
  kind: MovementKind,
  goods: Goods,
  quantity: number,
): Promise<StockChange> {
  const [place] = arrivalsOf(await netMovements(run.trx, order.id, [kind]), goods);
  async function held(): Promise<number> {
    if (!place || kind !== 'receipt') return Math.min(place?.quantity ?? 0, place?.on_hand ?? 0);
    return (await waitingStock(run.trx, order.id)).find(({ id }) => id === place.id)?.quantity ?? 0;
  }
  if (place && kind === 'receipt')
    await fetchBack(run, order, place, Math.max(0, -quantity - (await held())));
  const most = await held();
  if (!place || most < -quantity)
    throw invalidField('quantity', `Only ${most} of this can be taken back`);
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
    await requireSentLot(trx, order.parent_id, item, lot_id);
    await freeReturnedSerials(run, order, item, quantity * units, receipt.serials);
  }
  const kind = is_damaged ? 'damage' : order.parent_id === null ? 'receipt' : 'return';
  const { warehouse_id } = order;
  const goods = { item_id, item_type_id, lot_id, units, warehouse_id };
  const location_id = await standingLocation(
    run,
    warehouse_id,
    kind === 'receipt' ? 'receiving' : 'quarantine',
  );
  const change =
    quantity < 0
      ? await unreceive(run, order, kind, goods, quantity)
      : { place: { ...goods, location_id }, quantity };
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
