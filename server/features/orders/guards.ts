import {
  holdRefusal,
  UNPICKED_STATUSES,
  workflowOf,
  type OrderAction,
} from '#shared/rules/order-status.ts';
import type { Role } from '#shared/rules/roles.ts';
import { conflict, Refusal, requireStatus } from '#server/core/refusal.ts';
import type { Db } from '#server/db/tables/index.ts';
import { lockOrder, type Order } from './read.ts';
import { requireSeen } from './save.ts';

export function requireAction(order: Order, action: OrderAction): void {
  requireStatus(workflowOf(order), action, order.status);
}

export function requireNoHold(order: Order): void {
  const refusal = holdRefusal(order);
  if (refusal) throw conflict(order.hold_reason ? 'on_hold' : 'on_stop', refusal);
}

/** Takes the lock of the order's organisation, and refuses unless the order allows `action`. */
export async function lockFor(
  trx: Db,
  { id, version }: { id: number; version?: number },
  action: OrderAction,
): Promise<Order> {
  const { order } = await lockOrder(trx, id);
  requireAction(order, action);
  await requireSeen(trx, order, version);
  return order;
}

/** Support edits an order only until its picking starts. */
export function refuseSupportOncePicked(
  { reference, status, order_type }: Order,
  role: Role,
): void {
  if (role !== 'support' || order_type === 'inbound' || UNPICKED_STATUSES.includes(status)) return;
  throw new Refusal(
    403,
    'not_permitted',
    `Order ${reference} is ${status}, so only a manager may do this.`,
  );
}
