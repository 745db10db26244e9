import { Card, Flex, Statistic } from 'antd';
import type { ReactNode } from 'react';
import { useSearchParams } from 'react-router-dom';
import { api } from '#shared/api/index.ts';
import type { Item } from '#shared/api/products.ts';
import { useReply } from '#renderer/data/use-reply.ts';
import { Facts } from '#renderer/ui/Facts.tsx';
import { FormButton, PRIMARY } from '#renderer/ui/form/FormButton.tsx';
import { History } from '#renderer/ui/History.tsx';
import { Loaded } from '#renderer/ui/Loaded.tsx';
import { Page } from '#renderer/ui/Page.tsx';
import { PageTabs } from '#renderer/ui/PageTabs.tsx';
import { paths } from '#renderer/ui/paths.ts';
import { AddStockButton } from '../stock/AddStockButton.tsx';
import { Balances, Movements } from '../stock/StockTables.tsx';
import { SkuFields } from './SkuFields.tsx';

function SkuPage({ item }: { item: Item }): ReactNode {
  const { id, version, length, width, height } = item;
  const figures = {
    'On hand': item.on_hand,
    Allocated: item.allocated,
    Available: item.available,
    Backorder: item.backordered,
  };
  const actions = (
    <>
      <FormButton
        label="Edit"
        title="Edit SKU"
        endpoint={api.products.update}
        fixed={{ id, version }}
        initial={item}
      >
        <SkuFields />
      </FormButton>
      <AddStockButton item={item} button={PRIMARY} />
    </>
  );
  return (
    <Page
      title={item.sku}
      subtitle={item.name}
      crumbs={['Products', ['SKU', paths.skus], item.sku]}
      actions={actions}
    >
      <Card>
        <Flex gap={40}>
          <Facts
            facts={{
              Organisation: item.organisation_name,
              Barcode: item.barcode || 'None: scan or type the SKU',
              Weight: item.weight ? `${item.weight} g` : 'Not weighed',
              Size:
                length && width && height ? `${length} × ${width} × ${height} mm` : 'Not measured',
            }}
          />
          {Object.entries(figures).map(([title, value]) => (
            <Statistic key={title} className="figure" title={title} value={value} />
          ))}
        </Flex>
      </Card>
      <PageTabs
        tabs={[
          { key: 'locations', label: 'Locations', children: <Balances itemId={id} /> },
          { key: 'movements', label: 'Movements', children: <Movements itemId={id} /> },
          {
            key: 'history',
            label: 'History',
            needs: api.products.history,
            children: <History endpoint={api.products.history} id={id} />,
          },
        ]}
      />
    </Page>
  );
}

export function SkuDetail(): ReactNode {
  const [search] = useSearchParams();
  return (
    <Loaded query={useReply(api.products.show, { id: search.get('id') ?? '' })}>
      {({ item }) => <SkuPage item={item} />}
    </Loaded>
  );
}
