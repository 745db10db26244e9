import type { ReactNode } from 'react';
import { api } from '#shared/api/index.ts';
import { joined } from '#shared/rules/text.ts';
import { useReply } from '#renderer/data/use-reply.ts';
import { EmptyState } from '#renderer/ui/EmptyState.tsx';
import { Loaded } from '#renderer/ui/Loaded.tsx';
import { Page } from '#renderer/ui/Page.tsx';
import { PageTabs } from '#renderer/ui/PageTabs.tsx';
import { paths } from '#renderer/ui/paths.ts';
import { ShipperManifests } from './ShipperManifests.tsx';

export function Manifests(): ReactNode {
  return (
    <Page title="Manifests" crumbs={['Manage', 'Manifests']}>
      <Loaded query={useReply(api.manifests.waiting, {})}>
        {({ shippers }) => {
          if (shippers.length === 0) return <EmptyState isBrief />;
          const hasOneSite =
            new Set(shippers.map(({ warehouse_name }) => warehouse_name)).size === 1;
          const tabs = shippers.map(({ id, name, warehouse_name, parcel_count }) => ({
            key: String(id),
            label: joined(
              [
                name,
                hasOneSite ? '' : `at ${warehouse_name}`,
                parcel_count > 0 ? `(${parcel_count.toLocaleString('en-AU')})` : '',
              ],
              ' ',
            ),
            children: <ShipperManifests shipperId={id} />,
          }));
          return <PageTabs tabs={tabs} pathOf={(tab) => `${paths.manifests}/${tab}`} />;
        }}
      </Loaded>
    </Page>
  );
}
