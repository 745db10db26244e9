import { orderWorkflow } from '#shared/rules/order-status.ts';
import type { Command } from '#server/core/command.ts';
import { requireStatus } from '#server/core/refusal.ts';

import { fillOrders, freeStock, releaseBackorders } from './allocate.ts';
import { lockOrder } from './read.ts';
import { setStatus } from './status.ts';

export async function confirmOrder(run: Command, id: number): Promise<void> {
  const { order } = await lockOrder(run.trx, id);
  requireStatus(orderWorkflow, 'confirm', order.status);
  const filled = await fillOrders(run, [order]);
  await setStatus(run, [order], filled.length > 0 ? 'ready' : 'backorder', 'confirmed');
}

export async function cancelOrder(run: Command, id: number): Promise<void> {
  const { order } = await lockOrder(run.trx, id);
  requireStatus(orderWorkflow, 'cancel', order.status);
  await setStatus(run, [order], 'cancelled', 'cancelled');
  await releaseBackorders(run, await freeStock(run.trx, [order]));
}

export async function deliverOrder(run: Command, id: number): Promise<void> {
  const { order } = await lockOrder(run.trx, id);
  requireStatus(orderWorkflow, 'deliver', order.status);
  await setStatus(run, [order], 'delivered', 'delivered');
}
