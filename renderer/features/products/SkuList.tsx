import { Card } from 'antd';
import type { ReactNode } from 'react';
import { api } from '#shared/api/index.ts';
import type { Item } from '#shared/api/products.ts';
import { useList } from '#renderer/data/use-list.ts';
import { column, linkColumn, numberColumn, textColumn } from '#renderer/ui/columns.tsx';
import { DataTable, type Columns } from '#renderer/ui/DataTable.tsx';
import { FilterDrawer } from '#renderer/ui/FilterDrawer.tsx';
import { Field } from '#renderer/ui/form/Field.tsx';
import { FormButton, IN_ROW, PRIMARY } from '#renderer/ui/form/FormButton.tsx';
import { OrganisationPicker } from '#renderer/ui/form/pickers.tsx';
import { ImportButton } from '#renderer/ui/import/ImportButton.tsx';
import { Page } from '#renderer/ui/Page.tsx';
import { paths } from '#renderer/ui/paths.ts';
import { SearchBox, Toolbar } from '#renderer/ui/Toolbar.tsx';
import { AddStockButton } from '../stock/AddStockButton.tsx';
import { SkuFields } from './SkuFields.tsx';

const COLUMNS: Columns<Item> = [
  linkColumn(
    'SKU',
    (item) => item.sku,
    (item) => paths.sku(item.id),
    150,
  ),
  textColumn('Name', (item) => item.name),
  textColumn('Organisation', (item) => item.organisation_name, 170),
  textColumn('Barcode', (item) => item.barcode, 135),
  numberColumn('On hand', (item) => item.on_hand, 85),
  numberColumn('Allocated', (item) => item.allocated, 85),
  numberColumn('Available', (item) => item.available, 85),
  numberColumn('Backorder', (item) => item.backordered, 90),
  column('', (item) => <AddStockButton item={item} button={IN_ROW} />, {
    width: 100,
    align: 'right',
  }),
];

export function SkuTable({ organisationId }: { organisationId?: number }): ReactNode {
  const list = useList(
    api.products.list,
    'items',
    organisationId ? { company_ids: [organisationId] } : {},
  );
  const actions = (
    <>
      <ImportButton noun="product" endpoints={api.products} organisationId={organisationId} />
      <FormButton
        title="Add SKU"
        button={PRIMARY}
        endpoint={api.products.create}
        initial={{ organisation_id: organisationId }}
      >
        <Field name="organisation_id" label="Organisation" span={12}>
          <OrganisationPicker disabled={organisationId !== undefined} />
        </Field>
        <SkuFields />
      </FormButton>
    </>
  );
  return (
    <>
      <Toolbar actions={actions}>
        <SearchBox list={list} filter="search" placeholder="SKU, name or barcode" />
        {!organisationId && (
          <FilterDrawer list={list} kinds={{ company_ids: 'ids' }}>
            <Field name="company_ids" label="Organisation">
              <OrganisationPicker mode="multiple" />
            </Field>
          </FilterDrawer>
        )}
      </Toolbar>
      <DataTable list={list} columns={COLUMNS} />
    </>
  );
}

export function SkuList(): ReactNode {
  return (
    <Page title="SKU" crumbs={['Products', 'SKU']}>
      <Card>
        <SkuTable />
      </Card>
    </Page>
  );
}
