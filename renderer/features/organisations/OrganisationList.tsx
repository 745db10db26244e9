import { Card } from 'antd';
import type { ReactNode } from 'react';
import { api } from '#shared/api/index.ts';
import type { Organisation } from '#shared/api/organisations.ts';
import { Catalogue } from '#renderer/ui/Catalogue.tsx';
import { linkColumn, textColumn } from '#renderer/ui/columns.tsx';
import type { Columns } from '#renderer/ui/DataTable.tsx';
import { DEFAULT_COUNTRY } from '#renderer/ui/form/address-fields.tsx';
import { Page } from '#renderer/ui/Page.tsx';
import { paths } from '#renderer/ui/paths.ts';
import { OrganisationFields } from './OrganisationFields.tsx';

const COLUMNS: Columns<Organisation> = [
  linkColumn(
    'Name',
    (client) => client.name,
    (client) => paths.organisation(client.id),
  ),
  textColumn('Contact', (client) => client.contact_name),
  textColumn('Email', (client) => client.email),
  textColumn('Terms', (client) => `${client.payment_terms} days`, 90),
  textColumn('Handling', (client) => `L${client.handling_level}`, 90),
  textColumn('Freight', (client) => `L${client.freight_level}`, 90),
];

export function OrganisationList(): ReactNode {
  return (
    <Page title="Organisations" crumbs={['Organisations', 'Summary']}>
      <Card>
        <Catalogue
          endpoints={api.organisations}
          plural="organisations"
          noun="organisation"
          parent={{}}
          columns={COLUMNS}
          nameOf={(client) => client.name}
          searchBy="name"
          initial={{ ...DEFAULT_COUNTRY, payment_terms: 14, handling_level: 1, freight_level: 1 }}
          fields={() => <OrganisationFields />}
        />
      </Card>
    </Page>
  );
}
