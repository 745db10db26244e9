import { Card } from 'antd';
import type { ReactNode } from 'react';
import { api } from '#shared/api/index.ts';
import type { ReplyOf } from '#shared/contract/endpoint.ts';
import { joined } from '#shared/rules/text.ts';
import { Catalogue } from '#renderer/ui/Catalogue.tsx';
import { column, textColumn } from '#renderer/ui/columns.tsx';
import type { Columns } from '#renderer/ui/table/column.ts';
import { DEFAULT_COUNTRY } from '#renderer/ui/form/address-fields.tsx';
import { TextField } from '#renderer/ui/form/fields.tsx';
import { Page } from '#renderer/ui/Page.tsx';
import { Stacked } from '../parts/cells.tsx';
import { OwnAddressFields } from '../parts/fields.tsx';
import { useFitting, wide } from '../parts/fitting.ts';

type OwnSupplier = ReplyOf<typeof api.portal.suppliers.show>['supplier'];

const COLUMNS: Columns<OwnSupplier> = [
  column('Name', ({ name, contact_name, phone }) => (
    <Stacked under={joined([contact_name, phone])}>{name}</Stacked>
  )),
  wide(textColumn('Email', (supplier) => supplier.email)),
  wide(textColumn('Website', (supplier) => supplier.website)),
];

export function Suppliers(): ReactNode {
  return (
    <Page title="Suppliers">
      <Card>
        <Catalogue
          endpoints={api.portal.suppliers}
          plural="suppliers"
          noun="supplier"
          parent={{}}
          columns={useFitting(COLUMNS)}
          nameOf={(supplier) => supplier.name}
          searchBy="name"
          initial={DEFAULT_COUNTRY}
          fields={() => (
            <>
              <TextField name="name" label="Name" span={12} autoFocus />
              <TextField name="contact_name" label="Contact" />
              <TextField name="email" label="Email" type="email" />
              <TextField name="phone" label="Phone" />
              <TextField name="website" label="Website" placeholder="https://" />
              <OwnAddressFields />
            </>
          )}
        />
      </Card>
    </Page>
  );
}
