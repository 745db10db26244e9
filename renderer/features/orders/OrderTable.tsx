import { Segmented } from 'antd';
import type { ReactNode } from 'react';
import { api } from '#shared/api/index.ts';
import type { OrderRow } from '#shared/api/orders.ts';
import type { ReplyOf } from '#shared/contract/endpoint.ts';
import { sumOf } from '#shared/rules/decimal.ts';
import { orderNumber } from '#shared/rules/order-status.ts';
import { joined, titleCase } from '#shared/rules/text.ts';
import { useList, type List } from '#renderer/data/use-list.ts';
import { column, instantColumn, linkColumn, textColumn } from '#renderer/ui/columns.tsx';
import { DataTable, type Columns } from '#renderer/ui/DataTable.tsx';
import { FilterDrawer } from '#renderer/ui/FilterDrawer.tsx';
import { OrganisationsFilter } from '#renderer/ui/filters.tsx';
import { ImportButton } from '#renderer/ui/import/ImportButton.tsx';
import { paths } from '#renderer/ui/paths.ts';
import { StatusTag } from '#renderer/ui/StatusTag.tsx';
import { SearchBox, Toolbar } from '#renderer/ui/Toolbar.tsx';

type Orders = List<OrderRow, ReplyOf<typeof api.orders.list>>;

export function OrderStatusTag({ order: { status, on_stop } }: { order: OrderRow }): ReactNode {
  return <StatusTag status={on_stop && status === 'ready' ? 'on_hold' : status} />;
}

export function UploadOrders({ organisationId }: { organisationId?: number }): ReactNode {
  return (
    <ImportButton
      noun="order"
      hint="Our template or a Shopify export"
      withoutWarehouse="By country, priority and stock"
      endpoints={api.orders}
      ownerId={organisationId}
    />
  );
}

const COLUMNS: Columns<OrderRow> = [
  linkColumn(
    'Reference',
    (order) => order.reference,
    (order) => paths.order(order.id),
    120,
  ),
  textColumn('Number', (order) => orderNumber(order.id), 105),
  column('Status', (order) => <OrderStatusTag order={order} />, { width: 105 }),
  textColumn('Organisation', (order) => order.organisation_name),
  textColumn('Recipient', (order) => order.contact_name),
  textColumn(
    'Destination',
    (order) =>
      joined([order.suburb, order.country_iso2 === 'AU' ? order.state : order.country_iso2], ' '),
    150,
  ),
  textColumn('Tracking', (order) => order.tracking_id, 140),
  instantColumn('Received', (order) => order.created_at),
];

function StatusFilter({ list }: { list: Orders }): ReactNode {
  const chosen = list.filters.statuses ?? '';
  const counts = list.reply?.filters.statuses ?? [];
  const options = [
    { value: '', label: `All ${sumOf(counts, ({ count }) => count).toLocaleString('en-AU')}` },
    ...counts
      .filter(({ value, count }) => count > 0 || value === chosen)
      .map(({ value, count }) => ({
        value,
        label: `${titleCase(value)} ${count.toLocaleString('en-AU')}`,
      })),
  ];
  return (
    <Segmented
      aria-label="Status"
      options={options}
      value={chosen}
      onChange={(statuses) => list.setFilters({ statuses })}
    />
  );
}

export function OrderTable({
  list,
  organisationId,
}: {
  list: Orders;
  organisationId?: number;
}): ReactNode {
  const actions = organisationId ? (
    <UploadOrders organisationId={organisationId} />
  ) : (
    <FilterDrawer list={list} kinds={{ company_ids: 'ids' }}>
      <OrganisationsFilter />
    </FilterDrawer>
  );
  return (
    <>
      <Toolbar actions={actions}>
        <SearchBox list={list} filter="search" placeholder="Reference, recipient or tracking" />
        <StatusFilter list={list} />
      </Toolbar>
      <DataTable list={list} columns={COLUMNS} />
    </>
  );
}

export function OrganisationOrders({ organisationId }: { organisationId: number }): ReactNode {
  return (
    <OrderTable
      list={useList(api.orders.ofOrganisation, 'bookings', { id: organisationId })}
      organisationId={organisationId}
    />
  );
}
