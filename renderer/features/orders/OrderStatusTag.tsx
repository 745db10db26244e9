import { Tooltip } from 'antd';
import type { ReactNode } from 'react';
import type { OrderRow } from '#shared/api/orders.ts';
import { holdRefusal, isHeld } from '#shared/rules/order-status.ts';
import { StatusTag } from '#renderer/ui/StatusTag.tsx';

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
