import { Card } from 'antd';
import type { ReactNode } from 'react';
import { api } from '#shared/api/index.ts';
import { MATERIAL_TYPES, type Material } from '#shared/api/materials.ts';
import { HANDLING_LEVELS } from '#shared/rules/charges.ts';
import { titleCase } from '#shared/rules/text.ts';
import { Catalogue } from '#renderer/ui/Catalogue.tsx';
import { moneyColumn, numberColumn, textColumn } from '#renderer/ui/columns.tsx';
import type { Columns } from '#renderer/ui/DataTable.tsx';
import { Field } from '#renderer/ui/form/Field.tsx';
import {
  MoneyField,
  NumberField,
  optionsOf,
  SelectField,
  TextField,
} from '#renderer/ui/form/fields.tsx';
import { MarginFields, showMargins } from '#renderer/ui/form/MarginFields.tsx';
import { useOnlyWarehouse, WarehousePicker } from '#renderer/ui/form/pickers.tsx';
import { Page } from '#renderer/ui/Page.tsx';

const COLUMNS: Columns<Material> = [
  textColumn('Title', (material) => material.title),
  textColumn('Code', (material) => material.sku, 120),
  textColumn('Type', (material) => titleCase(material.material_type), 90),
  textColumn('Warehouse', (material) => material.warehouse_name),
  textColumn('Size (mm)', ({ length, width, height }) => `${length} × ${width} × ${height}`, 150),
  numberColumn('Weight (g)', (material) => material.weight),
  moneyColumn('Cost', (material) => material.cost, 90),
  numberColumn('Margin', showMargins),
];

function fields(material: Material | undefined): ReactNode {
  return (
    <>
      {!material && (
        <Field name="warehouse_id" label="Warehouse" span={12}>
          <WarehousePicker />
        </Field>
      )}
      <TextField name="title" label="Title" span={4} autoFocus />
      <TextField name="sku" label="Code" span={4} hint="Packers scan or type this" />
      <SelectField name="material_type" label="Type" span={4} options={optionsOf(MATERIAL_TYPES)} />
      <NumberField name="length" label="Length" unit="mm" />
      <NumberField name="width" label="Width" unit="mm" />
      <NumberField name="height" label="Height" unit="mm" />
      <NumberField name="weight" label="Empty weight" unit="g" />
      <NumberField name="max_weight" label="Weight limit" unit="g" placeholder="None" />
      <MoneyField name="cost" label="Cost" />
      <MarginFields levels={HANDLING_LEVELS} />
    </>
  );
}

export function Inventory(): ReactNode {
  const initial = { material_type: 'carton', warehouse_id: useOnlyWarehouse() };
  return (
    <Page title="Inventory" subtitle="Cartons and satchels">
      <Card>
        <Catalogue
          endpoints={api.materials}
          plural="parcel_materials"
          noun="carton"
          parent={{}}
          columns={COLUMNS}
          nameOf={(material) => material.title}
          searchBy="title"
          initial={initial}
          fields={fields}
        />
      </Card>
    </Page>
  );
}
