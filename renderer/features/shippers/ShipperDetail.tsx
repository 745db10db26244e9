import type { ReactNode } from 'react';
import { api } from '#shared/api/index.ts';
import type { Shipper, ShipperService, ShipperZone } from '#shared/api/shippers.ts';
import { MAX_PAGE_SIZE } from '#shared/contract/paging.ts';
import { FREIGHT_LEVELS } from '#shared/rules/charges.ts';
import { countryName } from '#shared/rules/countries.ts';
import { showDollars } from '#shared/rules/money.ts';
import { counted } from '#shared/rules/text.ts';
import { useReply } from '#renderer/data/use-reply.ts';
import { Catalogue } from '#renderer/ui/Catalogue.tsx';
import { numberColumn, textColumn } from '#renderer/ui/columns.tsx';
import type { Columns } from '#renderer/ui/DataTable.tsx';
import { CountryField, DEFAULT_COUNTRY } from '#renderer/ui/form/address-fields.tsx';
import {
  FieldGroup,
  MoneyField,
  NumberField,
  SelectField,
  TextField,
} from '#renderer/ui/form/fields.tsx';
import { MarginFields, showMargins } from '#renderer/ui/form/MarginFields.tsx';
import { RowsField } from '#renderer/ui/form/RowsField.tsx';
import { Loaded } from '#renderer/ui/Loaded.tsx';
import { Page } from '#renderer/ui/Page.tsx';
import { PageTabs } from '#renderer/ui/PageTabs.tsx';
import { paths } from '#renderer/ui/paths.ts';
import { useId } from '#renderer/ui/use-id.ts';

function showPrices({ prices }: ShipperService): string {
  const [lowest] = prices
    .flatMap(({ cost }) => cost ?? [])
    .toSorted((a, b) => Number(a) - Number(b));
  return `${counted(prices.length, 'price')}${lowest ? `, from ${showDollars(lowest)}` : ''}`;
}

const SERVICE_COLUMNS: Columns<ShipperService> = [
  textColumn('Service', (service) => service.name),
  textColumn('Costs', showPrices),
  numberColumn('Cubic factor', (service) => `${service.cubic_factor} kg/m³`, 120),
  numberColumn('Fuel levy', (service) => `${service.fuel_levy}%`),
  numberColumn('Margin', showMargins),
];

function Services({ shipperId, zones }: { shipperId: number; zones: ShipperZone[] }): ReactNode {
  const zoneOptions = zones.map(({ id, name }) => ({ value: id, label: name }));
  const blank = { shipper_zone_id: zones[0]?.id };
  const fields = (
    <>
      <TextField name="name" label="Name" span={4} placeholder="Standard" autoFocus />
      <NumberField name="cubic_factor" label="Cubic factor" unit="kg/m³" />
      <NumberField name="fuel_levy" label="Fuel levy" unit="%" placeholder="0" />
      <FieldGroup title="Costs before GST, by the greater of actual and cubic weight" />
      <RowsField
        name="prices"
        headings={['Zone', 'Up to weight', 'Cost']}
        addLabel="Add price"
        blank={blank}
      >
        {(index) => (
          <>
            <SelectField
              within="prices"
              name={[index, 'shipper_zone_id']}
              label="Zone"
              options={zoneOptions}
            />
            <NumberField
              within="prices"
              name={[index, 'max_weight']}
              label="Up to weight"
              unit="g"
            />
            <MoneyField within="prices" name={[index, 'cost']} label="Cost" />
          </>
        )}
      </RowsField>
      <MarginFields levels={FREIGHT_LEVELS} />
    </>
  );
  return (
    <Catalogue
      endpoints={api.shippers.services}
      plural="shipper_services"
      noun="service"
      parent={{ shipper_id: shipperId }}
      columns={SERVICE_COLUMNS}
      nameOf={(service) => service.name}
      initial={{ cubic_factor: 250, prices: [blank] }}
      fields={() => fields}
    />
  );
}

const ZONE_COLUMNS: Columns<ShipperZone> = [
  textColumn('Zone', (zone) => zone.name, 240),
  textColumn('Country', (zone) => countryName(zone.country_iso2), 200),
  textColumn('Postcodes', (zone) => zone.postcodes || 'All that no other zone has'),
];

const ZONE_FIELDS = (
  <>
    <TextField name="name" label="Name" autoFocus />
    <CountryField />
    <TextField
      name="postcodes"
      label="Postcodes"
      span={12}
      placeholder="2000-2234, 2555"
      hint="Leave blank for the rest of the country"
    />
  </>
);

function ShipperPage({ shipper: { id, name, warehouse_id } }: { shipper: Shipper }): ReactNode {
  const zones = useReply(api.shippers.zones.list, { shipper_id: id, per_page: MAX_PAGE_SIZE });
  const services = (
    <Loaded query={zones}>
      {({ shipper_zones }) => <Services shipperId={id} zones={shipper_zones} />}
    </Loaded>
  );
  const zoneList = (
    <Catalogue
      endpoints={api.shippers.zones}
      plural="shipper_zones"
      noun="zone"
      parent={{ shipper_id: id }}
      columns={ZONE_COLUMNS}
      nameOf={(zone) => zone.name}
      initial={DEFAULT_COUNTRY}
      fields={() => ZONE_FIELDS}
    />
  );
  return (
    <Page
      title={name}
      crumbs={[
        ['Warehouses', paths.warehouses],
        ['Shipping', paths.warehouse(warehouse_id, 'shipping')],
        name,
      ]}
    >
      <PageTabs
        pathOf={(tab) => paths.shipper(warehouse_id, id, tab)}
        tabs={[
          { key: 'services', label: 'Services', children: services },
          { key: 'zones', label: 'Zones', children: zoneList },
        ]}
      />
    </Page>
  );
}

export function ShipperDetail(): ReactNode {
  return (
    <Loaded query={useReply(api.shippers.show, { id: useId() })}>
      {({ shipper }) => <ShipperPage shipper={shipper} />}
    </Loaded>
  );
}
