import type { SchemaWords } from '../dialects/dialect.ts';
import { addColumns } from './columns.ts';

/** A parcel may now have no carton, and a label outlives its parcel. SQLite can only copy to say so. */
function parcelsAndLabels({ id, key }: SchemaWords): string[] {
  return [
    `create table booking_parcels (
      id ${id},
      booking_id bigint not null references bookings,
      parcel_material_id bigint references parcel_materials,
      length integer not null,
      width integer not null,
      height integer not null,
      weight integer not null,
      contents json not null
    )`,
    `insert into booking_parcels (booking_id, parcel_material_id, length, width, height, weight, contents)
      select booking_id, parcel_material_id, length, width, height, weight, '[]' from parcels order by id`,
    `create table booking_labels (
      id ${id},
      booking_id bigint not null references bookings,
      shipper_service_id bigint not null references shipper_services,
      tracking_id text not null,
      content json,
      created_at ${key} not null,
      cancelled_at ${key}
    )`,
    `insert into booking_labels (booking_id, shipper_service_id, tracking_id, content, created_at)
      select booking_id, shipper_service_id, tracking_id, content, created_at from labels order by id`,
    `update bookings set carrier_name = (
      select shippers.name from labels
      join shipper_services on shipper_services.id = shipper_service_id
      join shippers on shippers.id = shipper_id
      where booking_id = bookings.id
    ) where id in (select booking_id from labels)`,
    'drop table labels',
    'drop table parcels',
    'create index booking_parcels_by_booking on booking_parcels (booking_id)',
    'create index booking_labels_by_booking on booking_labels (booking_id)',
    'create unique index booking_labels_tracking on booking_labels (tracking_id) where cancelled_at is null',
  ];
}

export function orderDesk(words: SchemaWords): string[] {
  const { id, key } = words;
  return [
    ...addColumns(
      'organisations',
      `carrier_rule text not null default 'as_ordered'`,
      `carrier_service text not null default ''`,
    ),
    ...addColumns(
      'items',
      'is_prepacked boolean not null default false',
      `prepping_ids json not null default '[]'`,
    ),
    ...addColumns(
      'bookings',
      'version integer not null default 1',
      'is_collection boolean not null default false',
      'is_free boolean not null default false',
      'parent_id bigint references bookings',
      'hold_reason text',
      `hold_note text not null default ''`,
      'shipper_service_id bigint references shipper_services',
      'custom_carrier json',
      'carrier_name text',
      `services json not null default '[]'`,
      `price_overrides json not null default '{}'`,
      `expected_on ${key}`,
      `boxes json not null default '[]'`,

      `contact_key ${key} not null default ''`,
      `tracking_key ${key} not null default ''`,
    ),
    // The folded recipient follows the reference in the search key, and SQL cannot fold.
    `update bookings set tracking_key = lower(coalesce(tracking_id, '')),
      contact_key = substr(search_key, length(reference_key) + 2, length(contact_name))`,
    'create index bookings_by_parent on bookings (parent_id) where parent_id is not null',

    'create index bookings_on_hold on bookings (status) where hold_reason is not null',
    'create index bookings_by_custom_carrier on bookings (carrier_name) where custom_carrier is not null',
    'create index bookings_by_custom_tracking on bookings (tracking_id) where custom_carrier is not null',
    'create index bookings_by_dispatch on bookings (dispatched_at) where dispatched_at is not null',
    'create index stock_movements_by_booking on stock_movements (booking_id) where booking_id is not null',
    ...parcelsAndLabels(words),
    ...['charges', 'voided_charges'].flatMap((table) =>
      addColumns(table, `basis text not null default ''`, 'override_reason text'),
    ),
    `create table messages (
      id ${id},
      booking_id bigint not null references bookings,
      admin_user_id bigint references admin_users,
      is_internal boolean not null,
      archived boolean not null default false,
      body text not null,
      created_at ${key} not null
    )`,
    'create index messages_by_booking on messages (booking_id)',
  ];
}
