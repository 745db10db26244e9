import type { SchemaWords } from '../dialects/dialect.ts';
import { ADDRESS } from './columns.ts';

export function orders({ id, key, searchIndex }: SchemaWords): string[] {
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
      ordered_on ${key} not null,
      created_at ${key} not null,
      dispatched_at ${key}
    )`,
    `create unique index bookings_reference on bookings (reference_key, organisation_id, order_type)
      where status <> 'cancelled'`,
    `create index bookings_by_reference on bookings (reference_key)`,
    `create index bookings_by_status on bookings (status, id)`,
    `create index bookings_by_organisation on bookings (organisation_id, id)`,
    ...searchIndex('bookings'),
    `create table booking_counts (
      ${counted},
      total integer not null,
      primary key (organisation_id, warehouse_id, order_type, status)
    )`,
    `create table booking_lines (
      id ${id},
      booking_id bigint not null references bookings,
      item_id bigint not null references items,
      quantity bigint not null check (quantity > 0),
      bundle_id bigint references items,
      bundle_quantity integer
    )`,
    `create index booking_lines_by_booking on booking_lines (booking_id)`,
    `create index booking_lines_by_item on booking_lines (item_id, booking_id)`,

    `create table serials (
      id ${id},
      item_id bigint not null references items,
      booking_id bigint not null references bookings,
      serial text not null,
      serial_key ${key} not null,
      unique (item_id, serial_key)
    )`,
    `create index serials_by_booking on serials (booking_id)`,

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
