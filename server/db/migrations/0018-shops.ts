import type { SchemaWords } from '../dialects/dialect.ts';
import { addColumns, EDITABLE } from './columns.ts';

export function shops({ id, key }: SchemaWords): string[] {
  return [
    `create table app_integrations (
      id ${id}, ${EDITABLE},
      organisation_id bigint not null references organisations,
      connection_id bigint not null unique references connections,
      app text not null,
      name text not null,
      address text not null,
      credentials_sealed text not null,
      active boolean not null,
      warehouse_id bigint references warehouses,
      location_id text not null,
      location_name text not null,
      orders_from ${key} not null,
      pulls_products boolean not null,
      pushes_stock boolean not null,
      notifies_customer boolean not null,
      poll json,
      reviewed_at ${key},
      products_read_at ${key},
      subscribed_at ${key}
    )`,
    'create unique index app_integrations_address on app_integrations (address) where not archived',
    'create index app_integrations_by_organisation on app_integrations (organisation_id)',

    `create table shop_orders (
      id ${id},
      version integer not null default 1,
      integration_id bigint not null references app_integrations,
      external_id text not null,
      reference_key ${key} not null,
      state text not null,
      latest json not null,
      taken json,
      is_outstanding boolean not null,
      booking_id bigint unique references bookings,
      twin_id bigint references bookings,
      changes text not null default '',
      cause text not null default '',
      owns_hold boolean not null default false,
      offered_tracking json not null default '[]',
      is_reported boolean not null default false,
first_read_at ${key} not null,
      reviewed_at ${key} not null default '',
      unique (integration_id, external_id)
    )`,
    'create index shop_orders_by_state on shop_orders (state, integration_id)',
    'create index shop_orders_to_review on shop_orders (integration_id, reviewed_at) where is_outstanding',

    `create table shop_listings (
      integration_id bigint not null references app_integrations,
      external_id ${key} not null,
      sku text not null,
      level bigint,
      problem text not null default '',
      read_at ${key} not null,
      primary key (integration_id, external_id)
    )`,
    `create index shop_listings_refused on shop_listings (integration_id) where problem <> ''`,

    ...addColumns(
      'bookings',
      'integration_id bigint references app_integrations',
      `shop_tracking_key ${key}`,
    ),
    'drop index bookings_reference',
    `create unique index bookings_reference
      on bookings (reference_key, organisation_id, order_type, coalesce(integration_id, 0))
      where status <> 'cancelled'`,
    `create index bookings_to_report on bookings (integration_id)
      where integration_id is not null and dispatched_at is not null
        and (shop_tracking_key is null or shop_tracking_key <> tracking_key)`,
  ];
}
