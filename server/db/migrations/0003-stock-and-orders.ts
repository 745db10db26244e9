import type { SchemaWords } from '../dialects/dialect.ts';
import { ADDRESS, EDITABLE } from './columns.ts';

function clients({ id, key }: SchemaWords): string[] {
  return [
    `create table organisations (
      id ${id}, ${EDITABLE}, ${ADDRESS},
      name text not null,
      name_key ${key} not null,
      contact_name text not null,
      email text not null,
      phone text not null,
      abn text not null,
      payment_terms integer not null,
      handling_level integer not null check (handling_level between 1 and 8),
      freight_level integer not null check (freight_level between 1 and 6)
    )`,
    `create unique index organisations_name on organisations (name_key) where not archived`,

    `create table items (
      id ${id}, ${EDITABLE},
      organisation_id bigint not null references organisations,
      sku text not null,
      sku_key ${key} not null,
      name text not null,
      name_key ${key} not null,
      barcode text not null,
      barcode_key ${key} not null,
      weight integer,
      length integer,
      width integer,
      height integer
    )`,
    `create unique index items_sku on items (organisation_id, sku_key)`,
    `create unique index items_barcode on items (organisation_id, barcode_key) where barcode_key <> ''`,
    `create index items_by_name on items (organisation_id, name_key)`,
    `create index items_by_sku on items (sku_key, id)`,
  ];
}

function orders({ id, key }: SchemaWords): string[] {
  const counted = `organisation_id bigint not null references organisations,
    warehouse_id bigint not null references warehouses,
    order_type text not null,
    status text not null`;
  return [
    `create table bookings (
      id ${id}, ${counted}, ${ADDRESS},
      reference text not null,
      reference_key ${key} not null,
      search_key ${key} not null,
      fingerprint text not null,
      contact_name text not null,
      company_name text not null,
      email text not null,
      phone text not null,
      shipping_method text not null,
      note text not null,
      tracking_id text,
      created_at ${key} not null,
      dispatched_at ${key}
    )`,
    `create unique index bookings_reference on bookings (reference_key, organisation_id, order_type)
      where status <> 'cancelled'`,
    `create index bookings_by_reference on bookings (reference_key)`,
    `create index bookings_by_status on bookings (status, id)`,
    `create index bookings_by_organisation on bookings (organisation_id, id)`,
    `create table booking_counts (
      ${counted},
      total integer not null,
      primary key (organisation_id, warehouse_id, order_type, status)
    )`,
    `create table booking_lines (
      id ${id},
      booking_id bigint not null references bookings,
      item_id bigint not null references items,
      quantity integer not null check (quantity > 0)
    )`,
    `create index booking_lines_by_booking on booking_lines (booking_id)`,
    `create index booking_lines_by_item on booking_lines (item_id, booking_id)`,

    `create table parcels (
      id ${id},
      booking_id bigint not null references bookings,
      parcel_material_id bigint not null references parcel_materials,
      length integer not null,
      width integer not null,
      height integer not null,
      weight integer not null
    )`,
    `create table labels (
      id ${id},
      booking_id bigint not null references bookings,
      parcel_id bigint not null references parcels,
      shipper_service_id bigint not null references shipper_services,
      tracking_id text not null unique,
      content json not null,
      created_at ${key} not null
    )`,
    `create index labels_by_booking on labels (booking_id)`,
  ];
}

function ledger({ id, key, appendOnly }: SchemaWords): string[] {
  const place = `item_id bigint not null references items,
    warehouse_id bigint not null references warehouses,
    location_id bigint not null references locations`;
  return [
    `create table primary_locations (${place}, primary key (item_id, warehouse_id))`,
    `create table lots (
      id ${id},
      item_id bigint not null references items,
      code text not null,
      code_key ${key} not null,
      expires_on ${key},
      unique (item_id, code_key)
    )`,
    `create table stock_balances (
      id ${id}, ${place},
      lot_id bigint references lots,
      on_hand bigint not null default 0,
      allocated bigint not null default 0,
      check (allocated >= 0 and allocated <= on_hand)
    )`,
    `create unique index stock_balances_place on stock_balances (item_id, location_id, coalesce(lot_id, 0))`,
    `create index stock_balances_by_location on stock_balances (location_id)`,
    `create table stock_movements (
      id ${id},
      balance_id bigint not null references stock_balances,
      item_id bigint not null references items,
      kind text not null,
      quantity bigint not null check (quantity <> 0),
      reason text not null,
      booking_id bigint references bookings,
      admin_user_id bigint references admin_users,
      moved_on ${key} not null,
      created_at ${key} not null
    )`,
    `create index stock_movements_by_item on stock_movements (item_id, id)`,
    ...appendOnly('stock_movements'),
    `create table allocations (
      id ${id},
      booking_id bigint not null references bookings,
      line_id bigint not null references booking_lines,
      balance_id bigint not null references stock_balances,
      quantity integer not null check (quantity > 0)
    )`,
    `create index allocations_by_booking on allocations (booking_id)`,
    `create index allocations_by_balance on allocations (balance_id)`,
  ];
}

export function stockAndOrders(words: SchemaWords): string[] {
  return [...clients(words), ...orders(words), ...ledger(words)];
}
