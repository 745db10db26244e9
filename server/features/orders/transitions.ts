import { orderWorkflow } from '#shared/rules/order-status.ts';
import type { Command } from '#server/core/command.ts';
import { requireStatus } from '#server/core/refusal.ts';
import { warehouses } from '../warehouses/index.ts';
import { fillOrders, freeStock, releaseBackorders } from './allocate.ts';
import { lockOrder } from './read.ts';
import { setStatus } from './status.ts';

export async function confirmOrder(run: Command, id: number): Promise<void> {
  const { order } = await lockOrder(run.trx, id);
  requireStatus(orderWorkflow, 'confirm', order.status);
  const warehouse = await warehouses.find(run.trx, { id: order.warehouse_id });
  const filled = await fillOrders(run, warehouse, [order]);
  if (filled.length === 0) await setStatus(run, [order], 'backorder', 'confirmed');
}

export async function cancelOrder(run: Command, id: number): Promise<void> {
  const { order } = await lockOrder(run.trx, id);
  requireStatus(orderWorkflow, 'cancel', order.status);
  await setStatus(run, [order], 'cancelled', 'cancelled');
  const warehouse = await warehouses.find(run.trx, { id: order.warehouse_id });
  await releaseBackorders(run, warehouse, await freeStock(run.trx, [order]));
}

export async function deliverOrder(run: Command, id: number): Promise<void> {
  const { order } = await lockOrder(run.trx, id);
  requireStatus(orderWorkflow, 'deliver', order.status);
  await setStatus(run, [order], 'delivered', 'delivered');
}
