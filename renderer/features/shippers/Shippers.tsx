import type { ReactNode } from 'react';
import { useNavigate } from 'react-router-dom';
import { api } from '#shared/api/index.ts';
import type { Shipper } from '#shared/api/shippers.ts';
import { useRefusal } from '#renderer/data/session.ts';
import { ActionButton } from '#renderer/ui/ActionButton.tsx';
import { Catalogue } from '#renderer/ui/Catalogue.tsx';
import { linkColumn, textColumn } from '#renderer/ui/columns.tsx';
import type { Columns } from '#renderer/ui/DataTable.tsx';
import { SwitchField, TextField } from '#renderer/ui/form/fields.tsx';
import { paths } from '#renderer/ui/paths.ts';

const COLUMNS: Columns<Shipper> = [
  linkColumn(
    'Shipper',
    (shipper) => shipper.name,
    (shipper) => paths.shipper(shipper.warehouse_id, shipper.id),
  ),
  textColumn('Labels', (shipper) =>
    shipper.has_own_labels
      ? "Made on the carrier's site"
      : `Drawn here, with the prefix ${shipper.tracking_prefix}`,
  ),
  textColumn('Manager', (shipper) => shipper.manager_name),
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
    <SwitchField
      name="has_own_labels"
      label="Labels are made on the carrier's own site"
      span={12}
      hint="As with eParcel and MyPost Business. Packhouse then draws none, and you upload the tracking numbers"
    />
  </>
);

const TOOLS = [
  { label: 'Calculator', page: 'calculator', needs: api.shippers.calculator.compare },
  { label: 'Shipping report', page: 'report', needs: api.shippers.report.run },
  { label: 'Standard shipping', page: 'standard/Edit', needs: api.shippers.margins.list },
];

export function Shippers({ warehouseId }: { warehouseId: number }): ReactNode {
  const navigate = useNavigate();
  const refusal = useRefusal();
  const tools = TOOLS.map(({ label, page, needs }) => (
    <ActionButton
      key={page}
      refusal={refusal(needs)}
      onAction={() => navigate(paths.warehouse(warehouseId, `shipping/${page}`))}
    >
      {label}
    </ActionButton>
  ));
  return (
    <Catalogue
      endpoints={api.shippers}
      plural="shippers"
      noun="shipper"
      parent={{ warehouse_id: warehouseId }}
      columns={COLUMNS}
      nameOf={(shipper) => shipper.name}
      filters={() => tools}
      fields={() => FIELDS}
    />
  );
}
