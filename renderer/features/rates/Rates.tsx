import { Flex } from 'antd';
import type { ReactNode } from 'react';
import { api } from '#shared/api/index.ts';
import {
  MAX_PICK_TIERS,
  type FlatRateRow,
  type HandlingRow,
  type PickRateRow,
} from '#shared/api/rates.ts';
import { HANDLING_LEVELS } from '#shared/rules/charges.ts';
import { showDollars } from '#shared/rules/money.ts';
import { Catalogue } from '#renderer/ui/Catalogue.tsx';
import { column, moneyColumn, numberColumn, textColumn } from '#renderer/ui/columns.tsx';
import type { Columns } from '#renderer/ui/DataTable.tsx';
import { FieldGroup, MoneyField, NumberField, TextField } from '#renderer/ui/form/fields.tsx';
import { MarginFields, showMargins } from '#renderer/ui/form/MarginFields.tsx';
import { RowsField } from '#renderer/ui/form/RowsField.tsx';

function showBand(min: number, max: number | null, unit: string): string {
  if (max === null) return min === 0 ? 'Any' : `From ${min} ${unit}`;
  return `${min}–${max} ${unit}`;
}

function showTiers({ picks }: PickRateRow): string {
  return picks
    .map(({ volume_range, cost }, index) => {
      const reach =
        volume_range === null
          ? index === 0
            ? 'each'
            : 'after that'
          : `up to pick ${volume_range}`;
      return cost ? `${showDollars(cost)} ${reach}` : '';
    })
    .filter(Boolean)
    .join(', ');
}

const PICKING_COLUMNS: Columns<PickRateRow> = [
  textColumn('Unit weight', (rate) => showBand(rate.min_weight, rate.max_weight, 'g'), 200),
  column('Cost per pick', showTiers),
  numberColumn('Margin', showMargins),
];

const PICKING_FIELDS = (
  <>
    <NumberField name="min_weight" label="From weight" unit="g" span={6} placeholder="0" />
    <NumberField name="max_weight" label="Up to weight" unit="g" span={6} autoFocus />
    <FieldGroup title="Tiers, by how many of an order's picks are in this band" />
    <RowsField
      name="picks"
      headings={['Up to pick', 'Cost per pick']}
      addLabel="Add tier"
      maxRows={MAX_PICK_TIERS}
    >
      {(index) => (
        <>
          <NumberField
            within="picks"
            name={[index, 'volume_range']}
            label="Up to pick"
            placeholder="No limit"
          />
          <MoneyField within="picks" name={[index, 'cost']} label="Cost per pick" />
        </>
      )}
    </RowsField>
    <MarginFields levels={HANDLING_LEVELS} />
  </>
);

const PACKING_COLUMNS: Columns<HandlingRow> = [
  textColumn('Title', (rate) => rate.title, 200),
  textColumn('Volume', (rate) => showBand(rate.min_volume, rate.max_volume, 'cm³')),
  textColumn('Weight', (rate) => showBand(rate.min_actual_weight, rate.max_actual_weight, 'g')),
  textColumn('Height', (rate) => showBand(0, rate.max_height, 'mm')),
  moneyColumn('Cost', (rate) => rate.cost),
  numberColumn('Margin', showMargins),
];

const PACKING_FIELDS = (
  <>
    <TextField name="title" label="Title" span={8} autoFocus />
    <MoneyField name="cost" label="Cost per parcel" />
    <FieldGroup title="Parcels that it covers" />
    <NumberField name="min_volume" label="From volume" unit="cm³" placeholder="0" />
    <NumberField name="min_actual_weight" label="From weight" unit="g" placeholder="0" />
    <span className="span-4" />
    <NumberField name="max_volume" label="Up to volume" unit="cm³" placeholder="No limit" />
    <NumberField name="max_actual_weight" label="Up to weight" unit="g" placeholder="No limit" />
    <NumberField name="max_height" label="Up to height" unit="mm" placeholder="No limit" />
    <MarginFields levels={HANDLING_LEVELS} />
  </>
);

const ADMINISTRATION_COLUMNS: Columns<FlatRateRow> = [
  textColumn('Title', (rate) => rate.title),
  moneyColumn('Cost', (rate) => rate.cost),
  numberColumn('Margin', showMargins),
];

const ADMINISTRATION_FIELDS = (
  <>
    <TextField name="title" label="Title" span={8} autoFocus />
    <MoneyField name="cost" label="Cost per order" />
    <MarginFields levels={HANDLING_LEVELS} />
  </>
);

export function Rates({ warehouseId }: { warehouseId: number }): ReactNode {
  const parent = { warehouse_id: warehouseId };
  return (
    <Flex vertical gap={20}>
      <Catalogue
        heading="Picking"
        endpoints={api.rates.picking}
        plural="pick_rates"
        noun="picking rate"
        parent={parent}
        columns={PICKING_COLUMNS}
        nameOf={(rate) => `the band of ${showBand(rate.min_weight, rate.max_weight, 'g')}`}
        initial={{ picks: [{}] }}
        fields={() => PICKING_FIELDS}
      />
      <Catalogue
        heading="Packing"
        endpoints={api.rates.packing}
        plural="handlings"
        noun="packing rate"
        parent={parent}
        columns={PACKING_COLUMNS}
        nameOf={(rate) => rate.title}
        fields={() => PACKING_FIELDS}
      />
      <Catalogue
        heading="Administration"
        endpoints={api.rates.administration}
        plural="administration_costs"
        noun="administration cost"
        parent={parent}
        columns={ADMINISTRATION_COLUMNS}
        nameOf={(rate) => rate.title}
        fields={() => ADMINISTRATION_FIELDS}
      />
    </Flex>
  );
}
