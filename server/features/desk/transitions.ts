import type { BulkStatus } from '#shared/api/desk.ts';
import type { ChargeSection } from '#shared/rules/charges.ts';
import type { Command } from '#server/core/command.ts';
import { conflict } from '#server/core/refusal.ts';
import { finishInbound, hasReceived, markArrived, reopenInbound } from '../inbound/index.ts';
import { readAllocations } from '../ledger/index.ts';
import {
  allocateOrder,
  freeStock,
  releaseBackorders,
  requireAction,
  setStatus,
  type Order,
} from '../orders/index.ts';
import { dispatch, packOrder, recall, unpackOrder, consumeCartons } from '../packing/index.ts';
import { bookCharges, priceOrder } from '../pricing/index.ts';
import { cancelLabels, fileOf, freeSerials, type OrderFile } from '../shipments/index.ts';

export async function confirmOrder(run: Command, order: Order): Promise<void> {
  requireAction(order, 'confirm');
  if (order.order_type === 'inbound') await setStatus(run, [order], 'expected', 'confirmed');
  else await allocateOrder(run, order, 'confirmed');
}

export async function deliverOrder(run: Command, order: Order): Promise<void> {
  requireAction(order, 'deliver');
  await setStatus(run, [order], 'delivered', 'delivered');
}

export async function processOrder(run: Command, order: Order): Promise<void> {
  const file = await fileOf(run.trx, order);
  await (order.order_type === 'inbound' ? finishInbound(run, file) : dispatch(run, file));
}

export async function unprocessOrder(run: Command, order: Order): Promise<void> {
  const file = await fileOf(run.trx, order);
  await (order.order_type === 'inbound' ? reopenInbound(run, file) : recall(run, file));
}

/** Administration and the picks that were made, and for a packed order all but its freight. */
async function chargeWorkDone(run: Command, file: OrderFile): Promise<void> {
  const picked = (await readAllocations(run.trx, file.order.id)).filter(
    ({ location_kind }) => location_kind === 'slot',
  );
  if (picked.length === 0) return;
  const sections: ChargeSection[] =
    file.order.status === 'packed'
      ? ['admin', 'picking', 'packing', 'prepping']
      : ['admin', 'picking'];
  const charges = await priceOrder(run.trx, file, picked);
  await bookCharges(
    run,
    file,
    charges.filter(({ section }) => sections.includes(section)),
  );
}

export async function cancelOrder(
  run: Command,
  order: Order,
  { waive_charges = false } = {},
): Promise<void> {
  const { trx } = run;
  requireAction(order, 'cancel');
  if (order.order_type === 'inbound' && (await hasReceived(trx, order.id)))
    throw conflict(
      'stock_received',
      `Stock has been received on ${order.reference}. Process it, or take the receipts back.`,
    );
  const file = await fileOf(trx, order);
  if (!waive_charges) await chargeWorkDone(run, file);
  if (order.status === 'packed') await consumeCartons(run, file);
  await cancelLabels(run, file);
  await freeSerials(trx, order.id);
  await setStatus(
    run,
    [order],
    'cancelled',
    waive_charges ? 'cancelled, with its charges waived' : 'cancelled',
  );
  await releaseBackorders(run, await freeStock(trx, [order]));
}

/** The one action that leads from the order's status to another. */
export function stepTo(
  status: BulkStatus,
  order: Order,
): (run: Command, order: Order) => Promise<unknown> {
  const isDone = order.status === 'dispatched' || order.status === 'received';
  const steps = {
    ready: order.status === 'packed' ? unpackOrder : confirmOrder,
    expected: confirmOrder,
    packed: isDone ? unprocessOrder : packOrder,
    arrived: isDone ? unprocessOrder : markArrived,
    dispatched: processOrder,
    received: processOrder,
    delivered: deliverOrder,
    cancelled: cancelOrder,
  };
  if (order.status === status)
    throw conflict('wrong_status', `Order ${order.reference} is ${status} already.`);
  const isInboundStatus = ['expected', 'arrived', 'received'].includes(status);
  if (status !== 'cancelled' && isInboundStatus !== (order.order_type === 'inbound'))
    throw conflict(
      'wrong_status',
      `Order ${order.reference} is ${order.order_type}, so it cannot be ${status}.`,
    );
  return steps[status];
}
