import { Card } from 'antd';
import type { ReactNode } from 'react';
import { api } from '#shared/api/index.ts';
import { useRefusal } from '#renderer/data/session.ts';
import { useList } from '#renderer/data/use-list.ts';
import { Page } from '#renderer/ui/Page.tsx';
import { FirstSteps } from '../platform/FirstSteps.tsx';
import { OrderTable, UploadOrders } from './OrderTable.tsx';

export function OrderList(): ReactNode {
  const list = useList(api.orders.list, 'bookings', {});
  const maySetUp = !useRefusal()(api.warehouses.create);
  const isNew =
    list.reply?.filters.statuses.every(({ count }) => count === 0) &&
    Object.keys(list.filters).length === 0;
  return (
    <Page title="Orders" crumbs={['Manage', 'Orders']} actions={<UploadOrders />}>
      {isNew && maySetUp && <FirstSteps />}
      <Card>
        <OrderTable list={list} />
      </Card>
    </Page>
  );
}
