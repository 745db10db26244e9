import type { SchemaWords } from '../dialects/dialect.ts';
import { ADDRESS, EDITABLE, margins } from './columns.ts';

export function warehouses({ id, key }: SchemaWords): string[] {
  const inWarehouse = `id ${id}, ${EDITABLE}, warehouse_id bigint not null references warehouses`;
  const ofShipper = `id ${id}, ${EDITABLE}, shipper_id bigint not null references shippers`;
  const named = `name text not null, name_key ${key} not null`;
  const flatRate = `${inWarehouse}, title text not null, cost bigint not null, ${margins(8)}`;
  return [
    `create table warehouses (
      id ${id}, ${EDITABLE}, ${named}, ${ADDRESS},
      time_zone text not null,
      floor_space bigint not null,
      storage_space bigint not null,
      capacity integer not null,
      price_per_cubic_meter bigint not null,
      manager_id bigint references admin_users,
      general_proposal_pdf_url text not null default '',
      container_dropoff_pdf_url text not null default '',
      inbound_receivables_pdf_url text not null default '',
      dispatch_orders_pdf_url text not null default '',
      insurance_info_pdf_url text not null default ''
    )`,
    `create unique index warehouses_name on warehouses (name_key) where not archived`,

    `create table zones (${inWarehouse}, ${named}, description text not null, aisle_length integer)`,
    `create table teams (${inWarehouse}, ${named}, member_ids json not null)`,
    `create table trolleys (
      ${inWarehouse}, ${named},
      slot_count integer not null,
      slot_max_volume integer,
      slot_max_weight integer
    )`,
    ...['zones', 'teams', 'trolleys'].map(
      (table) =>
        `create unique index ${table}_name on ${table} (warehouse_id, name_key) where not archived`,
    ),
    `create table countries_served (${inWarehouse}, country_iso2 text not null, priority integer not null)`,
    `create unique index countries_served_once on countries_served (warehouse_id, country_iso2)
      where not archived`,

    `create table locations (
      ${inWarehouse}, ${named},
      barcode text not null,
      barcode_key ${key} not null,
      kind text not null,
      aisle text not null,
      position integer,
      level integer,
      aisle_at integer,
      depth integer,
      zone_id bigint references zones,
      trolley_id bigint references trolleys
    )`,
    `create unique index locations_name on locations (warehouse_id, name_key) where not archived`,
    `create unique index locations_barcode on locations (warehouse_id, barcode_key) where not archived`,

    `create table parcel_materials (
      ${flatRate},
      title_key ${key} not null,
      sku text not null,
      sku_key ${key} not null,
      material_type text not null,
      description text not null,
      external_code text not null,
      supplier_id bigint references suppliers,
      primary_location_id bigint references locations,
      secondary_location_id bigint references locations,
      quantity_in_storage bigint not null default 0 check (quantity_in_storage >= 0),
      length integer not null,
      width integer not null,
      height integer not null,
      weight integer not null,
      max_weight integer
    )`,
    `create unique index parcel_materials_sku on parcel_materials (warehouse_id, sku_key) where not archived`,

    `create table handlings (
      ${flatRate},
      min_volume integer not null,
      max_volume integer,
      min_actual_weight integer not null,
      max_actual_weight integer,
      max_height integer
    )`,
    `create table administration_costs (${flatRate})`,
    `create table pick_rates (
      ${inWarehouse}, ${margins(8)},
      min_weight integer not null,
      max_weight integer not null,
      picks json not null
    )`,

    `create table shippers (${inWarehouse}, ${named}, tracking_prefix text not null)`,
    `create unique index shippers_name on shippers (warehouse_id, name_key) where not archived`,
    `create table shipper_zones (${ofShipper}, ${named}, country_iso2 text not null, postcodes text not null)`,
    `create unique index shipper_zones_name on shipper_zones (shipper_id, name_key) where not archived`,
    `create table shipper_services (
      ${ofShipper}, ${named}, ${margins(6)},
      cubic_factor integer not null,
      fuel_levy integer not null,
      prices json not null
    )`,
    `create unique index shipper_services_name on shipper_services (shipper_id, name_key) where not archived`,
  ];
}
