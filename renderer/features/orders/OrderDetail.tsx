import { Card, Flex, Table, Typography } from 'antd';
import type { ReactNode } from 'react';
import { api } from '#shared/api/index.ts';
import type { OrderLine } from '#shared/api/orders.ts';
import type { ReplyOf } from '#shared/contract/endpoint.ts';
import { addressLines } from '#shared/rules/address.ts';
import { describeTake } from '#shared/rules/allocation.ts';
import { orderNumber } from '#shared/rules/order-status.ts';
import { useReply } from '#renderer/data/use-reply.ts';
import {
  column,
  linkColumn,
  numberColumn,
  showInstant,
  textColumn,
} from '#renderer/ui/columns.tsx';
import type { Columns } from '#renderer/ui/DataTable.tsx';
import { Facts, Lines } from '#renderer/ui/Facts.tsx';
import { History } from '#renderer/ui/History.tsx';
import { Loaded } from '#renderer/ui/Loaded.tsx';
import { Page } from '#renderer/ui/Page.tsx';
import { PageTabs } from '#renderer/ui/PageTabs.tsx';
import { paths } from '#renderer/ui/paths.ts';
import { useId } from '#renderer/ui/use-id.ts';
import { OrderCharges } from '../charges/ChargeTable.tsx';
import { OrderActions } from './OrderActions.tsx';
import { OrderStatusTag } from './OrderTable.tsx';
import { SuggestedCartons } from './SuggestedCartons.tsx';

type Order = ReplyOf<typeof api.orders.show>['booking'];

function stockFor(
  { allocations, serials, available, quantity }: OrderLine,
  { status }: Order,
): ReactNode {
  if (status === 'backorder' && available < quantity) {
    return <Typography.Text type="danger">{`Short by ${quantity - available}`}</Typography.Text>;
  }
  if (status === 'backorder' || status === 'draft') return `${available} available`;
  return [...allocations.map(describeTake), ...serials.map((serial) => `serial ${serial}`)].join(
    ', ',
  );
}

function Summary({ order }: { order: Order }): ReactNode {
  const shipment = useReply(
    api.packing.shipment,
    { id: order.id },
    { enabled: order.tracking_id !== null },
  ).data?.shipment;
  const company = order.company_name === order.contact_name ? '' : order.company_name;
  return (
    <Flex gap={16}>
      <Facts
        columns={1}
        facts={{
          'Deliver to': <Lines lines={[order.contact_name, company, ...addressLines(order)]} />,
          Phone: order.phone,
          Email: order.email,
        }}
      />
      <Facts
        columns={1}
        facts={{
          Organisation: order.organisation_name,
          Warehouse: order.warehouse_name,
          Received: showInstant(order.created_at),
          'Shipping method': order.shipping_method,
          Note: order.note,
        }}
      />
      <Facts
        columns={1}
        facts={{
          Dispatched: order.dispatched_at && showInstant(order.dispatched_at),
          Service: shipment?.service_name,
          Tracking: order.tracking_id,
          Parcel: shipment && `${shipment.carton_name}, ${shipment.weight} g`,
        }}
      />
    </Flex>
  );
}

function OrderPage({ order }: { order: Order }): ReactNode {
  const { id, reference } = order;
  const columns: Columns<OrderLine> = [
    linkColumn(
      'SKU',
      (line) => line.sku,
      (line) => paths.sku(line.item_id),
      200,
    ),
    textColumn('Name', ({ name, bundle_sku, bundle_quantity }) =>
      bundle_sku ? `${name}, in ${bundle_quantity} × ${bundle_sku}` : name,
    ),
    numberColumn('Quantity', (line) => line.quantity),
    column(order.tracking_id ? '' : 'Stock', (line) => stockFor(line, order)),
  ];
  const cartons = {
    key: 'cartons',
    label: 'Cartons',
    needs: api.packing.suggestHandling,
    children: <SuggestedCartons id={id} />,
  };
  return (
    <Page
      title={reference}
      subtitle={
        <>
          {orderNumber(id)} <OrderStatusTag order={order} />
        </>
      }
      crumbs={['Manage', ['Orders', paths.orders], reference]}
      actions={<OrderActions order={order} />}
    >
      <Card>
        <Summary order={order} />
      </Card>
      <PageTabs
        tabs={[
          {
            key: 'skus',
            label: 'SKUs',
            children: (
              <Table
                size="small"
                rowKey="id"
                pagination={false}
                columns={columns}
                dataSource={order.skus}
              />
            ),
          },
          ...(order.tracking_id === null ? [cartons] : []),
          {
            key: 'pricing',
            label: 'Pricing',
            needs: api.charges.ofOrder,
            children: <OrderCharges id={id} />,
          },
          {
            key: 'history',
            label: 'History',
            children: <History endpoint={api.orders.history} id={id} />,
          },
        ]}
      />
    </Page>
  );
}

export function OrderDetail(): ReactNode {
  return (
    <Loaded query={useReply(api.orders.show, { id: useId() })}>
      {({ booking }) => <OrderPage order={booking} />}
    </Loaded>
  );
}
