import type { ReactNode } from 'react';
import { api } from '#shared/api/index.ts';
import type { Organisation } from '#shared/api/organisations.ts';
import { showAbn } from '#shared/rules/abn.ts';
import { addressLines } from '#shared/rules/address.ts';
import { useReply } from '#renderer/data/use-reply.ts';
import { Facts, Lines } from '#renderer/ui/Facts.tsx';
import { FormButton } from '#renderer/ui/form/FormButton.tsx';
import { History } from '#renderer/ui/History.tsx';
import { Loaded } from '#renderer/ui/Loaded.tsx';
import { Page } from '#renderer/ui/Page.tsx';
import { PageTabs } from '#renderer/ui/PageTabs.tsx';
import { paths } from '#renderer/ui/paths.ts';
import { useId } from '#renderer/ui/use-id.ts';
import { OrganisationInvoices } from '../invoices/InvoiceList.tsx';
import { OrganisationOrders } from '../orders/OrderTable.tsx';
import { SkuTable } from '../products/SkuList.tsx';
import { OrganisationFields } from './OrganisationFields.tsx';

function Summary({ client }: { client: Organisation }): ReactNode {
  return (
    <Facts
      columns={1}
      facts={{
        ABN: showAbn(client.abn),
        Contact: client.contact_name,
        Email: client.email,
        Phone: client.phone,
        'Billing address': client.address_1 && <Lines lines={addressLines(client)} />,
        'Payment terms': `${client.payment_terms} days`,
        'Handling level': `L${client.handling_level}`,
        'Freight level': `L${client.freight_level}`,
      }}
    />
  );
}

function OrganisationPage({ client }: { client: Organisation }): ReactNode {
  const { id, version, name } = client;
  const edit = (
    <FormButton
      label="Edit"
      title="Edit organisation"
      endpoint={api.organisations.update}
      fixed={{ id, version }}
      initial={client}
    >
      <OrganisationFields />
    </FormButton>
  );
  return (
    <Page title={name} crumbs={[['Organisations', paths.organisations], name]} actions={edit}>
      <PageTabs
        pathOf={(tab) => `${paths.organisation(id)}/${tab}`}
        tabs={[
          { key: 'summary', label: 'Summary', children: <Summary client={client} /> },
          { key: 'orders', label: 'Orders', children: <OrganisationOrders organisationId={id} /> },
          { key: 'products', label: 'Products', children: <SkuTable organisationId={id} /> },
          {
            key: 'invoices',
            label: 'Invoices',
            children: <OrganisationInvoices organisationId={id} />,
          },
          {
            key: 'history',
            label: 'History',
            children: <History endpoint={api.organisations.history} id={id} />,
          },
        ]}
      />
    </Page>
  );
}

export function OrganisationDetail(): ReactNode {
  return (
    <Loaded query={useReply(api.organisations.show, { id: useId() })}>
      {({ organisation }) => <OrganisationPage client={organisation} />}
    </Loaded>
  );
}
