import type { ReactNode } from 'react';
import { api } from '#shared/api/index.ts';
import type { Shipper } from '#shared/api/shippers.ts';
import { Catalogue } from '#renderer/ui/Catalogue.tsx';
import { linkColumn, textColumn } from '#renderer/ui/columns.tsx';
import type { Columns } from '#renderer/ui/DataTable.tsx';
import { TextField } from '#renderer/ui/form/fields.tsx';
import { paths } from '#renderer/ui/paths.ts';

const COLUMNS: Columns<Shipper> = [
  linkColumn(
    'Shipper',
    (shipper) => shipper.name,
    (shipper) => paths.shipper(shipper.warehouse_id, shipper.id),
  ),
  textColumn('Tracking prefix', (shipper) => shipper.tracking_prefix),
  linkColumn(
    '',
    () => 'Services and prices',
    (shipper) => paths.shipper(shipper.warehouse_id, shipper.id),
  ),
];

const FIELDS = (
  <>
    <TextField name="name" label="Name" autoFocus />
    <TextField
      name="tracking_prefix"
      label="Tracking prefix"
      hint="Two to six letters. Packhouse adds ten digits"
    />
  </>
);

export function Shippers({ warehouseId }: { warehouseId: number }): ReactNode {
  return (
    <Catalogue
      endpoints={api.shippers}
      plural="shippers"
      noun="shipper"
      parent={{ warehouse_id: warehouseId }}
      columns={COLUMNS}
      nameOf={(shipper) => shipper.name}
      fields={() => FIELDS}
    />
  );
}
