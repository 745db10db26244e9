import type { ReactNode } from 'react';
import { Link } from 'react-router-dom';
import type { OwnOrderRow } from '#shared/api/portal/orders.ts';
import { joined } from '#shared/rules/text.ts';
import { column, instantColumn, textColumn } from '#renderer/ui/columns.tsx';
import type { Columns } from '#renderer/ui/table/column.ts';
import { StatusTag } from '#renderer/ui/StatusTag.tsx';
import { Stacked } from '../parts/cells.tsx';
import { wide } from '../parts/fitting.ts';

export function OwnStatus({ order }: { order: OwnOrderRow }): ReactNode {
  return <StatusTag status={order.on_hold ? 'on_hold' : order.status} />;
}

export const ORDER_COLUMNS: Columns<OwnOrderRow> = [
  column('Order', ({ id, reference, order_type, contact_name }) => (
    <Stacked under={order_type === 'inbound' ? `Inbound from ${contact_name}` : contact_name}>
      <Link to={`/orders/${id}`}>{reference}</Link>
    </Stacked>
  )),
  wide(
    textColumn('Destination', ({ suburb, state, country_iso2, order_type }) =>
      order_type === 'outbound' && suburb ? joined([suburb, state, country_iso2], ' ') : '',
    ),
  ),
  wide(
    column('Tracking', ({ tracking_id, carrier_name }) => (
      <Stacked under={carrier_name}>{tracking_id}</Stacked>
    )),
  ),
  wide(instantColumn('Placed', (order) => order.created_at)),
  column('Status', (order) => <OwnStatus order={order} />, { width: 105 }),
];
