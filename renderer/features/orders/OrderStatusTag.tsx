import { Tooltip } from 'antd';
import type { ReactNode } from 'react';
import type { OrderRow } from '#shared/api/orders.ts';
import { holdRefusal, OPEN_STATUSES } from '#shared/rules/order-status.ts';
import { StatusTag } from '#renderer/ui/StatusTag.tsx';

export function isHeld({ status, order_type, hold_reason, on_stop }: OrderRow): boolean {
  return (
    order_type === 'outbound' && OPEN_STATUSES.includes(status) && (hold_reason !== null || on_stop)
  );
}

export function OrderStatusTag({ order }: { order: OrderRow }): ReactNode {
  if (!isHeld(order)) return <StatusTag status={order.status} />;
  return (
    <Tooltip title={`${holdRefusal(order)} Its status is ${order.status}.`}>
      <span>
        <StatusTag status="on_hold" />
      </span>
    </Tooltip>
  );
}

/** Blank for a plain outbound order. */
export function kindOfOrder({ order_type, is_collection, parent_id }: OrderRow): string {
  if (order_type === 'inbound') return parent_id === null ? 'Inbound' : 'Return';
  if (is_collection) return 'Collection';
  return parent_id === null ? '' : 'Reship';
}
