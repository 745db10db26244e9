import type { ReactNode } from 'react';
import { api } from '#shared/api/index.ts';
import type { Location } from '#shared/api/locations.ts';
import { LOCATION_KINDS } from '#shared/rules/allocation.ts';
import { titleCase } from '#shared/rules/text.ts';
import { Catalogue } from '#renderer/ui/Catalogue.tsx';
import { numberColumn, textColumn } from '#renderer/ui/columns.tsx';
import type { Columns } from '#renderer/ui/DataTable.tsx';
import { NumberField, optionsOf, SelectField, TextField } from '#renderer/ui/form/fields.tsx';

const COLUMNS: Columns<Location> = [
  textColumn('Name', (location) => location.name),
  textColumn('Barcode', (location) => location.barcode || location.name),
  textColumn('Kind', (location) => titleCase(location.kind)),
  textColumn('Aisle', (location) => location.aisle, 100),
  numberColumn('Position', (location) => location.position),
  numberColumn('Level', (location) => location.level),
];

const FIELDS = (
  <>
    <TextField name="name" label="Name" span={4} placeholder="A-01-1" autoFocus />
    <TextField name="barcode" label="Barcode" span={4} placeholder="Same as the name" />
    <SelectField
      name="kind"
      label="Kind"
      span={4}
      options={optionsOf(LOCATION_KINDS)}
      hint="Only pick and bulk are sold from"
    />
    <TextField name="aisle" label="Aisle" span={4} />
    <NumberField name="position" label="Position" />
    <NumberField name="level" label="Level" />
  </>
);

export function Locations({ warehouseId }: { warehouseId: number }): ReactNode {
  return (
    <Catalogue
      endpoints={api.locations}
      plural="locations"
      noun="location"
      parent={{ warehouse_id: warehouseId }}
      columns={COLUMNS}
      nameOf={(location) => location.name}
      searchBy="name"
      initial={{ kind: 'pick' }}
      fields={() => FIELDS}
    />
  );
}
